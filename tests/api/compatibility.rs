//! No route, parameter, field, value or flag of a release goes.

use serde_json::Value;

use crate::support::{Server, guessd};

/// On each line, the first two words name a route, a schema or a command, and the rest what it has.
const RELEASED: &str = include_str!("../fixtures/released-names.txt");

fn names_in(spec: &Value, kind: &str, name: &str) -> Option<Vec<String>> {
    let list = |array: &Value| array.as_array().cloned().unwrap_or_default();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    Some(match kind {
        "guessd" => {
            let help = guessd(&[name, "--help"]).output().ok().filter(|it| it.status.success())?;
            let lines = String::from_utf8(help.stdout).unwrap();
            lines
                .lines()
                .filter_map(|line| line.split_whitespace().next())
                .map(Into::into)
                .collect()
        }
        "schema" => {
            let schema = spec["components"]["schemas"].get(name)?;
            let fields =
                schema["properties"].as_object().into_iter().flat_map(|it| it.keys().cloned());
            fields.chain(list(&schema["enum"]).iter().map(text)).collect()
        }
        method => {
            let parameters = list(&spec["paths"][name].get(method.to_lowercase())?["parameters"]);
            parameters.iter().map(|parameter| text(&parameter["name"])).collect()
        }
    })
}

#[test]
fn every_released_name_is_still_there() {
    let spec = Server::new().get("/openapi.json").expect(200);
    for line in RELEASED.lines() {
        let words = Vec::from_iter(line.split(' '));
        let now = names_in(&spec, words[0], words[1]).unwrap_or_else(|| panic!("gone: {line}"));
        for word in &words[2..] {
            assert!(now.iter().any(|name| name == word), "{word} is gone from: {line}");
        }
    }
}
