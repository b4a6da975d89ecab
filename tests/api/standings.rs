//! Standings, one's own place, and a group's members and results.

use std::time::Duration;

use actix_web::rt::System;
use futures_util::{StreamExt, stream};
use guessd::internals::DAY;
use serde_json::{Value, json};

use crate::support::{Client, PINS, Server, on_every_store, text};

/// Each row's external id, and then its `fields`.
pub fn rows(client: &Client, path: &str, fields: &[&str]) -> Value {
    let row = |row: Value| {
        let values = fields.iter().map(|&field| row[field].clone());
        Value::from_iter([row["player"]["external_id"].clone()].into_iter().chain(values))
    };
    client.list(path).into_iter().map(row).collect()
}

pub fn standings(server: &Server, query: &str) -> Value {
    rows(&server.as_operator(), &format!("/v1/packs/pin/standings?{query}"), &["won", "guesses"])
}

pub fn go_to(server: &Server, date: &str) {
    server.clock.set(&format!("{date}T12:00Z"));
    server.sweep();
    server.set_pin(date);
}

#[test]
fn a_week_runs_over_the_turn_of_the_year_and_each_period_is_kept_90_days() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let [ada, bo] = ["ada", "bo"].map(|id| server.as_person(id));
        // 2026 has 53 weeks, and its last ends on Sunday, 3 January 2027.
        for (date, guesses) in
            [("2026-12-27", 1), ("2026-12-28", 2), ("2027-01-03", 3), ("2027-01-04", 4)]
        {
            go_to(&server, date);
            ada.win_daily_in(guesses);
            (guesses % 2 == 1).then(|| bo.win_daily_in(2));
        }
        for (query, expected) in [
            ("period=week&date=2026-12-21", json!([["ada", 1, 1], ["bo", 1, 2]])),
            ("period=week&date=2026-12-31", json!([["ada", 2, 5], ["bo", 1, 2]])),
            ("period=week&date=yesterday", json!([["ada", 2, 5], ["bo", 1, 2]])),
            ("period=week", json!([["ada", 1, 4]])),
            ("", json!([["ada", 2, 7], ["bo", 1, 2]])),
            ("period=year&date=2026-01-01", json!([["ada", 2, 3], ["bo", 1, 2]])),
            ("period=week&date=2025-12-30", json!([])),
            ("period=year&date=9999-12-31", json!([])),
            ("period=week&date=0000-01-01", json!([])),
            ("preset=repeats", json!([])),
        ] {
            assert_eq!(standings(&server, query), expected, "{name} {query}");
        }
        for (now, count) in [("2027-04-01T12:59Z", 2), ("2027-04-01T13:00Z", 0)] {
            server.clock.set(now);
            let december = "/v1/packs/pin/standings/me?date=2026-12-01";
            assert_eq!(ada.get(december).json["of"], count, "{name}");
            assert_eq!(
                standings(&server, "date=2026-12-01").as_array().unwrap().len(),
                count,
                "{name}"
            );
        }
    });
}

#[test]
fn a_daily_finished_after_midnight_counts_for_its_own_date() {
    let server = Server::new();
    go_to(&server, "2026-12-31");
    let game = server.as_person("ada").daily_pin();
    server.clock.set("2027-01-01T00:30Z");
    server.as_person("ada").play(&game, &["01234"]);
    assert_eq!(standings(&server, "period=year"), json!([]));
    assert_eq!(standings(&server, "period=year&date=yesterday"), json!([["ada", 1, 1]]));
    assert_eq!(standings(&server, "time_zone=America/New_York"), json!([["ada", 1, 1]]));
}

