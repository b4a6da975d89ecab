//! How long old revisions of packs are shown, and how long they and their files are stored.

use std::sync::Arc;
use std::time::Duration;

use actix_web::rt::System;
use guessd::internals::{Clock, DAY, MemoryStore, PackSet, Part, RedisStore, Table};
use serde_json::{Value, json};

use crate::clues::game_on;
use crate::support::{Client, Flaky, Process, Redis, SampleSite, Server, on_every_store, text};
use crate::uploads::upload;

const HOUR: Duration = Duration::from_secs(60 * 60);
/// The sample's 15 parts of files, and the list of them.
const RECORDS_OF_FILES: usize = 3 + 3 + 9 + 1;

pub fn count(server: &Server, table: Table) -> usize {
    let all = crate::stores::exported(&*server.store, Part::Records(table), server.clock.now());
    System::new().block_on(all).len()
}

/// The store's revisions, and its records of files, after some time and then the upkeep.
fn stored_after(server: &Server, time: Duration) -> [usize; 2] {
    server.clock.advance(time);
    server.keep_packs();
    [Table::Revisions, Table::Files].map(|table| count(server, table))
}

fn icon(server: &Client) -> Value {
    server.list("/v1/packs/beasts/entries?q=zorblat")[0]["images"]["icon"].clone()
}

fn entries_at(server: &Client, revision: &Value) -> u16 {
    server.get(&format!("/v1/packs/beasts/entries?revision={}", text(revision))).status
}

fn repainted() -> SampleSite {
    SampleSite::new().with("icons/zorblat.png", "repainted")
}

fn delete(server: &Client) {
    server.as_operator().send("DELETE", "/v1/packs/beasts", "").expect(204);
}

#[test]
fn a_deleted_upload_is_hidden_at_once_while_its_games_go_on() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let first = upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
        let (old_icon, game) = (icon(&server), game_on(&server, "clues", "Zorblat"));
        let plain = game_on(&server, "classic", "Wumplo");
        let ada = server.as_person("ada");
        let room = crate::support::TestRoom::new(json!({"pack": "beasts"}), &[&ada]);
        let second = upload(&server, "beasts", repainted().zip("")).expect(200);
        let (new_icon, _) = (icon(&server), server.start(json!({"pack": "beasts"})));
        assert_eq!(
            [entries_at(&server, &first["revision"]), server.follow(&old_icon).status],
            [200; 2]
        );

        delete(&server);
        for replica in [&server, &server.replica()] {
            for (pack, picture) in [(&first, &old_icon), (&second, &new_icon)] {
                assert_eq!(entries_at(replica, &pack["revision"]), 404);
                replica.follow(picture).problem(404, "media_not_found");
            }
        }
        let accept = format!("/v1/challenges/{}/games", text(&game["challenge"]));
        server.send("POST", &accept, "").problem(404, "pack_not_found");
        room.send(&ada, "POST", "/rounds").problem(404, "pack_not_found");
        server
            .on_game("POST", &plain, "/assist", r#"{"want": "guess"}"#)
            .problem(404, "pack_not_found");
        let refused = server.guess(&plain, "Wumpla").problem(422, "unknown_entry");
        assert!(!refused.to_string().contains("Wumplo"), "{refused}");

        // A frontend still needs the pack's attributes and presets to draw the game.
        server.get(&format!("/v1/packs/beasts?revision={}", text(&first["revision"]))).expect(200);
        server.clock.advance(HOUR);
        server.keep_packs();
        let won = server.play(&game, &["Quixnub", "Zorblat"]);
        assert_eq!(server.follow(&won["clues"][1]["url"]).body, "<svg>shape-0</svg>");
        assert_eq!(stored_after(&server, DAY * 30), [0, 0]);
    });
}

#[test]
fn a_date_that_began_on_a_deleted_upload_shows_no_more_of_it() {
    let server = Server::new();
    upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    let today = || server.resign(&server.start(json!({"pack": "beasts", "daily": "today"})));
    let before = today();
    delete(&server);
    let mended = upload(&server, "beasts", repainted().zip("")).expect(201);
    let after = today();
    assert_eq!(after["revision"], mended["revision"]);
    assert_eq!(after["reveal"]["secret"]["text"], before["reveal"]["secret"]["text"]);
}

#[test]
fn an_old_revision_is_served_only_while_it_is_played_and_then_goes() {
    on_every_store(100, |_, store| {
        let server = Server::on(store);
        let unplayed = upload(&server, "beasts", repainted().zip("")).expect(201);
        let unplayed_icon = icon(&server);
        upload(&server, "beasts", SampleSite::new().zip("")).expect(200);
        assert_eq!(
            [entries_at(&server, &unplayed["revision"]), server.follow(&unplayed_icon).status],
            [404; 2]
        );
        assert_eq!(stored_after(&server, HOUR), [1, RECORDS_OF_FILES]);

        let (played_icon, game) = (icon(&server), server.start(json!({"pack": "beasts"})));
        upload(&server, "beasts", repainted().zip("")).expect(200);
        assert_eq!(stored_after(&server, DAY - HOUR), [2, RECORDS_OF_FILES + 2]);
        assert_eq!(
            [entries_at(&server, &game["revision"]), server.follow(&played_icon).status],
            [200; 2]
        );
        server.clock.advance(HOUR * 2);
        assert_eq!(
            [entries_at(&server, &game["revision"]), server.follow(&played_icon).status],
            [404; 2]
        );
        assert_eq!(stored_after(&server, Duration::ZERO), [1, RECORDS_OF_FILES]);
        let ended = server.resign(&game_on(&server, "clues", "Wumplo"));
        assert_eq!(server.follow(&icon(&server)).body, "repainted");
        assert_eq!(server.follow(&ended["clues"][3]["url"]).body.len(), 600_000);
    });
}

