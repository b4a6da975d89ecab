//! What holds for many operations: their headers, credentials and errors.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::schemas::reference;
use crate::api::operation::takes_credentials;
use crate::api::problem::{self, Problem};
use crate::api::routes::errors_of;
use crate::refusal::{Code, Refusal};

pub fn describe(path: &str, method: &str, operation: &mut Value) {
    describe_headers(operation);
    describe_errors(path, method, operation);
    describe_credentials(path, method, operation);
}

fn header(description: &str) -> Value {
    json!({"description": description, "required": true, "schema": {"type": "string"}})
}

fn describe_headers(operation: &mut Value) {
    let responses = &mut operation["responses"];
    if let Some(created) = responses.get_mut("201") {
        created["headers"]["Location"] =
            header("Where to read what was made, relative to the request's URL.");
    }
    if responses.get("304").is_some() {
        responses["304"]["description"] =
            json!("The body is the one whose ETag `If-None-Match` gave.");
        for status in ["200", "304"] {
            responses[status]["headers"]["ETag"] =
                header("Send it in `If-None-Match` to get a 304 while the body is the same.");
        }
    }
}

fn describe_credentials(path: &str, method: &str, operation: &mut Value) {
    let is_required = path.starts_with("/v1/players/")
        || path.starts_with("/v1/groups/")
        || path.starts_with("/v1/rooms") && method != "get"
        || path.ends_with("/me")
        || path.ends_with("{date}/results")
        || operation["description"]
            .as_str()
            .is_some_and(|it| it.starts_with("For the operator only"));
    let ways = [json!({}), json!({"bearer": []}), json!({"bearer": [], "player": []})];
    if takes_credentials(path) {
        operation["security"] = json!(ways[usize::from(is_required)..]);
    }
}

fn describe_errors(path: &str, method: &str, operation: &mut Value) {
    let mut codes = errors_of(operation["operationId"].as_str().unwrap_or_default());
    codes.extend([Code::InvalidRequest, Code::Internal]);
    if method != "get" {
        codes.extend([Code::MalformedJson, Code::RequestTimeout, Code::BodyTooLarge]);
    }
    if takes_credentials(path) {
        codes.extend([Code::Unauthorized, Code::StoreUnavailable, Code::Busy]);
    }
    if !matches!(path, "/healthz" | "/readyz") {
        codes.push(Code::RateLimited);
    }
    if path.contains('{') {
        codes.push(Code::RouteNotFound);
    }
    let mut by_status: BTreeMap<u16, Vec<Code>> = BTreeMap::new();
    for code in codes {
        let listed = by_status.entry(problem::row(code).status.as_u16()).or_default();
        if !listed.contains(&code) {
            listed.push(code);
        }
    }
    for (status, codes) in by_status {
        let line =
            |&code: &Code| format!("- `{}`: {}", <&str>::from(code), problem::row(code).meaning);
        let example = Refusal::new(codes[0], problem::row(codes[0]).meaning);
        let mut response = json!({
            "description": codes.iter().map(line).collect::<Vec<_>>().join("\n"),
            "content": {problem::MEDIA_TYPE: {
                "schema": {"$ref": reference("Problem")},
                "example": Problem::new(&example, path),
            }},
        });
        if status == 429 || status == 503 {
            response["headers"]["Retry-After"] = header("Seconds to wait before trying again.");
        }
        operation["responses"][status.to_string()] = response;
    }
}
