use std::sync::Barrier;
use std::time::Duration;

use guessd::internals::{DAY, Signup};
use serde_json::{Value, json};

use crate::support::{Client, Server, Setup, checked_secret, on_every_store, text};

const TODAY: &str = "/v1/packs/pin/dailies/today";

fn in_zone(server: &Client, zone: &str) -> Value {
    server.start(json!({"pack": "pin", "daily": "today", "time_zone": zone}))
}

/// Serves one words pack, `old`, whose dailies begin in 2022.
fn serve_words(server: &Server, words: &str) {
    let packs = tempfile::tempdir().unwrap();
    let folder = packs.path().join("old");
    std::fs::create_dir(&folder).unwrap();
    std::fs::write(folder.join("pack.toml"), "kind = \"words\"\nfirst_daily = 2022-01-01").unwrap();
    std::fs::write(folder.join("answers.txt"), words.replace(' ', "\n")).unwrap();
    server.serve_packs(packs.path());
}

#[test]
fn the_date_and_its_number_come_from_the_calendar() {
    let server = Server::new();
    serve_words(&server, "one two six");
    for (now, zone, expected) in [
        (
            "2023-03-13T00:00-04",
            "America/New_York",
            json!(["2023-03-13", 437, "2023-03-13T04", "2023-03-14T04"]),
        ),
        (
            "2022-10-01T04:00Z",
            "America/Chicago",
            json!(["2022-09-30", 273, "2022-09-30T05", "2022-10-01T05"]),
        ),
        // Days of 23 and 25 hours, and one with no midnight.
        (
            "2023-03-12T23:59-04",
            "America/New_York",
            json!(["2023-03-12", 436, "2023-03-12T05", "2023-03-13T04"]),
        ),
        (
            "2023-11-05T23:59-05",
            "America/New_York",
            json!(["2023-11-05", 674, "2023-11-05T04", "2023-11-06T05"]),
        ),
        (
            "2023-09-03T12:00Z",
            "America/Santiago",
            json!(["2023-09-03", 611, "2023-09-03T04", "2023-09-04T03"]),
        ),
        (
            "2022-01-02T11:00Z",
            "Pacific/Kiritimati",
            json!(["2022-01-03", 3, "2022-01-02T10", "2022-01-03T10"]),
        ),
        (
            "2022-01-02T11:00Z",
            "Etc/GMT+12",
            json!(["2022-01-01", 1, "2022-01-01T12", "2022-01-02T12"]),
        ),
    ] {
        server.clock.set(now);
        let daily = server
            .get(&format!("/v1/packs/old/dailies/today?time_zone={}", zone.replace('+', "%2B")))
            .expect(200);
        assert_eq!(
            json!([
                daily["date"],
                daily["number"],
                text(&daily["opens_at"])[..13],
                text(&daily["closes_at"])[..13]
            ]),
            expected
        );
        let game = server.start(json!({"pack": "old", "daily": "today", "time_zone": zone}));
        assert_eq!(
            game["daily"],
            json!({"date": expected[0], "number": expected[1], "ranked": false})
        );
    }
}

#[test]
fn everyone_gets_one_secret_with_a_salt_of_their_own() {
    let server = Server::new();
    server.clock.set("2026-12-24T10:00Z");
    let east = server.resign(&in_zone(&server, "Pacific/Kiritimati"));
    server.clock.set("2026-12-26T11:59Z");
    let west = server.resign(&in_zone(&server, "Etc/GMT+12"));
    assert_eq!((checked_secret(&east), &east["daily"]), (checked_secret(&west), &west["daily"]));
    assert_ne!(east["reveal"]["salt"], west["reveal"]["salt"]);
    assert_eq!(server.on_game("GET", &west, "/share", "").json["text"], "PIN #359 X/6");
}

#[test]
fn the_list_never_runs_out_and_an_edit_changes_no_played_date() {
    let server = Server::new();
    let secret = |day: u8| {
        checked_secret(
            &server
                .resign(&server.start(json!({"pack": "old", "daily": format!("2022-01-0{day}")}))),
        )
        .to_owned()
    };
    server.clock.set("2022-01-09T12:00Z");
    serve_words(&server, "one two six");
    let played = [1, 2, 3, 4].map(secret);
    assert_eq!(std::collections::BTreeSet::from_iter(&played[..3]).len(), 3);
    serve_words(&server, "two ten six one");
    assert_eq!([1, 2, 3, 4].map(secret), played);
    serve_words(&server, "ten");
    let answer =
        |day| server.get(&format!("/v1/packs/old/dailies/2022-01-0{day}/answer")).expect(200);
    assert_eq!([1, 2, 3, 4].map(|day| text(&answer(day)["secrets"][0]["text"]).to_owned()), played);
    assert_eq!(secret(5), "ten");
}

