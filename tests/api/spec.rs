use serde_json::Value;

use crate::support::{Server, guessd, items, text};

const COMMITTED: &str = include_str!("../../openapi/openapi.json");

fn operations(spec: &Value) -> impl Iterator<Item = (&String, &String, &Value)> {
    let paths = spec["paths"].as_object().unwrap();
    assert!(paths["/v1/games"]["post"].is_object());
    paths.iter().flat_map(|(path, item)| {
        item.as_object().unwrap().iter().map(move |(method, operation)| (path, method, operation))
    })
}

#[test]
fn the_committed_spec_is_the_one_served_and_printed() {
    let (committed, printed) =
        (COMMITTED.replace('\r', ""), guessd(&["openapi"]).output().unwrap().stdout);
    assert!(
        printed == committed.as_bytes(),
        "stale; run: cargo run -- openapi > openapi/openapi.json"
    );
    assert!(Server::new().get("/openapi.json").body == committed);
}

#[test]
fn every_reference_resolves_and_every_operation_and_schema_is_described() {
    let spec: Value = serde_json::from_str(COMMITTED).unwrap();
    let references: Vec<&str> =
        COMMITTED.split("\"#").skip(1).filter(|rest| rest.starts_with('/')).collect();
    assert!(!references.is_empty());
    for reference in references {
        let pointer = reference.split('"').next().unwrap();
        assert!(spec.pointer(pointer).is_some(), "{pointer}");
    }
    for (path, _, operation) in operations(&spec) {
        assert!(
            ["operationId", "summary", "description"].iter().all(|key| operation[key].is_string()),
            "{path}"
        );
    }
    for (name, schema) in spec["components"]["schemas"].as_object().unwrap() {
        assert!(schema["description"].is_string(), "{name}");
    }
}

#[test]
fn every_operation_is_served_and_refuses_an_unknown_parameter() {
    let (server, spec) = (Server::new(), serde_json::from_str(COMMITTED).unwrap());
    for (path, method, _) in operations(&spec) {
        let answer = server.send(
            &method.to_uppercase(),
            &format!("{}?colour=red", path.replace(['{', '}'], "")),
            "",
        );
        assert_eq!(answer.problem(422, "invalid_request")["field"], "colour");
    }
}

#[test]
fn the_manual_lists_every_error_code() {
    let spec: Value = serde_json::from_str(COMMITTED).unwrap();
    let codes = items(&spec["components"]["schemas"]["ErrorCode"]["enum"]);
    assert!(!codes.is_empty());
    for code in codes {
        assert!(
            include_str!("../../docs/reference/errors.md")
                .contains(&format!("| `{}` |", text(code))),
            "{code}"
        );
    }
}

#[test]
fn the_docs_page_links_only_to_files_that_we_serve() {
    let server = Server::new();
    let page = server.get("/docs");
    assert!(page.header("content-security-policy").starts_with("default-src 'self'"));
    let links: Vec<&str> = page
        .body
        .split('"')
        .filter(|part| part.contains('/'))
        .filter(|part| !part.contains('<'))
        .collect();
    assert_eq!(links.len(), 3, "{links:?}");
    for link in links {
        assert_eq!(server.get(&format!("/{link}")).status, 200, "{link}");
    }
}
