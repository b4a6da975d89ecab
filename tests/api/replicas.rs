//! Real processes on one Redis.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use guessd::internals::RedisStore;
use serde_json::{Value, json};

use crate::command::fails_with_one_line;
use crate::own_packs::write_pack;
use crate::support::{
    Answer, Client, Process, Redis, SECRET_KEY, Server, checked_secret, items, text,
};

pub const PIN_ONLY: [&str; 2] = ["--builtin-packs", "pin"];

/// Sends again after a 503, as the API says to.
pub fn insist(send: impl Fn() -> Answer) -> Answer {
    let attempt = |_| {
        Some(send()).filter(|answer| answer.status != 503).or_else(|| {
            std::thread::sleep(Duration::from_millis(20));
            None
        })
    };
    (0..1000).find_map(attempt).expect("service did not resume")
}

/// Sends every guess for every game to both replicas at once, while `meanwhile` runs.
pub fn race(
    replicas: [&Client; 2],
    games: &[Value],
    guesses: &[String],
    meanwhile: impl FnOnce(std::sync::mpsc::Receiver<()>),
) {
    let (progress, answered) = std::sync::mpsc::channel();
    let answers: Vec<Vec<Answer>> = std::thread::scope(|scope| {
        let senders = guesses.iter().flat_map(|guess| {
            replicas.map(|replica| (Client::new(replica.address.clone()), guess, progress.clone()))
        });
        let play = |(client, guess, progress): (Client, &String, std::sync::mpsc::Sender<()>)| {
            games
                .iter()
                .map(|game| insist(|| client.guess(game, guess)))
                .inspect(|_| _ = progress.send(()))
                .collect()
        };
        let threads: Vec<_> = senders.map(|sender| scope.spawn(move || play(sender))).collect();
        // Or `meanwhile` would wait for ever on threads that have failed.
        drop(progress);
        meanwhile(answered);
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    for (at, game) in games.iter().enumerate() {
        let end = insist(|| replicas[at % 2].on_game("GET", game, "", "")).expect(200);
        let stored: BTreeSet<String> = items(&end["turns"]).iter().map(Value::to_string).collect();
        let taken = answers
            .iter()
            .map(|answers| &answers[at])
            .filter(|answer| answer.json["code"] != "game_over");
        assert_eq!(
            taken.map(|answer| answer.json["turn"].to_string()).collect::<BTreeSet<_>>(),
            stored
        );
        let distinct: BTreeSet<&str> =
            items(&end["turns"]).iter().map(|turn| text(&turn["guess"]["text"])).collect();
        assert_eq!((stored.len(), distinct.len(), text(&end["status"])), (6, 6, "lost"));
        checked_secret(&end);
    }
}

#[test]
fn two_replicas_lose_and_double_no_turn_even_while_redis_restarts() {
    let Some(mut redis) = Redis::start(&[]) else { return };
    let [one, other] = [(); 2].map(|()| Process::replica(&redis.url(), &PIN_ONLY));
    let guesses: Vec<String> = (10..18).map(|n| format!("000{n}")).collect();
    for restarts in [0, 3] {
        let games: Vec<Value> = (0..30)
            .map(|_| insist(|| one.post("/v1/games", json!({"pack": "pin"}))).expect(201))
            .collect();
        race([&one, &other], &games, &guesses, |answered| {
            for _ in 0..restarts {
                assert_eq!(answered.iter().take(80).count(), 80);
                redis.kill();
                redis.revive();
            }
        });
    }
}

#[test]
fn a_replica_with_an_edited_pack_plays_each_game_on_its_own_revision() {
    let Some(redis) = Redis::start(&[]) else { return };
    let guesses: Vec<String> = (0..8).map(|n| format!("Pet {n}")).collect();
    let replicas = [("", 1), ("Newcomer,7\n", 10)].map(|(first, scale)| {
        let packs = tempfile::tempdir().unwrap();
        let pets: String = (0..8).map(|n| format!("Pet {n},{}\n", n * scale)).collect();
        write_pack(&packs.path().join("pets"), &format!("{first}{pets}Secret,3\n"));
        Process::replica(
            &redis.url(),
            &["--builtin-packs", "none", "--packs", packs.path().to_str().unwrap()],
        )
    });
    let new = json!({"pack": "pets", "secret": "Secret", "rules": {"max_guesses": 6}});
    let games: Vec<Value> = (0..10).map(|at| replicas[at % 2].start_on(new.clone())).collect();
    race([&replicas[0], &replicas[1]], &games, &guesses, drop);
    for (game, scale) in games.iter().zip([1, 10].into_iter().cycle()) {
        for turn in items(&replicas[0].read(game)["turns"]) {
            let legs = text(&turn["guess"]["text"])[4..].parse::<u32>().unwrap() * scale;
            let hint = &turn["hint"]["attributes"][0];
            assert_eq!((&hint["value"], hint["direction"] == "higher"), (&json!(legs), legs < 3));
        }
    }
}

#[test]
fn an_outage_is_a_503_and_service_resumes_by_itself() {
    let Some(mut redis) = Redis::start(&[]) else { return };
    let server = Process::replica(&redis.url(), &PIN_ONLY);
    let game = server.start(json!({"pack": "pin"}));
    let assert_down = || {
        server.guess(&game, "00011").problem(503, "store_unavailable");
        server.get("/readyz").problem(503, "store_unavailable");
        server.get("/healthz").expect(200);
    };
    redis.signal("STOP");
    assert_down();
    redis.kill();
    assert_down();
    redis.revive();
    assert_eq!(server.play(&game, &["00011"])["guesses_left"], 5);
    assert!(
        server
            .as_operator()
            .get("/metrics")
            .body
            .contains("guessd_store_errors_total{operation=\"check_ready\"} 2")
    );
}

#[test]
fn at_maxmemory_new_games_are_refused_and_games_in_play_go_on() {
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Process::replica(&redis.url(), &PIN_ONLY);
    let game = server.start_on(json!({"pack": "pin", "secret": "01234"}));
    redis::cmd("CONFIG").arg(&["SET", "maxmemory", "1"]).exec(&mut redis.connect()).unwrap();
    server.post("/v1/games", json!({"pack": "pin"})).problem(503, "store_full");
    assert_eq!(server.play(&game, &["00011", "01234"])["status"], "won");
}

#[test]
fn at_maxmemory_the_first_win_of_a_daily_or_a_challenge_is_counted() {
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Server::on(Arc::new(RedisStore::new(&redis.url(), None).unwrap()));
    server.set_pin("today");
    let ada = server.as_new_player("Ada");
    let on_challenge = ada.start_on(json!({"pack": "pin", "secret": "01234"}));
    let (ranked, anonymous) = (ada.daily_pin(), server.daily_pin());
    redis.ask::<()>("CONFIG SET maxmemory 1");
    for (who, game) in [(&ada, &on_challenge), (&ada, &ranked), (&server, &anonymous)] {
        who.play(game, &["01234"]);
    }

    let daily = server.get("/v1/packs/pin/dailies/today").expect(200);
    assert_eq!([&daily["won"], &daily["everyone"]["won"]], [1, 2]);
    let challenge = format!("/v1/challenges/{}", text(&on_challenge["challenge"]));
    assert_eq!(server.list(&format!("{challenge}/results"))[0]["player"]["name"], "Ada");
    server.post("/v1/games", json!({"pack": "pin"})).problem(503, "store_full");
}

#[test]
fn a_password_is_used_and_never_shown_and_eviction_is_warned_of() {
    let Some(redis) =
        Redis::start(&["--requirepass", "hunter2", "--maxmemory-policy", "allkeys-lru"])
    else {
        return;
    };
    let url = |password: &str| redis.url().replace("//", &format!("//:{password}@"));
    let server = Process::replica(&url("hunter2"), &PIN_ONLY);
    server.start(json!({"pack": "pin"}));
    server.signal("TERM");
    let (_, log) = server.wait();
    assert!(log.contains("may evict") && !log.contains("hunter2"), "{log}");

    let start = |url: String, key: &str| {
        let mut command = Process::command(&PIN_ONLY);
        command.envs([
            ("GUESSD_STORE", &*url),
            ("GUESSD_SECRET_KEY", key),
            ("GUESSD_LOG", "error"),
        ]);
        command
    };
    fails_with_one_line(
        &mut start(url("wrong"), SECRET_KEY),
        &format!("{}: Redis: \"WRONGPASS", redis.url()),
    );
    fails_with_one_line(&mut start(url("hunter2"), &"x".repeat(32)), "another secret key");
}
