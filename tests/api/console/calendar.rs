//! The operator's calendar, and trials of its dates.

use guessd::internals::DAY;
use serde_json::{Value, json};

use crate::support::{Client, SampleSite, Server, text};

fn answers(days: &[Value]) -> Vec<&str> {
    days.iter().map(|day| day["secrets"][0]["text"].as_str().unwrap_or("hidden")).collect()
}

fn january(server: &Client) -> Vec<Value> {
    server
        .as_operator()
        .list("/v1/packs/champions/dailies?from=2027-01-01&to=2027-01-31&answers=true")
}

#[test]
fn answers_in_play_or_to_come_are_hidden_until_asked_for_and_are_the_schedules() {
    let server = Server::new();
    let (operator, span) =
        (server.as_operator(), "/v1/packs/pin/dailies?from=2026-12-23&to=2026-12-26");
    let (hidden, shown) = (operator.list(span), operator.list(&format!("{span}&answers=true")));
    assert_eq!(answers(&hidden), [answers(&shown)[0], "hidden", "hidden", "hidden"]);
    assert_eq!(
        Vec::from_iter(shown.iter().map(|day| day["can_change"] == true)),
        [false, false, true, true]
    );
    assert_eq!(answers(&shown)[2..], answers(&operator.list("/v1/packs/pin/schedule?limit=2")));
    assert_eq!(
        server.get("/v1/packs/pin/dailies/2026-12-23/answer").expect(200)["secrets"],
        shown[0]["secrets"]
    );
    operator
        .get("/v1/packs/pin/dailies?from=2026-01-01&to=2027-01-02")
        .problem(422, "invalid_request");
    assert_eq!(operator.list("/v1/packs/pin/dailies?from=2025-12-01&to=2026-01-02").len(), 2);
}

#[test]
fn a_date_has_how_everyone_did() {
    let server = Server::new();
    server.set_pin("today");
    server.as_new_player("Ada").win_daily_in(2);
    server.resign(&server.daily_pin());
    let today = server.as_operator().list("/v1/packs/pin/dailies").pop().unwrap();
    assert_eq!(
        (&today["everyone"], &today["can_change"]),
        (&json!({"played": 2, "won": 1, "distribution": {"2": 1}}), &json!(false))
    );
}

#[test]
fn two_choices_that_swap_dates_move_no_other_date() {
    let server = Server::new();
    server.start(json!({"pack": "champions", "daily": "today"}));
    let before = january(&server);
    let mut expected = answers(&before);
    expected.swap(3, 20);
    for at in [3, 20] {
        let path = format!("/v1/packs/champions/dailies/{}", text(&before[at]["date"]));
        server
            .as_operator()
            .send("PUT", &path, json!({"secret": expected[at]}).to_string())
            .expect(204);
    }
    assert_eq!(answers(&january(&server)), expected);
}

#[test]
fn a_trial_shows_the_very_clue_that_its_date_will_and_touches_nothing() {
    let server = Server::new();
    let several = (SampleSite::new().edited(
        "pack.toml",
        "type = \"text\" }, { key = \"shape\"",
        "type = \"text\", several = true }, { key = \"shape\"",
    ))
    .edited("entries.csv", "first-riddle", "a1|a2|a3")
    .edited("entries.csv", "second-riddle", "b1|b2|b3|b4")
    .edited("entries.csv", "third-riddle", "c1|c2");
    server.serve_site(&several);
    let foreseen = Vec::from_iter((25..=31).map(|day| {
        let path = format!("/v1/packs/beasts/dailies/2026-12-{day}/trials?preset=clues");
        let trial = server.as_operator().post(&path, json!({})).expect(200);
        server.resign(&json!({"id": trial["game"]}))["clues"][0]["text"].take()
    }));
    let today = server.as_operator().list("/v1/packs/beasts/dailies?preset=clues").pop().unwrap();
    assert_eq!((&today["can_change"], &today["everyone"]["played"]), (&json!(true), &json!(0)));
    for clue in foreseen {
        assert_eq!(
            server.start(json!({"pack": "beasts", "preset": "clues", "daily": "today"}))["clues"]
                [0]["text"],
            clue
        );
        server.clock.advance(DAY);
    }
    server
        .as_operator()
        .post("/v1/packs/beasts/dailies/2099-01-01/trials", json!({}))
        .problem(422, "daily_not_open");
}

#[test]
fn a_trial_has_the_very_part_of_a_picture_that_its_date_has() {
    let server = Server::new();
    let trial = server
        .as_operator()
        .post("/v1/packs/countries/dailies/today/trials?preset=flag-tiles", json!({}))
        .expect(200);
    let games = [
        server.read(&json!({"id": trial["game"]})),
        server.start(json!({"pack": "countries", "preset": "flag-tiles", "daily": "today"})),
    ];
    let [tried, played] = games.map(|game| server.follow(&game["clues"][0]["url"]).bytes);
    assert!(tried.len() > 500 && tried == played);
}
