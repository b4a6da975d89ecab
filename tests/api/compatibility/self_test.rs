//! The check itself, on edited copies of the released spec.

use serde_json::Value;

use super::{RELEASED, breaks};

/// `edit` is `POINTER` to remove a value or `POINTER = JSON` to set one, with `;` between several.
/// A pointer starts at the schemas unless it starts with `/`, and a last `-` appends to an array.
fn breaks_after(edit: &str) -> Vec<String> {
    let old: Value = serde_json::from_str(RELEASED).unwrap();
    let mut new = old.clone();
    for edit in edit.split("; ") {
        let (pointer, value) = edit.split_once(" = ").map_or((edit, None), |(pointer, json)| {
            (pointer, Some(serde_json::from_str(json).unwrap()))
        });
        let pointer = pointer
            .replace("PACKS", "/paths/~1v1~1packs/get")
            .replace("SIGNUP", "/paths/~1v1~1players/post");
        let root = if pointer.starts_with('/') { "" } else { "/components/schemas/" };
        let pointer = format!("{root}{pointer}");
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        let key = key.replace("~1", "/");
        match (new.pointer_mut(parent).unwrap(), value) {
            (Value::Array(array), Some(value)) => array.push(value),
            (Value::Array(array), None) => _ = array.remove(key.parse().unwrap()),
            (object, Some(value)) => object[key] = value,
            (object, None) => _ = object.as_object_mut().unwrap().remove(&key).unwrap(),
        }
    }
    assert_ne!(old, new, "{edit}");
    breaks(&old, &new).into_iter().collect()
}

#[test]
fn each_kind_of_break_is_found() {
    for (edit, expected) in [
        ("/paths/~1healthz", "paths: lost /healthz"),
        ("/paths/~1v1~1players~1me/patch", "/v1/players/me: lost patch"),
        (r#"PACKS/operationId = "packs""#, "operationId changed"),
        ("PACKS/security/0", "lost caller {}"),
        (r#"/components/securitySchemes/player/name = "Player""#, "player: name changed"),
        ("PACKS/parameters/0", "lost query limit"),
        ("PACKS/parameters/0/required = true", "query limit: is now required"),
        (r#"PACKS/parameters/0/schema/type = "string""#, "limit: may no longer be integer"),
        (
            r#"PACKS/parameters/- = {"name": "x", "in": "query", "required": true}"#,
            "query x: is now required",
        ),
        (r#"PACKS/requestBody = {"required": true}"#, "body: is now required"),
        ("SIGNUP/requestBody", "lost body"),
        ("PACKS/responses/429", "lost 429"),
        ("PACKS/responses/200/content/application~1json", "200: lost application/json"),
        ("PACKS/responses/429/headers/Retry-After", "429: lost Retry-After"),
        ("PACKS/responses/429/headers/Retry-After/required", "Retry-After: is now optional"),
        ("Share", "schemas: lost Share"),
        ("Game/properties/assisted", "Game: lost assisted"),
        ("NewGame/properties/daily", "NewGame: lost daily"),
        ("Game/required/0", "Game.id: is now optional"),
        (r#"NewGame/required/- = "preset""#, "NewGame.preset: is now required"),
        (r#"NewGame/properties/x = {}; NewGame/required/- = "x""#, "NewGame.x: is now required"),
        (r#"Game/properties/pack/type = "integer""#, "Game.pack: may no longer be string"),
        (r#"Game/properties/pack/type = ["string", "null"]"#, "Game.pack: may now be null"),
        (
            r##"Turn/properties/hint = {"oneOf": [{"$ref": "#/components/schemas/Hint"}, {"type": "null"}]}"##,
            "Turn.hint: may now be null",
        ),
        (r#"NewGame/properties/daily/type = "string""#, "NewGame.daily: may no longer be null"),
        (
            r##"Game/properties/status/$ref = "#/components/schemas/Mode""##,
            "Game.status: may no longer be #/components/schemas/Status",
        ),
        (r#"Player/properties/groups/items/type = "object""#, "Player.groups[]: may now be object"),
        (
            r#"Entry/properties/images/additionalProperties/type = "object""#,
            "Entry.images[]: may now be object",
        ),
        (r#"Daily/properties/number/format = "int64""#, "Daily.number: format changed"),
        ("Game/properties/commitment/pattern", "Game.commitment: pattern changed"),
        ("RuleChanges/properties/max_guesses/maximum = 100", "maximum is tighter"),
        ("RuleChanges/properties/length/minimum = 3", "minimum is tighter"),
        ("ErrorCode/enum/0", r#"ErrorCode: lost "malformed_json""#),
        ("Status/enum/0", r#"Status: lost "playing""#),
        (r#"Status/enum/- = "paused""#, r#"Status: gained "paused""#),
        (r#"Want/enum/- = "all""#, r#"Want: gained "all""#),
        (r#"AttributeValue/oneOf/- = {"type": "object"}"#, "AttributeValue: may now be object"),
        (
            r##"Hint/oneOf/- = {"$ref": "#/components/schemas/Share"}"##,
            "Hint: may now be #/components/schemas/Share",
        ),
        (r#"Hint/discriminator/mapping/x = "x""#, "Hint: discriminator changed"),
    ] {
        let found = breaks_after(edit);
        assert!(found.iter().any(|found| found.ends_with(expected)), "{edit}: {found:#?}");
    }
}

#[test]
fn additions_pass() {
    for edit in [
        r#"/paths/~1v1~1rooms = {"post": {"requestBody": {"required": true}}}"#,
        r#"/paths/~1v1~1packs/post = {"operationId": "create_pack"}"#,
        r#"PACKS/description = "Other words.""#,
        r#"PACKS/parameters/- = {"name": "x", "in": "query", "required": false}"#,
        r#"PACKS/responses/409 = {"description": "New."}"#,
        r#"PACKS/responses/429/headers/X = {"required": true}"#,
        r#"Room = {"type": "string", "enum": ["open"]}"#,
        r#"Game/properties/x = {"type": "string"}; Game/required/- = "x""#,
        r#"NewGame/properties/x = {"type": "string"}"#,
        r#"NewGame/required/0; NewGame/properties/pack/type = ["string", "null"]"#,
        "RuleChanges/properties/max_guesses/maximum = 250",
        r#"ErrorCode/enum/- = "room_full""#,
        r#"Turn/properties/number/format = "int32""#,
        r#"Pack/properties/entry_count/format = "int64""#,
    ] {
        assert_eq!(breaks_after(edit), [""; 0], "{edit}");
    }
}
