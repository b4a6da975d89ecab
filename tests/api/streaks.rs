//! When a missed daily ends a streak, in each place that shows one.

use jiff::tz::TimeZone;
use serde_json::Value;

use crate::support::{Client, Server, Setup, on_every_store};

const IN_HELSINKI: &str = "time_zone=Europe/Helsinki";
const NO_ZONE: &str = "";

/// She has won on the first three days of June.
fn with_a_streak_of_3(server: &Server) -> Client {
    server.clock.set("2026-06-01T11:00Z");
    let ada = server.as_person("ada");
    ada.join_group("club");
    for day in 1..=3 {
        server.clock.set(&format!("2026-06-0{day}T12:00Z"));
        server.set_pin("today");
        ada.win_daily_in(1);
    }
    ada
}

/// The stats, the export and a group's results must agree on it.
#[track_caller]
fn streak(who: &Client, query: &str) -> Value {
    let stats = who.list(&format!("/v1/players/me/stats?{query}"));
    let export = who.get(&format!("/v1/players/me/export?{query}")).expect(200);
    let results = who.list(&format!("/v1/packs/pin/dailies/today/results?group=club&{query}"));
    let streak = &stats[0]["current_streak"];
    assert_eq!(&export["stats"][0]["current_streak"], streak, "the export");
    assert_eq!(&results[0]["current_streak"], streak, "the results");
    streak.clone()
}

#[test]
fn a_missed_date_ends_a_streak_at_the_players_own_midnight() {
    on_every_store(100, |name, store| {
        let server = Server::on(store);
        let ada = with_a_streak_of_3(&server);
        server.clock.set("2026-06-04T20:59Z");
        assert_eq!(streak(&ada, IN_HELSINKI), 3, "{name}");
        server.clock.set("2026-06-04T21:00Z");
        assert_eq!(streak(&ada, IN_HELSINKI), 0, "{name}");
        assert_eq!(streak(&ada, "time_zone=-05:00"), 3, "{name}");
    });
}

#[test]
fn with_no_zone_a_missed_date_ends_a_streak_once_it_is_final() {
    let server = Server::new();
    let ada = with_a_streak_of_3(&server);
    server.clock.set("2026-06-05T12:59Z");
    assert_eq!(streak(&ada, NO_ZONE), 3);
    server.clock.set("2026-06-05T13:00Z");
    assert_eq!(streak(&ada, NO_ZONE), 0);
}

#[test]
fn a_game_that_goes_on_past_midnight_keeps_the_streak() {
    let server = Server::new();
    let ada = with_a_streak_of_3(&server);
    server.clock.set("2026-06-04T20:59Z");
    server.set_pin("today");
    let game = ada.daily_pin();
    server.clock.set("2026-06-04T21:30Z");
    assert_eq!(streak(&ada, IN_HELSINKI), 3);
    ada.play(&game, &["01234"]);
    assert_eq!(streak(&ada, IN_HELSINKI), 4);
}

#[test]
fn the_daily_zone_outranks_the_requests() {
    let mut setup = Setup::default();
    setup.settings.daily_zone = Some(TimeZone::get("Europe/Helsinki").unwrap());
    let server = Server::set_up(setup);
    let ada = with_a_streak_of_3(&server);
    server.clock.set("2026-06-04T20:59Z");
    assert_eq!(streak(&ada, "time_zone=Asia/Tokyo"), 3);
    server.clock.set("2026-06-04T21:00Z");
    assert_eq!([streak(&ada, "time_zone=-05:00"), streak(&ada, NO_ZONE)], [0, 0]);
}

#[test]
fn an_unknown_zone_is_refused() {
    let server = Server::new();
    for route in ["stats", "export"] {
        let answer = server.as_person("ada").get(&format!("/v1/players/me/{route}?time_zone=Mars"));
        assert_eq!(answer.problem(422, "invalid_request")["field"], "time_zone");
    }
}