#[test]
fn what_is_not_open_or_not_the_same_for_everyone_is_refused() {
    let server = Server::new();
    for (more, code, field) in [
        (json!({"daily": "2026-12-26"}), "daily_not_open", "/daily"),
        (json!({"daily": "2025-12-31"}), "daily_not_open", "/daily"),
        (json!({"daily": "9999-12-31"}), "daily_not_open", "/daily"),
        (json!({"daily": "2026-02-30"}), "invalid_request", "/daily"),
        (json!({"daily": "today", "time_zone": "Mars/Olympus"}), "invalid_request", "/time_zone"),
        (
            json!({"daily": "today", "rules": {"mode": "hard", "max_guesses": 7}}),
            "invalid_rules",
            "/rules/max_guesses",
        ),
    ] {
        let mut new = more;
        new["pack"] = "pin".into();
        assert_eq!(server.post("/v1/games", new).problem(422, code)["field"], field);
    }
    assert_eq!(
        server.get("/v1/packs/pin/dailies/2026-12-26/leaderboard").problem(422, "daily_not_open")["field"],
        "date"
    );
    assert_eq!(
        server.start(json!({"pack": "pin", "daily": "today", "rules": {"mode": "hard"}}))["rules"]
            ["mode"],
        "hard"
    );
}

#[test]
fn a_daily_asked_for_again_takes_the_new_mode_until_its_first_turn() {
    let server = Server::new();
    server.set_pin("today");
    let ada = server.as_new_player("Ada");
    let ask_again = |rules: Value| {
        ada.post("/v1/games", json!({"pack": "pin", "daily": "today", "rules": rules})).expect(200)
    };
    let mut game = ada.daily_pin();
    game["rules"]["mode"] = "hard".into();
    assert_eq!(ask_again(json!({"mode": "hard"})), game);
    assert_eq!(ask_again(json!({})), game, "a request that names no mode changes none");

    ada.play(&game, &["05678"]);
    assert_eq!(ask_again(json!({"mode": "normal"}))["rules"]["mode"], "hard");
    ada.guess(&game, "98765").problem(422, "ignores_hints");
    ada.play(&game, &["01234"]);
    assert_eq!(ada.list(&format!("{TODAY}/leaderboard"))[0]["guesses"], 2);
}

#[test]
fn a_game_past_midnight_counts_for_its_first_day_and_the_next_is_still_open() {
    let server = Server::new();
    let ada = server.as_new_player("Ada");
    server.set_pin("today");
    server.clock.set("2026-12-25T23:59Z");
    let game = ada.daily_pin();
    server.clock.set("2026-12-26T00:01:00.5Z");
    ada.play(&game, &["56789", "01234"]);

    let player = json!({"id": game["player"], "name": "Ada", "external_id": null});
    assert_eq!(
        server.list("/v1/packs/pin/dailies/2026-12-25/leaderboard"),
        [json!({"rank": 1, "player": player, "guesses": 2, "seconds": 120.5})]
    );
    assert_eq!(
        ada.daily_pin()["daily"],
        json!({"date": "2026-12-26", "number": 360, "ranked": true})
    );
    assert_eq!(ada.start(json!({"pack": "pin", "daily": "2026-12-24"}))["daily"]["ranked"], false);
}

#[test]
fn a_ranked_game_still_open_when_its_date_becomes_final_is_lost() {
    let server = Server::new();
    server.set_pin("today");
    let [(early, won), (late, lost), _never_back] = ["early", "late", "never back"]
        .map(|id| server.as_person(id))
        .map(|person| (person.clone(), person.daily_pin()));
    let totals = || server.get("/v1/packs/pin/dailies/2026-12-25").expect(200);
    assert_eq!(
        (&totals()["final_at"], &won["expires_at"]),
        (&json!("2026-12-26T13:00:00.000Z"), &json!("2026-12-27T13:00:00.000Z"))
    );

    server.clock.set("2026-12-26T12:59:59.999Z");
    assert_eq!(early.play(&won, &["01234"])["status"], "won");
    assert_eq!(totals()["played"], 1);
    server.clock.set("2026-12-26T13:00Z");
    late.guess(&lost, "01234").problem(409, "game_over");
    assert_eq!(
        (&late.read(&lost)["status"], checked_secret(&late.read(&lost))),
        (&json!("lost"), "01234")
    );
    assert_eq!(
        json!([totals()["played"], totals()["won"], totals()["distribution"]]),
        json!([3, 1, {"1": 1}])
    );

    server.clock.advance(DAY * 90 - Duration::from_millis(1));
    server.sweep();
    assert_eq!(server.list("/v1/packs/pin/dailies/2026-12-25/leaderboard").len(), 1);
    server.clock.advance(Duration::from_millis(1));
    assert_eq!(server.list("/v1/packs/pin/dailies/2026-12-25/leaderboard").len(), 0);
}

