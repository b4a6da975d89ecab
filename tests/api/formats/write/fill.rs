//! Every kind of record, in every state.

use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::{Cap, Clock, Key, Record, Store, Table};
use serde_json::{Value, json};

use super::site::State::{self, *};
use super::site::{Site, guesses};
use super::{EDITED, FIRST, PACKS};
use crate::formats::archive::Fixture;
use crate::formats::script::Who;
use crate::support::record_key;

const STATES: [State; 6] = [Untouched, Open, Assisted, Won, Lost, Resigned];

pub fn daily(pack: &str, date: &str) -> Value {
    json!({"pack": pack, "daily": date})
}

/// It ends on 25 December, while the 24th is not yet final.
pub fn fill(site: &mut Site, fixture: &Fixture) {
    site.serve_packs(&fixture.packs(FIRST));
    site.server.clock.set("2026-12-18T10:00:00Z");
    let (ada, bo) = (site.external_player("ada"), site.token_player(Some("Bö 🙂")));
    site.client(&ada).send("PATCH", "/v1/players/me", r#"{"name": "Ada"}"#).expect(200);
    site.join(&ada, "club");
    site.join(&ada, "family");
    past_dailies(site, &ada, &bo);

    site.server.clock.set("2026-12-25T11:00:00Z");
    site.join(&bo, "club");
    site.token_player(None);
    choose_dailies(site);
    for pack in PACKS {
        site.play(&ada, daily(pack, "today"), Won);
    }
    games(site, &bo);
    challenges(site, &bo);
    let cy = site.external_player("cy");
    unsettled_games(site, &cy);
    compact(site);

    site.serve_packs(&fixture.packs(EDITED));
    for (pack, state) in PACKS.into_iter().zip([Won, Open, Lost]) {
        site.play(&bo, daily(pack, "today"), state);
        site.play(&Who::Anyone, daily(pack, "today"), Open);
        site.play(&bo, daily(pack, "2026-12-05"), Open);
    }
    games(site, &ada);
    challenges(site, &ada);
    other_rules_and_packs(site, &ada);
    let di = site.token_player(Some("Di"));
    unsettled_games(site, &di);
    unsettled_dailies(site);
    pending_chores(site);
    deleted_players(site);
}

/// Runs of wins, with losses and gaps between them. Ada's game of the 24th can still join two.
fn past_dailies(site: &mut Site, ada: &Who, bo: &Who) {
    for (day, states) in [
        (18, [Some(Won), Some(Won)]),
        (19, [Some(Won), Some(Open)]),
        (20, [Some(Won), Some(Won)]),
        (21, [Some(Lost), None]),
        (22, [Some(Won), Some(Resigned)]),
        (23, [Some(Won), Some(Won)]),
        (24, [Some(Open), Some(Won)]),
    ] {
        site.server.clock.set(&format!("2026-12-{day}T20:00:00Z"));
        for (who, state) in [ada, bo].into_iter().zip(states) {
            for pack in PACKS {
                state.into_iter().for_each(|state| site.play(who, daily(pack, "today"), state));
            }
        }
    }
}

/// Nobody begins tomorrow's.
fn choose_dailies(site: &Site) {
    for pack in PACKS {
        let secrets = guesses(&json!({"pack": pack}));
        for (date, secret) in ["2026-12-25", "2026-12-26"].into_iter().zip(&secrets[2..]) {
            let path = format!("/v1/packs/{pack}/dailies/{date}");
            let body = json!({"secret": secret}).to_string();
            site.server.as_operator().send("PUT", &path, body).expect(204);
        }
    }
}

fn games(site: &mut Site, player: &Who) {
    for pack in PACKS {
        for state in STATES {
            site.play(&Who::Anyone, json!({"pack": pack}), state);
            site.play(player, json!({"pack": pack}), state);
        }
        site.play(player, json!({"pack": pack}), Won);
    }
}

fn challenges(site: &mut Site, player: &Who) {
    // The word may be guessed, and is no answer.
    for (pack, secret) in PACKS.into_iter().zip(["ruby ruby pearl jade", "ñandú", "Dune Owl"]) {
        for secret in [Some(secret), None] {
            let challenge = site.challenge(json!({"pack": pack, "secret": secret}));
            for (who, state) in [(&Who::Anyone, Open), (player, Won), (&Who::Anyone, Lost)] {
                let game = site.accept(who, &challenge);
                site.bring(&game, state);
            }
            // Won, and missing from the challenge's totals.
            let game = site.accept(&Who::Anyone, &challenge);
            site.store.cut_short(Table::Games, site.approach(&game, Won));
        }
    }
}

fn other_rules_and_packs(site: &mut Site, player: &Who) {
    for new in [
        json!({"pack": "gems", "preset": "counts"}),
        json!({"pack": "gems", "rules": {"feedback": "exact", "symbol_count": 6}}),
        json!({"pack": "gems", "rules": {"repeats": "guesses", "mode": "hard"}}),
        json!({"pack": "gems", "rules": {"length": 16, "max_guesses": 200}}),
        json!({"pack": "palabras", "rules": {"length": 4, "feedback": "counts"}}),
        json!({"pack": "palabras", "rules": {"mode": "hard", "unlimited": true}}),
        json!({"pack": "beasts", "rules": {"attributes": ["temper", "food"], "mode": "strict"}}),
        json!({"pack": "crew"}),
        json!({"pack": "woerter"}),
        json!({"pack": "pin", "rules": {"mode": "hard"}}),
        json!({"pack": "pin", "preset": "repeats"}),
        json!({"pack": "colors", "preset": "classic"}),
        json!({"pack": "champions"}),
    ] {
        site.play(player, new.clone(), Open);
        site.play(&Who::Anyone, new, Resigned);
    }
    for (pack, secret) in [("colors", "1234"), ("crew", "Bo Li"), ("woerter", "käfig")] {
        let challenge = site.challenge(json!({"pack": pack, "secret": secret}));
        for state in [Won, Open] {
            let game = site.accept(&Who::Anyone, &challenge);
            site.bring(&game, state);
        }
    }
}

/// Any whole request of a player may settle all their games, so these come last, and together.
fn unsettled_games(site: &mut Site, player: &Who) {
    let mut last_requests = Vec::new();
    for pack in PACKS {
        for state in [Open, Assisted, Won, Lost, Resigned] {
            let game = site.start(player, json!({"pack": pack}));
            last_requests.push(site.approach(&game, state));
        }
    }
    for request in last_requests {
        site.server.clock.advance(Duration::from_secs(1));
        site.unsettle(request);
    }
}

fn unsettled_dailies(site: &mut Site) {
    // Won, and in no total and on no board.
    let eve = site.external_player("eve");
    site.join(&eve, "club");
    let games = PACKS.map(|pack| site.start(&eve, daily(pack, "today")));
    for request in games.each_ref().map(|game| site.approach(game, Won)) {
        site.unsettle(request);
    }
    // Begun, and not counted as begun; then two games that are listed and never stored.
    let fay = site.external_player("fay");
    let client = site.client(&fay);
    site.unsettle(|| client.post("/v1/games", daily("gems", "today")));
    for new in [daily("beasts", "today"), json!({"pack": "gems"})] {
        site.store.cut_short(Table::Players, || client.post("/v1/games", new));
    }
}

fn is_on_board(site: &Site, group: &str, name: &str) -> bool {
    let path = format!("/v1/packs/gems/dailies/today/leaderboard{group}");
    site.server.as_operator().list(&path).iter().any(|place| place["player"]["name"] == name)
}

/// The player's record has changed, and the leaderboards have not followed.
fn pending_chores(site: &mut Site) {
    let [winner, joiner, leaver] =
        ["Winner", "Joiner", "Leaver"].map(|name| site.token_player(Some(name)));
    site.join(&winner, "club");
    let game = site.start(&winner, daily("gems", "today"));
    site.store.cut_short(Table::Players, site.approach(&game, Won));
    site.unsettled.push(record_key(Table::Games, game.id()));
    assert!(!is_on_board(site, "", "Winner"));

    site.join(&leaver, "club");
    for (who, method) in [(&joiner, "PUT"), (&leaver, "DELETE")] {
        site.play(who, daily("gems", "today"), Won);
        let request = || site.client(who).send(method, "/v1/groups/club/members/me", "");
        site.store.cut_short(Table::Players, request);
    }
    assert!(is_on_board(site, "", "Joiner") && !is_on_board(site, "?group=club", "Joiner"));
}

fn deleted_players(site: &mut Site) {
    for (name, is_cut_short) in [("erased", false), ("half-erased", true)] {
        for who in [site.external_player(name), site.token_player(Some(name))] {
            site.join(&who, "club");
            site.play(&who, daily("gems", "today"), Won);
            let game = site.start(&who, json!({"pack": "beasts"}));
            site.bring(&game, Open);
            let delete = || site.client(&who).send("DELETE", "/v1/players/me", "");
            if is_cut_short {
                site.store.cut_short(Table::Players, delete);
            } else {
                delete().expect(204);
            }
            assert_eq!(site.server.read(&game.json)["player"].is_string(), is_cut_short);
        }
    }
}

/// Leaves so much to sweep that a disk store compacts. What it holds so far is then in its tables,
/// and what follows only in its journal.
fn compact(site: &Site) {
    let (now, instant) = (site.server.clock.now(), Duration::from_millis(1));
    System::new().block_on(async {
        for _ in 0..1000 {
            let key = Key { table: Table::Games, id: rand::random() };
            let record = Record { bytes: [0].into(), expires_at: now + instant };
            site.store.swap(key, None, Some(record), now, Cap::Applies).await.unwrap();
        }
    });
    site.server.clock.advance(Duration::from_secs(600));
    site.server.sweep();
}
