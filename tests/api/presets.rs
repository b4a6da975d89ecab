//! A preset's `icon` and `daily_only`.

use serde_json::{Value, json};

use crate::support::{Answer, SampleSite, Server, TestRoom, items, on_every_store, text};
use crate::uploads::{faults, upload};

const LOGO: &str = "<svg>logo</svg>";

fn equations(presets: &str) -> SampleSite {
    let manifest = format!("kind = 'equations'\npresets = [{presets}]");
    SampleSite(Default::default()).with("pack.toml", manifest).with("art/logo.svg", LOGO)
}

fn with_icon(icon: &str) -> SampleSite {
    SampleSite::new().edited(
        "pack.toml",
        r#"id = "early""#,
        &format!("id = 'early', icon = '{icon}'"),
    )
}

#[test]
fn an_icon_is_a_text_or_a_link_in_a_folder_or_an_upload() {
    let pack = equations("{id = 'a', icon = 'art/logo.svg'}, {id = 'b', icon = '👩‍👩‍👧'}, {id = 'c'}");
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        server.serve_site(&pack);
        upload(&server, "sums", pack.zip("")).expect(201);
        upload(&server, "zoo", with_icon("logo.svg").with("logo.svg", LOGO).zip("")).expect(201);
        let replica = server.replica();
        for (server, id) in [(&server, "beasts"), (&replica, "sums")] {
            let presets = server.get(&format!("/v1/packs/{id}")).expect(200)["presets"].take();
            assert_eq!([&presets[1]["icon"], &presets[2]["icon"]], [&json!("👩‍👩‍👧"), &Value::Null]);
            let picture = server.follow(&presets[0]["icon"]);
            assert_eq!(
                [picture.header("content-type"), &picture.body],
                ["image/svg+xml", LOGO],
                "{name}"
            );
        }
        assert_eq!(
            replica.follow(&replica.get("/v1/packs/zoo").json["presets"][1]["icon"]).body,
            LOGO
        );
    });
}

#[test]
fn every_built_in_preset_has_an_icon() {
    let server = Server::new();
    for pack in server.list("/v1/packs") {
        let pack = server.get(&format!("/v1/packs/{}", text(&pack["id"]))).expect(200);
        assert!(items(&pack["presets"]).iter().all(|it| it["icon"].is_string()), "{}", pack["id"]);
    }
}

#[test]
fn a_bad_icon_or_an_unplayable_preset_is_a_fault() {
    let server = Server::new();
    let unplayable = equations("{id = 'a', daily_only = true, rules = {adversary = true}}");
    for (pack, fault) in [
        (with_icon("a long text"), "is no icon"),
        (with_icon("logo.bmp"), "is no icon"),
        (with_icon("1/2"), "is no image file"),
        (with_icon("cries/zorblat.mp3"), "is no image file"),
        (with_icon("nope.png"), "has no file"),
        (with_icon("../logo.png"), "has no file"),
        (with_icon("https://example.com/a.png"), "is not a relative path"),
        (with_icon("shapes/zorblat.svg"), "is also an entry's clue"),
        (unplayable, "has no dailies"),
    ] {
        let found = faults(upload(&server, "beasts", pack.zip("")));
        assert!(found.len() == 1 && found[0].contains(fault), "{found:?}");
    }
}

/// `open` differs from `hard` only in its mode.
pub fn closing(is_closed: bool) -> SampleSite {
    equations(&format!(
        "{{id = 'day', daily_only = {is_closed}}}, {{id = 'open', rules = {{max_guesses = 9}}}},
        {{id = 'hard', daily_only = {is_closed}, rules = {{max_guesses = 9, mode = 'hard'}}}}"
    ))
}

#[track_caller]
fn assert_closed(answer: Answer) {
    assert_eq!(answer.problem(422, "invalid_rules")["params"]["reason"], "daily_only");
}

#[test]
fn only_the_operator_plays_a_daily_only_preset_outside_its_dailies() {
    let server = Server::new();
    server.serve_site(&closing(true));
    let (ada, operator) = (server.as_person("ada"), server.as_operator());
    let new = |preset, rules| json!({"pack": "beasts", "preset": preset, "rules": rules});
    for path in ["/v1/games", "/v1/challenges", "/v1/rooms"] {
        assert_closed(ada.post(path, json!({"pack": "beasts"})));
        for rules in [json!({"max_guesses": 6}), json!({"max_guesses": 7}), json!({"mode": "hard"})]
        {
            assert_closed(ada.post(path, new("open", rules)));
        }
        ada.post(path, new("open", json!({"mode": "strict"}))).expect(201);
    }
    assert_closed(server.post("/v1/games", json!({"pack": "beasts"})));
    for date in ["today", "2026-02-01"] {
        let game = ada.resign(&ada.start(json!({"pack": "beasts", "daily": date})));
        assert_closed(ada.post("/v1/challenges", json!({"pack": "beasts", "game": game["id"]})));
    }
    operator.start(json!({"pack": "beasts"}));
    ada.accept(&operator.post("/v1/challenges", json!({"pack": "beasts"})).expect(201));
}

#[test]
fn what_was_made_before_a_preset_became_daily_only_begins_no_more_games() {
    let server = Server::new();
    server.serve_site(&closing(false));
    let (ada, new) = (server.as_person("ada"), json!({"pack": "beasts"}));
    let room = TestRoom::new(new.clone(), &[&ada]);
    let (game, challenge) = (ada.start(new.clone()), ada.post("/v1/challenges", new).expect(201));
    server.serve_site(&closing(true));
    assert_closed(room.send(&ada, "POST", "/rounds"));
    assert_closed(server.send(
        "POST",
        &format!("/v1/challenges/{}/games", text(&challenge["code"])),
        "",
    ));
    ada.resign(&game);
    assert_closed(ada.post("/v1/challenges", json!({"pack": "beasts", "game": game["id"]})));
}
