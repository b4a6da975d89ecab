//! The OpenAPI document: what utoipa derives from the types, and what holds for all of them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Map, Value, json};
use utoipa::OpenApi;

use super::problem::{self, Problem};
use super::routes::{Operations, errors_of};
use crate::refusal::{Code, Refusal};

#[derive(OpenApi)]
#[openapi(
    info(title = "guessd", description = include_str!("overview.md"), license(name = "MIT", identifier = "MIT")),
    servers((url = ".", description = "The server that gave this document")),
    components(schemas(Problem)),
    tags(
        (name = "games", description = "Start a game, guess, and see the secret at the end."),
        (name = "solver", description = "What is left, what to try, and what was better."),
        (name = "packs", description = "The games that this server offers."),
        (name = "challenges", description = "One secret for many games."),
        (name = "dailies", description = "One secret a day for everyone, and its leaderboard."),
        (name = "players", description = "Optional: stats, streaks and groups."),
        (name = "operating", description = "Probes, metrics, and this document."),
    ),
)]
struct Overview;

/// The document, as it is served and committed.
pub fn openapi_json() -> &'static str {
    static JSON: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", document()));
    &JSON
}

fn document() -> Value {
    let mut document = json!(Overview::openapi().merge_from(Operations::openapi()));
    for (path, item) in members(&mut document["paths"]) {
        for (method, operation) in members(item) {
            describe_headers(operation);
            describe_errors(path, method, operation);
            describe_credentials(path, operation);
        }
    }
    document["components"]["securitySchemes"] = json!({
        "bearer": {"type": "http", "scheme": "bearer", "description": "A player's token, or the operator key."},
        "player": {"type": "apiKey", "in": "header", "name": "Guessd-Player", "description":
            "With the operator key: your own id for a person. The request is then that player's, who is made on first use."},
    });
    if let Value::Object(schemas) = &mut document["components"]["schemas"] {
        name_lists(schemas);
        name_variants(schemas, "Hint");
        schemas.values_mut().for_each(merge_flattened);
        schemas.values_mut().for_each(require_response_fields);
        schemas.sort_keys();
    }
    document
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

fn reference(name: &str) -> String {
    format!("#/components/schemas/{name}")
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

fn describe_credentials(path: &str, operation: &mut Value) {
    let is_required = path.starts_with("/v1/players/")
        || path.starts_with("/v1/groups/")
        || operation["operationId"] == "set_daily";
    let ways = [json!({}), json!({"bearer": []}), json!({"bearer": [], "player": []})];
    if path.starts_with("/v1/") {
        operation["security"] = json!(ways[usize::from(is_required)..]);
    }
}

fn describe_errors(path: &str, method: &str, operation: &mut Value) {
    let mut codes = errors_of(operation["operationId"].as_str().unwrap_or_default());
    codes.extend([Code::InvalidRequest, Code::Internal]);
    if method != "get" {
        codes.extend([Code::MalformedJson, Code::RequestTimeout, Code::BodyTooLarge]);
    }
    if path.starts_with("/v1/") {
        codes.extend([Code::Unauthorized, Code::StoreUnavailable]);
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
        listed.extend(Some(code).filter(|code| !listed.contains(code)));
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

/// utoipa copies `T` into `List_T`, so a generated client would get two types for one thing.
fn name_lists(schemas: &mut Map<String, Value>) {
    let mut items = Vec::new();
    for (name, list) in schemas.iter_mut() {
        if let Some(item) = name.strip_prefix("List_") {
            let inline = std::mem::replace(
                &mut list["properties"]["items"]["items"],
                json!({"$ref": reference(item)}),
            );
            items.push((item.to_owned(), inline));
        }
    }
    for (name, inline) in items {
        schemas.entry(name).or_insert(inline);
    }
}

/// utoipa gives a tagged enum nameless members and no discriminator; generators need both.
fn name_variants(schemas: &mut Map<String, Value>, name: &str) {
    let Some(Value::Array(variants)) = schemas.get_mut(name).map(|schema| schema["oneOf"].take())
    else {
        return;
    };
    let mut mapping = Map::new();
    for variant in variants {
        let kind = variant["properties"]["kind"]["enum"][0].as_str().unwrap_or_default().to_owned();
        let (initial, rest) = kind.split_at(kind.len().min(1));
        let variant_name = format!("{}{rest}{name}", initial.to_uppercase());
        mapping.insert(kind, reference(&variant_name).into());
        schemas.insert(variant_name, variant);
    }
    schemas[name]["oneOf"] = mapping.values().map(|target| json!({"$ref": target})).collect();
    schemas[name]["discriminator"] = json!({"propertyName": "kind", "mapping": mapping});
}

/// utoipa writes a struct with a flattened field as `allOf`, which generators turn into two types.
fn merge_flattened(schema: &mut Value) {
    let Some(Value::Array(parts)) =
        schema.as_object_mut().and_then(|schema| schema.shift_remove("allOf"))
    else {
        return;
    };
    let properties = parts.iter().rev().filter_map(|part| part["properties"].as_object()).flatten();
    schema["type"] = json!("object");
    schema["properties"] =
        properties.map(|(name, property)| (name.clone(), property.clone())).collect();
}

/// A response has every field, though null, where utoipa takes `Option` for "may be left out".
/// Requests are the schemas that refuse unknown fields.
fn require_response_fields(schema: &mut Value) {
    if schema.get("additionalProperties") != Some(&Value::Bool(false))
        && let Some(Value::Object(properties)) = schema.get("properties")
    {
        schema["required"] = properties.keys().cloned().collect();
    }
}
