//! What compose.yaml says, so that tests run the file's own settings.

const COMPOSE: &str = include_str!("../../../compose.yaml");

/// The lines under the first outermost `heading`, as far as they are indented further.
fn block(heading: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let headings = COMPOSE.lines().enumerate().filter(|it| it.1.trim_start().starts_with(heading));
    let outermost = headings.map(|(at, line)| (indent(line), at)).min();
    let (depth, at) = outermost.unwrap_or_else(|| panic!("compose.yaml has no {heading}"));
    let lines = COMPOSE.lines().skip(at + 1);
    let lines = lines.take_while(|line| line.is_empty() || indent(line) > depth);
    lines.collect::<Vec<_>>().join("\n")
}

/// The value of `key`, at any depth of the service `name`.
pub fn setting(name: &str, key: &str) -> String {
    let (service, start) = (block(&format!("{name}:")), format!("{key}: "));
    let value = service.lines().find_map(|line| line.trim_start().strip_prefix(&start));
    value.unwrap_or_else(|| panic!("{name} has no {key}")).to_owned()
}

/// As Compose gives it to nginx.
pub fn nginx_configuration() -> String {
    let content = block("content: |");
    assert!(!content.replace("$$", "").contains('$'), "Compose would expand a lone $");
    content.replace("$$", "$")
}
