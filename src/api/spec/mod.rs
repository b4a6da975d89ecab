//! The OpenAPI document: what utoipa derives from the types, and what holds for all of them.

mod operations;
mod schemas;

use std::sync::LazyLock;

use serde_json::{Value, json};
use utoipa::OpenApi;

use super::problem::Problem;
use super::routes::Operations;

#[derive(OpenApi)]
#[openapi(
    info(title = "guessd", description = include_str!("overview.md"), license(name = "MIT", identifier = "MIT")),
    // Generators take the first for a client's default, and cannot resolve a relative one.
    servers(
        (url = "http://localhost:8080", description = "A server with the default settings"),
        (url = ".", description = "The server that gave this document"),
    ),
    components(schemas(Problem)),
    tags(
        (name = "games", description = "Start a game, guess, and see the secret at the end."),
        (name = "solver", description = "What is left, what to try, and what was better."),
        (name = "packs", description = "The games that this server offers."),
        (name = "site", description = "The name and looks of the server's page."),
        (name = "challenges", description = "One secret for many games."),
        (name = "dailies", description = "One secret a day for everyone, with leaderboards and standings."),
        (name = "players", description = "Optional: stats, streaks and groups."),
        (name = "rooms", description = "Friends who play at the same time."),
        (name = "moderation", description = "What the operator can do about players and groups."),
        (name = "drafts", description = "Edit a pack or the site file by file, and then publish it."),
        (name = "console", description = "Signing in to the console, and what it shows of the server."),
        (name = "operating", description = "Probes, metrics, backups, and this document."),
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
            operations::describe(path, method, operation);
        }
    }
    document["components"]["securitySchemes"] = json!({
        "bearer": {"type": "http", "scheme": "bearer", "description": "A player's token, a JWT of the server's issuer, the operator key, or a session of the console."},
        "player": {"type": "apiKey", "in": "header", "name": "Guessd-Player", "description":
            "With the operator key: your own id for a person. The request is then that player's, who is made on first use."},
    });
    if let Value::Object(schemas) = &mut document["components"]["schemas"] {
        schemas::mend(schemas);
    }
    schemas::size_numbers(&mut document);
    document
}

fn members(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}