#[test]
fn a_streak_neither_misses_nor_invents_a_gap() {
    let server = Server::new();
    let ada = server.as_person("ada");
    let streaks = || {
        ada.list("/v1/players/me/stats")
            .iter()
            .map(|stats| json!([stats["current_streak"], stats["best_streak"]]))
            .collect::<Value>()
    };
    let begin = |day: u8| {
        server.clock.set(&format!("2026-06-0{day}T12:00Z"));
        server.set_pin("today");
        ada.daily_pin()
    };
    for day in [1, 2, 3, 5] {
        ada.play(&begin(day), &["01234"]);
    }
    assert_eq!(streaks(), json!([[1, 3]]));
    // The later date is won first.
    for game in [begin(6), begin(7)].iter().rev() {
        ada.play(game, &["01234"]);
    }
    server.clock.set("2026-06-09T12:59Z");
    assert_eq!(streaks(), json!([[3, 3]]));
    server.clock.set("2026-06-09T13:00Z");
    assert_eq!(streaks(), json!([[0, 3]]));
}

#[test]
fn twenty_requests_at_once_for_a_players_daily_make_one_game() {
    on_every_store(100, |name, store| {
        let (server, barrier) =
            (Server::set_up(Setup { store, ..Setup::default() }), Barrier::new(20));
        let ask = || {
            let ada = Client::new(server.address.clone()).as_person("ada");
            barrier.wait();
            ada.post("/v1/games", json!({"pack": "pin", "daily": "today"}))
        };
        let answers = std::thread::scope(|scope| {
            [(); 20].map(|()| scope.spawn(ask)).map(|thread| thread.join().unwrap())
        });
        assert!(
            answers
                .iter()
                .all(|answer| answer.json["id"].is_string() && answer.json == answers[0].json),
            "{name}"
        );
        assert_eq!(answers.iter().filter(|answer| answer.status == 201).count(), 1, "{name}");
        let ada = server.as_person("ada");
        ada.resign(&answers[0].json);
        assert_eq!(
            (
                ada.list("/v1/players/me/games").len(),
                &ada.list("/v1/players/me/stats")[0]["played"]
            ),
            (1, &json!(1)),
            "{name}"
        );
    });
}

#[test]
fn the_operator_sets_a_secret_until_a_game_has_begun() {
    let server = Server::new();
    let put = |client: &Client, date: &str| {
        client.send("PUT", &format!("/v1/packs/pin/dailies/{date}"), r#"{"secret": "98765"}"#)
    };
    put(&server, "today").problem(401, "unauthorized");
    put(&server.as_person("ada"), "today").problem(403, "forbidden");
    put(&server.as_operator(), "2026-12-24").problem(409, "daily_is_final");
    put(&server.as_operator(), "today").expect(204);
    server.set_pin("today");
    let game = server.daily_pin();
    put(&server.as_operator(), "today").problem(409, "daily_is_final");
    for path in [TODAY, &format!("{TODAY}/leaderboard"), "/v1/packs/pin", "/metrics"] {
        let answer =
            if path == "/metrics" { server.as_operator().get(path) } else { server.get(path) };
        assert_eq!(answer.status, 200, "{path}");
        assert!(!answer.body.contains("\"01234\""), "{path}");
    }
    assert_eq!(checked_secret(&server.resign(&game)), "01234");
}

#[test]
fn under_operator_signup_there_is_no_second_try() {
    let mut setup = Setup::default();
    setup.settings.signup = Signup::Operator;
    let server = Server::set_up(setup);
    let (ada, new) = (server.as_person("ada"), json!({"pack": "pin", "daily": "2026-12-25"}));
    server.send("POST", "/v1/players", "").problem(401, "unauthorized");
    ada.send("POST", "/v1/players", "").problem(403, "forbidden");
    server.post("/v1/games", new.clone()).problem(401, "unauthorized");
    server
        .post("/v1/games", json!({"pack": "pin", "daily": "2026-12-24"}))
        .problem(401, "unauthorized");

    let game = ada.resign(&ada.start(new.clone()));
    let again = json!({"pack": "pin", "daily": "2026-12-25", "time_zone": "Pacific/Kiritimati", "rules": {"mode": "hard"}});
    assert_eq!(ada.post("/v1/games", again).expect(200), game);
    for _ in 0..2 {
        ada.send("DELETE", "/v1/players/me", "").expect(204);
        ada.post("/v1/games", new.clone()).problem(403, "forbidden");
    }
    server.clock.set("2026-12-26T13:00Z");
    assert_eq!(
        [&ada, &server].map(|client| client.start(new.clone())["daily"]["ranked"].clone()),
        [false, false]
    );
}

#[test]
fn a_fixed_zone_is_everyones() {
    let mut setup = Setup::default();
    setup.settings.daily_zone = Some(jiff::tz::TimeZone::get("Pacific/Auckland").unwrap());
    let server = Server::set_up(setup);
    assert_eq!(in_zone(&server, "America/Chicago")["daily"]["date"], "2026-12-26");
    assert_eq!(server.get(TODAY).json["final_at"], "2026-12-26T12:00:00.000Z");
}