#[test]
fn only_ranked_wins_without_help_count_and_equal_totals_go_to_the_faster() {
    let server = Server::new();
    server.set_pin("today");
    for (id, seconds) in [("slow", 9), ("fast", 2), ("slower", 60)] {
        let game = server.as_person(id).daily_pin();
        server.clock.advance(Duration::from_secs(seconds));
        server.as_person(id).play(&game, &["01234"]);
    }
    let [helped, late] = ["helped", "late"].map(|id| server.as_person(id));
    let game = helped.daily_pin();
    helped.on_game("POST", &game, "/assist", r#"{"want": "count"}"#).expect(200);
    helped.play(&game, &["01234"]);
    server.clock.advance(DAY);
    late.play(&late.start(json!({"pack": "pin", "daily": "yesterday"})), &["01234"]);
    assert_eq!(standings(&server, ""), json!([["fast", 1, 1], ["slow", 1, 1], ["slower", 1, 1]]));
    assert_eq!(server.list("/v1/packs/pin/standings")[0]["player"]["external_id"], Value::Null);
    assert_eq!(late.get("/v1/packs/pin/standings/me").json, json!({"entry": null, "of": 3}));
}

#[test]
fn a_groups_standings_are_its_present_members_own_totals() {
    let server = Server::new();
    let [ada, bo] = ["ada", "bo"].map(|id| server.as_person(id));
    ada.join_group("club");
    server.set_pin("today");
    ada.win_daily_in(3);
    bo.win_daily_in(2);
    server.clock.advance(DAY * 3);
    bo.get("/v1/packs/pin/standings?group=club").problem(403, "forbidden");
    bo.get("/v1/packs/pin/standings/me?group=club").problem(403, "forbidden");
    server.get("/v1/packs/pin/standings?group=club").problem(401, "unauthorized");
    bo.join_group("club");
    assert_eq!(standings(&server, "group=club"), json!([["bo", 1, 2], ["ada", 1, 3]]));
    bo.send("DELETE", "/v1/groups/club/members/me", "").expect(204);
    let own = ada.get("/v1/packs/pin/standings/me?group=club").expect(200);
    assert_eq!(json!([own["entry"]["rank"], own["of"]]), json!([1, 1]));
}

#[test]
fn a_place_is_known_past_the_first_thousand() {
    on_every_store(10_000, |name, store| {
        let server = Server::on(store);
        server.set_pin("today");
        let win = |person: u32| server.win_pin_directly(person.to_string());
        System::new().block_on(stream::iter(0..1005).for_each_concurrent(64, win));
        let last = server.as_person("last");
        last.win_daily_in(2);
        for list in ["/v1/packs/pin/standings", "/v1/packs/pin/dailies/today/leaderboard"] {
            let own = last.get(&format!("{list}/me")).expect(200);
            assert_eq!(
                json!([own["entry"]["rank"], own["entry"]["guesses"], own["of"]]),
                json!([1006, 2, 1006]),
                "{name}"
            );
            let end = server.as_operator().get(&format!("{list}?cursor=990")).expect(200);
            assert_eq!(
                json!([end["items"][9]["rank"], end["items"][10], end["next_cursor"]]),
                json!([1000, null, null])
            );
            let tied = server.as_person(text(&end["items"][3]["player"]["external_id"]));
            assert_eq!(tied.get(&format!("{list}/me")).json["entry"], end["items"][3], "{name}");
        }
    });
}

#[test]
fn members_are_listed_in_order_for_as_long_as_they_live() {
    on_every_store(1000, |name, store| {
        let (server, path) = (Server::on(store), "/v1/groups/club/members");
        server.set_pin("today");
        for id in ["ada", "brief", "bo", "gone", "cy"] {
            server.as_person(id).join_group("club");
            server.clock.advance(Duration::from_secs(1));
            (id != "brief").then(|| server.as_person(id).win_daily_in(1));
        }
        server.as_person("gone").send("DELETE", &format!("{path}/me"), "").expect(204);
        server.as_person("gone").get(path).problem(403, "forbidden");
        let listed = |query: &str| {
            let page = server.as_operator().get(&format!("{path}{query}")).expect(200);
            let ids = page["items"].as_array().unwrap().iter().map(|it| text(&it["external_id"]));
            json!([Vec::from_iter(ids).join(" "), page["next_cursor"]])
        };
        assert_eq!(listed("?limit=2&cursor=1"), json!(["brief bo", "3"]), "{name}");
        // One who has finished no game expires after a week, and the others after 400 days.
        for now in ["2027-01-10T00:00Z", "2028-01-10T00:00Z"] {
            server.clock.set(now);
            server.sweep();
            assert_eq!(
                [listed("?limit=2"), listed("?cursor=2")],
                [json!(["ada bo", "2"]), json!(["cy", null])],
                "{name}"
            );
        }
        server.as_person("bo").id();
        server.clock.set("2029-01-10T00:00Z");
        assert_eq!(listed(""), json!(["bo", null]), "{name}");
    });
}

#[test]
fn a_days_results_have_losers_and_absentees_long_after_its_games_have_expired() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let people = ["won", "helped", "lost", "resigned", "left", "absent"].map(|id| {
            server.clock.advance(Duration::from_secs(1));
            server.as_person(id).join_group("club");
            server.as_person(id)
        });
        let [won, helped, lost, resigned, left, absent] = &people;
        server.set_pin("today");
        won.win_daily_in(3);
        helped.on_game("POST", &helped.daily_pin(), "/assist", r#"{"want": "count"}"#).expect(200);
        helped.play(
            &helped.post("/v1/games", json!({"pack": "pin", "daily": "today"})).json,
            &["01234"],
        );
        lost.play(&lost.daily_pin(), &[&PINS[..5], &["00066"]].concat());
        resigned.resign(&resigned.play(&resigned.daily_pin(), &PINS[..2]));
        left.play(&left.daily_pin(), &PINS[..1]);
        absent.resign(&absent.start(json!({"pack": "pin"})));

        let path = "/v1/packs/pin/dailies/2026-12-25/results?group=club";
        let results = || rows(absent, path, &["status", "guesses", "assisted", "current_streak"]);
        let mut expected = json!([
            ["won", "won", 3, false, 1],
            ["helped", "won", 1, true, 0],
            ["lost", "lost", 6, false, 0],
            ["resigned", "resigned", 2, false, 0],
            ["left", "playing", 1, false, 0],
            ["absent", null, 0, false, 0],
        ]);
        assert_eq!(results(), expected, "{name}");
        server.clock.set("2026-12-26T13:00Z");
        expected[4][1] = json!("lost");
        absent.resign(&absent.start(json!({"pack": "pin", "daily": "yesterday"})));
        assert_eq!(results(), expected, "{name}");
        server.clock.advance(DAY * 30);
        server.sweep();
        expected[0][4] = json!(0);
        assert_eq!(results(), expected, "{name}");
    });
}

