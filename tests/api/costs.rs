//! What requests cost the store, counted in its calls.

use std::sync::Arc;

use guessd::internals::{DAY, MemoryStore, Table};
use serde_json::json;

use crate::support::{Flaky, Process, Redis, SECRET_KEY, Server};

fn counted() -> (Server, Arc<Flaky>) {
    let store = Flaky::new(Arc::new(MemoryStore::new(1000)));
    (Server::on(store.clone()), store)
}

fn take_count(calls: &std::sync::Mutex<Vec<Table>>, table: Table) -> usize {
    calls.lock().unwrap().drain(..).filter(|&called| called == table).count()
}

#[test]
fn many_first_games_at_once_upload_their_revision_once() {
    let (server, store) = counted();
    let caller = guessd::internals::Caller::unlimited(Default::default());
    let choice = guessd::internals::Choice { pack: "words".into(), ..Default::default() };
    let games =
        futures_util::future::join_all((0..50).map(|_| server.play.games.create(&caller, &choice)));
    assert!(actix_web::rt::System::new().block_on(games).iter().all(Result::is_ok));
    assert_eq!(take_count(&store.swaps, Table::Revisions), 1);
}

#[test]
fn a_guess_reads_few_games_however_many_its_player_has_open() {
    let (server, store) = counted();
    let ada = server.as_person("ada");
    let games: Vec<_> = (0..60).map(|_| ada.start(json!({"pack": "pin"}))).collect();
    for game in &games {
        ada.play(game, &["00011"]);
        assert_eq!(take_count(&store.reads, Table::Games), 1);
    }
    ada.resign(&games[0]);
    assert_eq!(take_count(&store.reads, Table::Games), 1);

    // The rest run out of time. An end takes in the oldest few, and the stats take in all.
    server.clock.advance(DAY * 2);
    ada.resign(&ada.start(json!({"pack": "pin"})));
    assert_eq!(take_count(&store.reads, Table::Games), 1 + 8);
    assert_eq!(ada.list("/v1/players/me/stats")[0]["played"], 61);
}

#[test]
fn reading_a_finished_game_of_any_origin_writes_nothing() {
    let server = Server::new();
    let ada = server.as_person("ada");
    let room = crate::support::TestRoom::new(json!({"pack": "pin"}), &[&ada]);
    room.start(&server, &ada);
    let challenges = [&*server, &ada].map(|who| who.start_on(json!({"pack": "pin"})));
    let games = [ada.start(json!({"pack": "pin"})), ada.daily_pin(), room.game(&ada)];
    let writes = || {
        let metrics = server.as_operator().get("/metrics").body;
        let counts =
            metrics.lines().filter(|line| line.starts_with("guessd_store_duration_seconds_count"));
        let is_write =
            |line: &&str| ["swap", "set_score", "prolong"].iter().any(|it| line.contains(it));
        std::collections::BTreeSet::from_iter(counts.filter(is_write).map(String::from))
    };
    for game in games.iter().chain(&challenges) {
        ada.resign(game);
        let before = writes();
        assert_eq!(
            [ada.read(game), server.read(game)].map(|it| it["status"] == "resigned"),
            [true; 2]
        );
        assert_eq!((writes(), before.len()), (before.clone(), 3));
    }
}

#[test]
fn a_players_guess_takes_two_trips_to_redis_and_their_first_five() {
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Process::spawn(
        Process::command(&[])
            .envs([("GUESSD_STORE", &*redis.url()), ("GUESSD_SECRET_KEY", SECRET_KEY)]),
    );
    let (ada, mut connection) = (server.as_new_player("Ada"), redis.connect());
    let mut reads = || {
        let stats: redis::InfoDict =
            redis::cmd("INFO").arg("stats").query(&mut connection).unwrap();
        stats.get::<u64>("total_reads_processed").unwrap()
    };
    // The least of many, since the server's own upkeep asks Redis too.
    let mut least = [u64::MAX; 2];
    for _ in 0..10 {
        let game = ada.start(json!({"pack": "pin"}));
        for (least, guess) in least.iter_mut().zip(["00011", "00022"]) {
            let before = reads();
            ada.play(&game, &[guess]);
            *least = (reads() - before - 1).min(*least);
        }
    }
    assert_eq!(least, [5, 2]);
}
