//! One request, with each of its calls to the store failing in turn.

use std::sync::Arc;

use guessd::internals::{DAY, MemoryStore, Moment, Table};
use serde_json::json;

use crate::history::history;
use crate::support::{CALLS, Flaky, Server, Setup, record_key, text};

pub fn flaky_server() -> (Server, Arc<Flaky>) {
    let store = Flaky::new(Arc::new(MemoryStore::new(1_000_000)));
    (Server::set_up(Setup { store: store.clone(), ..Setup::default() }), store)
}

#[test]
fn an_archive_game_that_failed_at_any_call_can_be_played_again_once_it_has_expired() {
    for which in 0..CALLS {
        let (server, store) = flaky_server();
        let (ada, archive) =
            (server.as_person("ada"), json!({"pack": "pin", "daily": "2026-02-01"}));
        let game = ada.start(archive.clone());
        store.fail(which);
        ada.guess(&game, "00011");
        store.heal();
        server.clock.advance(DAY * 2);
        assert_eq!(ada.start(archive)["turns"], json!([]));
    }
}

#[test]
fn an_archive_game_whose_end_fails_at_any_call_is_in_the_history_once_if_it_landed() {
    for which in 0..CALLS {
        let (server, store) = flaky_server();
        let ada = server.as_person("ada");
        let game = ada.start(json!({"pack": "pin", "daily": "2026-02-01"}));
        let key = record_key(Table::Games, text(&game["id"]));
        let stored =
            || actix_web::rt::System::new().block_on(store.store.get(key, Moment(0))).unwrap();
        let before = stored();
        store.fail(which);
        ada.on_game("POST", &game, "/resignation", "");
        assert!(!store.heal() || which < CALLS - 1, "a request makes more calls than are tried");
        let ends = usize::from(stored() != before);
        server.clock.advance(DAY * 5);
        server.sweep();
        assert_eq!(history(&ada, ""), vec!["2026-02-01 resigned 0 archive"; ends], "{which}");
    }
}

#[test]
fn a_renewal_or_a_deletion_that_fails_at_any_call_leaves_a_history_with_its_player() {
    for which in 0..2 * CALLS {
        let (server, store) = flaky_server();
        let ada = server.as_new_player("Ada");
        ada.resign(&ada.daily_pin());
        server.clock.advance(DAY * 399);
        store.fail(which);
        ada.get("/v1/players/me");
        store.heal();
        server.clock.advance(DAY * 399);
        server.sweep();
        if ada.get("/v1/players/me").status == 401 {
            continue;
        }
        assert_eq!(history(&ada, ""), ["2026-12-25 resigned 0 ranked"], "{which}");
        store.fail(which);
        ada.send("DELETE", "/v1/players/me", "");
        store.heal();
        let is_alive = ada.get("/v1/players/me").status == 200;
        assert_eq!(crate::revisions::count(&server, Table::Histories) == 1, is_alive, "{which}");
    }
}

#[test]
fn a_win_whose_request_fails_at_any_call_and_is_never_retried_counts_if_it_landed() {
    for which in 0..2 * CALLS {
        let (server, store) = flaky_server();
        let ada = server.as_person("ada");
        server.set_pin("today");
        ada.send("PUT", "/v1/groups/club/members/me", "").expect(204);
        let game = ada.daily_pin();
        let key = record_key(Table::Games, text(&game["id"]));
        let stored =
            || actix_web::rt::System::new().block_on(store.store.get(key, Moment(0))).unwrap();
        let before = stored();
        store.fail(which);
        let (status, has_failed) = (ada.guess(&game, "01234").status, store.heal());
        // The count of everyone's games is the one write that a game can do without.
        assert!(status == 200 || has_failed && status == 503);
        assert!(which < 2 * CALLS - 1 || !has_failed, "a request makes more calls than are tried");
        let wins = usize::from(stored() != before);

        server.clock.advance(DAY * 5);
        server.sweep();
        let (stats, daily) =
            (&ada.list("/v1/players/me/stats")[0], "/v1/packs/pin/dailies/2026-12-25");
        let totals = server.get(daily).expect(200);
        let boards =
            ["", "?group=club"].map(|group| ada.list(&format!("{daily}/leaderboard{group}")).len());
        let won = |query| {
            let standings = ada.list(&format!("/v1/packs/pin/standings?date=2026-12-25&{query}"));
            standings.iter().map(|row| row["won"].as_u64().unwrap()).sum::<u64>()
        };
        let standings =
            ["period=week", "period=month&group=club", "period=year", "period=all&group=club"]
                .map(won);
        assert_eq!(
            json!([
                stats["played"],
                stats["won"],
                totals["played"],
                totals["won"],
                boards,
                standings
            ]),
            json!([1, wins, 1, wins, [wins, wins], [wins, wins, wins, wins]]),
            "{which}"
        );
        let result = ["2026-12-25 lost 0 ranked", "2026-12-25 won 1 ranked"][wins];
        assert_eq!(history(&ada, ""), [result], "{which}");
    }
}
