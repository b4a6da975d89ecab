//! The zone whose midnight begins a daily: a site's or a flag's, and a change of it.

use guessd::internals::Clock;
use serde_json::{Value, json};

use crate::site::{only, upload};
use crate::support::{Client, Server, Setup, on_every_store, text};

fn daily(server: &Client, date: &str) -> Value {
    server.get(&format!("/v1/packs/pin/dailies/{date}")).expect(200)
}

#[test]
fn a_zone_further_east_makes_no_open_date_final_sooner() {
    let server = Server::new();
    let (player, before) = (server.as_new_player("Ann"), daily(&server, "2026-12-25"));
    let game = player.daily_pin();
    upload(&server, &only("daily_zone = '+14:00'")).expect(200);
    assert_eq!(daily(&server, "today")["date"], "2026-12-26");
    server.clock.set("2026-12-26T12:59:00Z");
    for server in [&server, &Server::on(server.store.clone())] {
        server.clock.set("2026-12-26T12:59:00Z");
        server.keep_packs();
        assert_eq!(daily(server, "2026-12-25")["final_at"], before["final_at"]);
        server.get("/v1/packs/pin/dailies/2026-12-25/answer").problem(409, "daily_not_over");
    }
    assert_eq!(player.read(&game)["status"], game["status"]);
    server.clock.set("2026-12-28T00:00:00Z");
    assert!(text(&daily(&server, "today")["final_at"]).starts_with("2026-12-28T11:00"));
}

#[test]
fn a_zone_further_west_ranks_no_game_on_a_date_whose_answer_is_out() {
    let server = Server::new();
    server.clock.set("2026-12-20T12:00:00Z");
    upload(&server, &only("daily_zone = '+14:00'")).expect(200);
    server.clock.set("2026-12-25T13:00:00Z");
    let answer = server.get("/v1/packs/pin/dailies/2026-12-25/answer").expect(200);
    upload(&server, &only("daily_zone = '-12:00'")).expect(200);

    let restarted = Server::on(server.store.clone());
    restarted.clock.advance(server.clock.now() - restarted.clock.now());
    restarted.keep_packs();
    assert_eq!(daily(&restarted, "today")["date"], "2026-12-26");
    assert_eq!(restarted.get("/v1/packs/pin/dailies/2026-12-25/answer").json, answer);
    let game = restarted.as_new_player("Ann").start(json!({"pack": "pin", "daily": "2026-12-25"}));
    assert_eq!(game["daily"]["ranked"], false);
}

#[test]
fn the_flags_zone_outranks_the_sites() {
    let mut setup = Setup::default();
    setup.settings.daily_zone = Some(jiff::tz::TimeZone::get("Asia/Tokyo").unwrap());
    let server = Server::set_up(setup);
    let site = upload(&server, &only("daily_zone = 'Europe/Paris'")).expect(200);
    assert_eq!(site["daily_zone"], "Asia/Tokyo");
    assert!(text(&daily(&server, "today")["final_at"]).starts_with("2026-12-25T16:00"));
}

/// Starts a server at UTC+14 on the store of `before`, which has no zone.
pub fn assert_a_first_flag_moves_no_deadline(before: &Server) {
    let mut setup = Setup { store: before.store.clone(), ..Setup::default() };
    setup.settings.daily_zone = Some(guessd::internals::find_zone("+14:00").unwrap());
    let server = Server::claiming(setup);
    server.keep_packs();
    assert_eq!(daily(&server, "today")["date"], "2026-12-26");
    assert!(text(&daily(&server, "2026-12-25")["final_at"]).starts_with("2026-12-26T13:00"));
    server.get("/v1/packs/pin/dailies/2026-12-25/answer").problem(409, "daily_not_over");
}

#[test]
fn a_first_flag_on_a_store_that_ran_with_no_zone_makes_no_open_date_final() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        server.keep_packs();
        assert_a_first_flag_moves_no_deadline(&server);
    });
}