#[test]
fn years_with_no_server_delete_nothing_that_is_offered_or_outranked() {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    server.serve_site(&repainted());
    server.clock.advance(DAY * 1000);
    server.sweep();
    System::new().block_on(server.play.upkeep.clear_out_packs()).unwrap();
    assert_eq!(server.follow(&icon(&server)).body, "repainted");
    server.serve(PackSet::default());
    assert_eq!(stored_after(&server, DAY), [1, RECORDS_OF_FILES]);
    assert_eq!(server.follow(&icon(&server)).body, "icon-0");
}

#[test]
fn no_request_does_work_for_each_file() {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    let calls_of = |request: &dyn Fn()| {
        store.fail(2 * (crate::support::CALLS - 1));
        request();
        assert!(!store.heal(), "it made {} store calls or more", crate::support::CALLS);
    };
    let daily = json!({"pack": "countries", "preset": "flag", "daily": "today"});
    calls_of(&|| _ = server.start(daily.clone()));
    let game = server.start(daily.clone());
    let flag = server.follow(&game["clues"][0]["url"]).body;
    assert!(flag.contains("<svg"));
    for year in 2027..2030 {
        let path = format!("/v1/packs/countries/dailies/{year}-06-01");
        calls_of(&|| {
            _ = server.as_operator().send("PUT", &path, r#"{"secret": "Peru"}"#).expect(204)
        });
    }
    // The upkeep stores them, for a later release that has other files.
    server.keep_packs();
    assert_eq!(server.replica().follow(&game["clues"][0]["url"]).body, flag);
}

#[test]
fn an_upload_or_a_clearing_that_fails_at_any_call_loses_nothing_and_leaves_nothing() {
    let small = |mark: &str| {
        let cries = ["zorblat", "quixnub", "wumplo"].map(|name| format!("cries/{name}.mp3"));
        let site = cries.iter().fold(SampleSite::new(), |site, path| site.with(path, path.clone()));
        site.with("icons/zorblat.png", mark).with("shapes/wumplo.svg", mark.repeat(2)).zip("")
    };
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    let mut failures = 0;
    for which in 0..2 * crate::support::CALLS {
        upload(&server, "beasts", small("kept"));
        let whole = stored_after(&server, DAY);
        store.fail(which);
        upload(&server, "beasts", small("new"));
        failures += usize::from(store.heal());
        server.clock.advance(DAY);
        store.fail(which);
        _ = System::new().block_on(server.play.upkeep.clear_out_packs());
        store.heal();
        assert_eq!(stored_after(&server, DAY), whole, "{which}");
        let pictures =
            server.entries("beasts").into_iter().filter(|it| it["images"]["icon"].is_string());
        assert_eq!(
            pictures.filter(|it| server.follow(&it["images"]["icon"]).status == 200).count(),
            3
        );
    }
    assert!(failures > 40, "{failures}");
}

#[test]
fn an_upload_that_fills_redis_gives_the_room_back() {
    let Some(redis) = Redis::start(&["--maxmemory", "4mb"]) else { return };
    let server = Server::on(Arc::new(RedisStore::new(&redis.url(), None).unwrap()));
    let sound = |byte: u8| vec![byte; 2 << 20];
    let large =
        SampleSite::new().with("cries/zorblat.mp3", sound(1)).with("cries/wumplo.mp3", sound(2));
    upload(&server, "beasts", large.zip("")).problem(503, "store_full");
    assert_eq!(count(&server, Table::Files), 0);
    server.start(json!({"pack": "pin"}));
}

#[test]
fn a_backup_under_way_keeps_what_it_has_listed() {
    let server = Server::new();
    upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    assert_eq!(server.as_operator().get("/v1/backup").status, 200);
    upload(&server, "beasts", repainted().zip("")).expect(200);
    assert_eq!([stored_after(&server, HOUR)[0], stored_after(&server, DAY)[0]], [2, 1]);
}

#[test]
fn a_backup_under_way_keeps_an_upload_that_is_deleted() {
    let server = Server::new();
    upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    assert_eq!(server.as_operator().get("/v1/backup").status, 200);
    delete(&server);
    assert_eq!([stored_after(&server, HOUR)[0], stored_after(&server, DAY)[0]], [1, 0]);
}

#[test]
fn a_deletion_is_remembered_until_every_replica_has_looked() {
    let server = Server::new();
    let pack = upload(&server, "beasts", SampleSite::new().zip("")).expect(201);
    delete(&server);
    assert_eq!(stored_after(&server, HOUR / 4)[0], 1);
    assert_eq!(entries_at(&server, &pack["revision"]), 404);
    assert_eq!(stored_after(&server, HOUR)[0], 0);
}

#[test]
fn an_idle_server_leaves_redis_alone() {
    let Some(redis) = Redis::start(&[]) else { return };
    let _server = Process::replica(&redis.url(), &[]);
    // The server has settled once two seconds go by in which only this test sends a command.
    let commands =
        || redis.ask::<redis::InfoDict>("INFO commandstats").get::<String>("cmdstat_get");
    let is_quiet = |_| {
        let before = commands();
        std::thread::sleep(Duration::from_millis(2100));
        before.is_some() && commands() == before
    };
    assert!((0..4).any(is_quiet));
}
