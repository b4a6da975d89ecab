//! What the first start on an older store does, beyond keeping all that it had.

use std::sync::Arc;

use actix_web::rt::System;
use guessd::internals::{Clock, DAY, Exported, FORMAT_VERSION, Part, Store, Table, migrate};
use serde_json::{Value, json};

use super::archive::{Fixture, Kind};
use super::{fixtures, script};
use crate::command::fails_with_one_line;
use crate::revisions::count;
use crate::support::{Client, Flaky, Process, Redis, SECRET_KEY, Server, checked_secret, text};

fn contest() -> Fixture {
    Fixture::unzip(&fixtures().join("format-2-contest.zip"))
}

/// Checks that `store` holds nothing old, that its files are as they should be, and that it plays on.
fn assert_migrated(fixture: &Fixture, store: Arc<dyn Store>, kind: Kind) {
    let server = fixture.serve(store);
    for table in (0..).map_while(Table::from_number) {
        let all = crate::stores::exported(&*server.store, Part::Records(table), server.clock.now());
        let is_new =
            |it: &Exported| matches!(it, Exported::Record(_, it) if it.bytes[0] == FORMAT_VERSION);
        assert!(System::new().block_on(all).iter().all(is_new), "{table:?}");
    }
    // `tagged` and `deleted` have nine files and a list each. Nothing uses `forgotten` or `fauna`.
    assert_eq!(count(&server, Table::Files), 20);
    server.keep_packs();
    let picture =
        server.follow(&server.list("/v1/packs/tagged/entries?q=quixnub")[0]["images"]["icon"]);
    assert!(picture.body.contains("IDAT") && !picture.body.contains("48.8584"), "{}", picture.body);

    let ada = server.as_person("ada");
    let game = ada.read(&ada.list("/v1/players/me/games")[0]);
    let entries = format!("/v1/packs/deleted/entries?revision={}", text(&game["revision"]));
    server.get(&entries).problem(404, "pack_not_found");

    let steps = std::fs::read(fixture.scripts(kind).join("play-on.json")).unwrap();
    script::replay(&server, fixture, serde_json::from_slice(&steps).unwrap());
}

#[test]
fn a_game_on_an_upload_that_an_older_release_deleted_keeps_its_clues() {
    let fixture = contest();
    let server = fixture.serve(fixture.restored(Kind::Disk));
    server.keep_packs();
    let ada = server.as_person("ada");
    let ended = ada.resign(&ada.list("/v1/players/me/games")[0]);
    assert!(server.follow(&ended["clues"][3]["url"]).body.starts_with("deleted cries/"));
}

#[test]
fn a_migration_that_fails_at_any_call_is_finished_by_the_next() {
    let fixture = contest();
    for which in (0..).step_by(23) {
        let store = Flaky::new(fixture.restored(Kind::Disk));
        let first = Server::set_up(fixture.setup(store.clone()));
        store.fail_later(which);
        _ = System::new().block_on(migrate(&first.play));
        let has_failed = store.heal();
        assert_migrated(&fixture, store, Kind::Disk);
        if !has_failed {
            return assert!(which > 200);
        }
    }
}

#[test]
fn replicas_may_migrate_at_once() {
    let (fixture, Some(redis)) = (contest(), Redis::start(&[])) else { return };
    let (kind, nowhere) = (Kind::Redis(&redis), std::path::Path::new(""));
    fixture.restore_redis(&redis);
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| fixture.serve(kind.open(nowhere)).keep_packs());
        }
    });
    assert_migrated(&fixture, kind.open(nowhere), kind);
}

#[test]
fn the_dates_that_an_older_release_played_or_chose_have_had_their_turn() {
    let fixture = contest();
    let server = fixture.serve(fixture.restored(Kind::Disk));
    server.serve_packs(&fixture.packs("first"));
    server.clock.set("2026-12-26T00:00Z");
    let answer =
        |day| server.get(&format!("/v1/packs/palabras/dailies/2026-12-{day}/answer")).expect(200);
    let mut seen =
        Vec::from_iter((22..=25).map(|day| text(&answer(day)["secrets"][0]["text"]).to_owned()));
    // The old order began a round wherever it repeated itself, and the 28th is chosen.
    let round_began = (0..4).rfind(|&at| seen[..at].contains(&seen[at])).unwrap_or(0);
    seen.drain(..round_began);
    let ada = server.as_person("ada");
    for day in 26..=28 {
        let game = ada.resign(&ada.start(json!({"pack": "palabras", "daily": "today"})));
        let secret = checked_secret(&game).to_owned();
        assert!(
            if day == 28 { secret == "perro" } else { !seen.contains(&secret) },
            "{secret} {seen:?}"
        );
        seen.push(secret);
        server.clock.advance(DAY);
    }
}

#[cfg(unix)]
#[test]
fn only_the_first_start_after_an_upgrade_scans_redis() {
    let Some(redis) = Redis::start(&[]) else { return };
    contest().restore_redis(&redis);
    crate::redis_setup::documented_acl(1).iter().for_each(|line| redis.ask(line));
    let mut command =
        Process::command(&["--store", &redis.url().replace("//", "//guessd:hunter2@")]);
    command.env("GUESSD_SECRET_KEY", SECRET_KEY).env("GUESSD_LOG", "error");
    let claim = || redis.ask::<Vec<u8>>(&format!("GET guessd:meta:{}", "0".repeat(32)));
    let before = claim();
    fails_with_one_line(&mut command, "allow SCAN");
    assert_eq!(claim(), before);

    redis.ask::<()>("ACL SETUSER guessd +scan");
    assert!(
        Process::spawn(command.env_remove("GUESSD_LOG")).log().contains("migration step 5 of 5")
    );
    redis.ask::<()>("CONFIG RESETSTAT");
    Process::spawn(&mut command).get("/v1/packs/tagged").expect(200);
    assert!(!redis.ask::<String>("INFO commandstats").contains("cmdstat_scan"));
}

#[test]
fn a_game_that_an_older_release_began_is_its_players_one_try_at_the_challenge() {
    let fixture = Fixture::unzip(&fixtures().join("format-2.zip"));
    let ask_again = |who: &Client, game: &Value| {
        who.send("POST", &format!("/v1/challenges/{}/games", text(&game["challenge"])), "")
    };
    let server = fixture.serve(fixture.restored(Kind::Disk));
    let [won, open] = [("ada", "won"), ("gil", "playing")].map(|(person, status)| {
        let who = server.as_person(person);
        let latest = who.list(&format!("/v1/players/me/games?status={status}"));
        let game = latest.iter().map(|it| who.read(it)).find(|it| it["challenge"].is_string());
        let game = game.unwrap();
        assert_eq!(ask_again(&who, &game).expect(200), game);
        game
    });
    server.clock.advance(DAY * 5);
    ask_again(&server.as_person("gil"), &open).problem(403, "forbidden");

    // Here the game has expired before the upgrade, and only the challenge's results know of it.
    let later = Server::set_up(fixture.setup(fixture.restored(Kind::Disk)));
    later.clock.advance(DAY * 5);
    System::new().block_on(migrate(&later.play)).unwrap();
    ask_again(&later.as_person("ada"), &won).problem(403, "forbidden");
}

#[test]
fn a_first_daily_zone_that_comes_with_the_upgrade_makes_no_open_date_final() {
    for zip in ["format-1.zip", "format-2.zip"] {
        let fixture = Fixture::unzip(&super::fixtures().join(zip));
        fixture.serve_copy(Kind::Disk, crate::daily_zone::assert_a_first_flag_moves_no_deadline);
    }
}
