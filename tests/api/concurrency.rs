use std::sync::Barrier;

use serde_json::{Value, json};

use crate::support::{Answer, Client, Server, Setup, items, on_every_store};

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
