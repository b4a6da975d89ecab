use std::sync::{Arc, Barrier};

use guessd::internals::{MemoryStore, Table};
use serde_json::{Value, json};

use crate::support::{Answer, Client, Flaky, Server, Setup, items, on_every_store, text};

/// Sends each guess on a connection of its own, all released together.
fn at_once(server: &Client, game: &Value, guesses: &[String]) -> Vec<Answer> {
    let barrier = Barrier::new(guesses.len());
    std::thread::scope(|scope| {
        let send = |guess: &String| {
            let client = Client::new(server.address.clone());
            client.read(game);
            barrier.wait();
            client.guess(game, guess)
        };
        let threads: Vec<_> =
            guesses.iter().map(|guess| scope.spawn(move || send(guess))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn fifty_different_guesses_at_once_make_six_turns() {
    on_every_store(10, |_, store| {
        let server = Server::set_up(Setup { store, ..Setup::default() });
        let game = server.start(json!({"pack": "pin"}));
        // Each repeats a digit, so none can win.
        let answers =
            at_once(&server, &game, &(10..60).map(|n| format!("000{n}")).collect::<Vec<_>>());
        let (taken, refused): (Vec<_>, Vec<_>) =
            answers.into_iter().partition(|answer| answer.status == 200);
        let mut turns: Vec<Value> =
            taken.into_iter().map(|mut answer| answer.json["turn"].take()).collect();
        turns.sort_by_key(|turn| turn["number"].as_u64());
        assert_eq!((turns.len(), items(&server.read(&game)["turns"])), (6, &turns[..]));
        for answer in refused {
            answer.problem(409, "game_over");
        }
    });
}

#[test]
fn one_guess_sent_fifty_times_at_once_makes_one_turn() {
    let server = Server::new();
    let game = server.start(json!({"pack": "pin"}));
    let answers = at_once(&server, &game, &vec!["00011".to_owned(); 50]);
    assert!(answers.iter().all(|answer| answer.json["turn"]["number"] == 1));
    assert_eq!(answers.iter().filter(|answer| answer.json["duplicate"] == false).count(), 1);
    assert_eq!(server.read(&game)["guesses_left"], 5);
}

/// A server whose daily PIN is 01234, and the moment when that is final.
fn with_daily() -> (Server, Arc<Flaky>, Value) {
    let store = Flaky::new(Arc::new(MemoryStore::new(100)));
    let server = Server::on(store.clone());
    server.set_pin("today");
    let final_at = server.get("/v1/packs/pin/dailies/today").expect(200)["final_at"].take();
    (server, store, final_at)
}

#[test]
fn a_players_slow_guess_is_answered_by_the_game_as_it_is_by_then() {
    let (server, store, final_at) = with_daily();
    let ada = server.as_person("ada");
    let game = ada.daily_pin();

    let second = || ada.on_game("POST", &game, "/guesses", r#"{"guess": "00022", "turn": 2}"#);
    let answer = store.stalled(Table::Games, second, || _ = ada.play(&game, &["00011"]));
    assert_eq!(answer.expect(200)["turn"]["number"], 2);

    let win = || {
        ada.play(&game, &["01234"]);
        server.clock.set(text(&final_at));
    };
    let retry = store.stalled(Table::Games, || ada.guess(&game, "01234"), win).expect(200);
    assert_eq!(json!([retry["duplicate"], retry["game"]["status"]]), json!([true, "won"]));
}

#[test]
fn a_request_that_stalls_past_a_dailys_end_does_not_count_a_win_as_abandoned() {
    let (server, store, final_at) = with_daily();
    let ada = server.as_person("ada");
    let begin = || ada.post("/v1/games", json!({"pack": "pin", "daily": "today"}));
    let game = json!({"id": uuid::Uuid::from_bytes(store.cut_short(Table::Games, begin).id)});
    let win = || {
        store.cut_short(Table::Games, || ada.guess(&game, "01234"));
        server.clock.set(text(&final_at));
    };
    let stranger = Client::new(server.address.clone());
    store.stalled(Table::Owners, || stranger.on_game("GET", &game, "", ""), win).expect(200);
    assert_eq!(ada.list("/v1/players/me/stats")[0]["won"], 1);
}
