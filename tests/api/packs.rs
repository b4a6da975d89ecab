use serde_json::{Value, json};

use crate::support::{Server, items, text};

#[test]
fn the_presets_have_the_rules_of_the_contract() {
    let server = Server::new();
    let four = json!(["class", "release_year", "blue_essence", "rp"]);
    let seven =
        json!(["class", "release_year", "blue_essence", "rp", "position", "range", "resource"]);
    for (pack, expected) in [
        (
            "pin",
            json!([
                ["classic", 6, "slots", 5, 10, "guesses"],
                ["repeats", 200, "slots", 5, 10, "any"],
                ["bulls-and-cows", 200, "counts", 4, 10, "none"]
            ]),
        ),
        (
            "colors",
            json!([
                ["easy", 10, "counts", 4, 4, "none"],
                ["medium", 10, "counts", 4, 5, "none"],
                ["hard", 10, "counts", 4, 6, "none"],
                ["classic", 10, "counts", 4, 6, "any"]
            ]),
        ),
        (
            "champions",
            json!([["classic", 5, "attributes", four], ["extended", 200, "attributes", seven]]),
        ),
        ("champions-2022", json!([["classic", 5, "attributes", four]])),
        (
            "words",
            json!([
                ["classic", 6, "slots", 5],
                ["four-boards", 9, "slots", 5],
                ["adversary", 200, "slots", 5]
            ]),
        ),
        ("equations", json!([["classic", 6, "slots", 8]])),
    ] {
        let pack = server.get(&format!("/v1/packs/{pack}")).expect(200);
        let summary = |preset: &Value| {
            let rules =
                ["max_guesses", "feedback", "length", "symbol_count", "repeats", "attributes"]
                    .map(|rule| &preset["rules"][rule]);
            [&preset["id"]]
                .into_iter()
                .chain(rules)
                .filter(|value| !value.is_null())
                .cloned()
                .collect::<Value>()
        };
        assert_eq!(items(&pack["presets"]).iter().map(summary).collect::<Value>(), expected);
        assert_eq!(pack["default_preset"], expected[0][0]);
    }
}

#[test]
fn pegs_have_numbers_and_digits_do_not() {
    let server = Server::new();
    let colors = server.get("/v1/packs/colors").expect(200);
    assert_eq!(
        colors["symbols"][0],
        json!({"id": "red", "number": 1, "label": "Red", "color": "#d91e2a"})
    );
    assert_eq!(
        (items(&colors["symbols"]).len(), &colors["lengths"]),
        (12, &(2..=12).collect::<Value>())
    );
    assert_eq!(
        server.get("/v1/packs/pin").json["symbols"][0],
        json!({"id": "0", "number": null, "label": "0", "color": null})
    );
}

#[test]
fn an_entry_has_its_images_and_every_attribute() {
    let server = Server::new();
    let fiddlesticks =
        &server.get("/v1/packs/champions-2022/entries?q=Fiddle+Sticks").expect(200)["items"][0];
    let cdn = "https://ddragon.leagueoflegends.com/cdn";
    let expected = json!({
        "id": "fiddlesticks", "name": "Fiddlesticks", "aliases": ["fiddle"], "title": "The Ancient Fear",
        "images": {"icon": format!("{cdn}/16.14.1/img/champion/Fiddlesticks.png"), "loading": format!("{cdn}/img/champion/loading/FiddleSticks_0.jpg")},
        "names": {}, "location": null,
        "attributes": {"class": "Specialist", "release_year": 2009, "blue_essence": 1350, "rp": 585, "last_changed": "V11.23"},
    });
    assert_eq!(fiddlesticks, &expected);
    assert!(text(&server.get("/v1/packs/champions").json["credit"]).contains("does not endorse"));
    assert_eq!(
        server.get("/v1/packs/pin/entries").expect(200),
        json!({"items": [], "next_cursor": null})
    );
}

#[test]
fn pages_add_up_to_the_whole_list() {
    let server = Server::new();
    for query in ["", "a"] {
        let page = |rest: &str| {
            server.get(&format!("/v1/packs/champions/entries?q={query}&{rest}")).expect(200)
        };
        let (mut last, mut all) = (page("limit=7"), Vec::new());
        all.extend_from_slice(items(&last["items"]));
        while let Some(cursor) = last["next_cursor"].as_str() {
            last = page(&format!("limit=7&cursor={cursor}"));
            all.extend_from_slice(items(&last["items"]));
        }
        assert_eq!(all, items(&page("limit=1000")["items"]));
        assert_eq!(items(&page("")["items"]), &all[..100]);
    }
}

#[test]
fn a_bad_parameter_is_named() {
    let server = Server::new();
    for (query, field) in [
        ("limit=0", "limit"),
        ("limit=1001", "limit"),
        ("limit=x", "limit"),
        ("limit=", "limit"),
        ("cursor=-1", "cursor"),
        ("q=a&q=b", "q"),
        ("query=a", "query"),
    ] {
        assert_eq!(
            server
                .get(&format!("/v1/packs/champions/entries?{query}"))
                .problem(422, "invalid_request")["field"],
            field
        );
    }
}

#[test]
fn a_revision_is_served_only_for_its_own_pack() {
    let server = Server::new();
    let pin = server.get("/v1/packs/pin").expect(200);
    let revision = text(&pin["revision"]);
    assert_eq!(server.get(&format!("/v1/packs/pin?revision={revision}")).expect(200), pin);
    for path in [
        &format!("colors?revision={revision}"),
        &format!("pin?revision=0x{revision}"),
        "pin?revision=0000000000000000",
        "pin/entries?revision=x",
        "nope",
    ] {
        server.get(&format!("/v1/packs/{path}")).problem(404, "pack_not_found");
    }
}

#[test]
fn packs_and_entries_answer_if_none_match() {
    let server = Server::new();
    for path in ["/v1/packs", "/v1/packs/pin", "/v1/packs/champions/entries?q=vi"] {
        let tag = server.get(path).header("etag").to_owned();
        let again = server.with("if-none-match", &format!("\"other\", {tag}")).get(path);
        assert_eq!((again.status, again.header("etag"), &*again.body), (304, &*tag, ""));
        assert_eq!(server.with("if-none-match", &tag).get("/v1/packs/colors").status, 200);
    }
}

#[test]
fn typed_text_is_folded_into_tiles_as_a_guess_is() {
    let server = Server::new();
    let tiles = |pack: &str, text: &str| server.get(&format!("/v1/packs/{pack}/tiles?text={text}"));
    assert_eq!(
        tiles("words", "S%C5%93%3F%C3%BA").expect(200)["symbols"],
        json!(["s", "o", "e", "u"])
    );
    assert_eq!(tiles("pin", "123").expect(200)["symbols"], json!([]));
    assert_eq!(items(&tiles("words", &"%C3%A9".repeat(200)).expect(200)["symbols"]).len(), 200);
    assert_eq!(tiles("words", &"e".repeat(201)).problem(422, "invalid_request")["field"], "text");
    tiles("gone", "a").problem(404, "pack_not_found");
}
