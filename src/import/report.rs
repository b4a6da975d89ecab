//! What an import chose and why.

use std::fmt;

use crate::text::quoted;

const LISTED: usize = 8;

#[derive(Default)]
pub struct Report(Vec<String>);

impl Report {
    /// A file's control characters never reach the terminal.
    pub fn say(&mut self, line: impl AsRef<str>) {
        self.0.push(line.as_ref().replace(char::is_control, " "));
    }

    pub fn section(&mut self, heading: &str) {
        self.0.extend([String::new(), heading.to_owned()]);
    }

    /// Indented lines of two columns.
    pub fn pairs(&mut self, pairs: &[(String, String)]) {
        let width = pairs.iter().map(|(left, _)| left.chars().count()).max().unwrap_or(0).min(36);
        pairs.iter().for_each(|(left, right)| self.say(format!("  {left:width$}  {right}")));
    }

    /// The lines that are not blank, without their indents.
    pub fn into_lines(self) -> Vec<String> {
        self.0.iter().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// The first few of many things, and how many they are. It shows as `a, b, c and 12 more`.
#[derive(Default)]
pub struct Examples {
    first: Vec<String>,
    more: usize,
}

impl Examples {
    pub fn add(&mut self, describe: impl FnOnce() -> String) {
        if self.first.len() < LISTED { self.first.push(describe()) } else { self.more += 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.first.is_empty()
    }
}

impl fmt::Display for Examples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.first.join(", "))?;
        if self.more > 0 { write!(f, " and {} more", self.more) } else { Ok(()) }
    }
}

pub fn list_some<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut examples = Examples::default();
    items.into_iter().for_each(|item| examples.add(|| item.to_string()));
    examples.to_string()
}

/// `row 4 ("about 5")`.
pub fn cite_row(number: usize, text: &str) -> String {
    format!("row {number} ({})", quoted(text))
}

/// `row 4`, or `rows 4, 9`.
pub fn rows(numbers: &[usize]) -> String {
    format!("row{} {}", if numbers.len() == 1 { "" } else { "s" }, list_some(numbers))
}

/// `text` as one argument that can be pasted into a shell.
pub fn shell_word(text: &str) -> String {
    match !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-+=./".contains(c)) {
        true => text.to_owned(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