#[test]
fn a_challenge_keeps_its_latest_100_results_and_no_game_id() {
    on_every_store(1000, |name, store| {
        let server = Server::on(store);
        let challenge =
            server.post("/v1/challenges", json!({"pack": "pin", "secret": "01234"})).expect(201);
        let (ada, path) = (
            server.as_person("ada"),
            format!("/v1/challenges/{}/results", text(&challenge["code"])),
        );
        let first = server.play(&server.accept(&challenge), &["01234"]);
        for _ in 0..99 {
            server.clock.advance(Duration::from_secs(1));
            server.resign(&server.accept(&challenge));
        }
        server.clock.advance(Duration::from_secs(1));
        let last = ada.play(&ada.accept(&challenge), &PINS[4..]);
        server.accept(&challenge);
        server.read(&first);
        server.read(&last);
        server.clock.advance(DAY * 20);
        let results = server.list(&path);
        let player = json!({"id": last["player"], "name": null, "external_id": null});
        let newest = json!({"player": player, "status": "won", "guesses": 2, "assisted": false, "finished_at": last["finished_at"]});
        assert_eq!((results.len(), &results[0]), (100, &newest), "{name}");
        assert!(
            results[1..].iter().all(|it| it["status"] == "resigned" && it["player"].is_null()),
            "{name}"
        );
    });
}

#[test]
fn a_bad_request_names_its_cause() {
    let server = Server::new();
    for (path, status, code, field) in [
        ("pin/standings?period=day", 422, "invalid_request", json!("period")),
        ("pin/standings?date=12/25", 422, "invalid_request", json!("date")),
        ("pin/standings/me?preset=none", 422, "invalid_request", json!("preset")),
        ("none/standings", 404, "pack_not_found", json!("pack")),
        ("pin/dailies/today/results", 422, "invalid_request", json!("group")),
        ("pin/dailies/today/results?group=club", 403, "forbidden", json!(null)),
    ] {
        assert_eq!(
            server.as_person("ada").get(&format!("/v1/packs/{path}")).problem(status, code)["field"],
            field
        );
    }
    server.get("/v1/packs/pin/standings/me").problem(401, "unauthorized");
}
