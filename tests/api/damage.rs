//! A damaged record is refused with its cause. Version 1 has no checksums, so whatever a record
//! holds must be safe to read too.

use std::collections::BTreeSet;

use actix_web::rt::System;
use guessd::internals::game::Command;
use guessd::internals::*;
use redis::Commands;
use serde_json::{Value, json};

use crate::support::{Process, Redis, Server, challenge_key, record_key, text};

/// Sets each byte of a record to each of some values, and gives the causes that `read` refuses with.
fn causes(
    server: &Server,
    key: Key,
    read: impl AsyncFn() -> Option<Box<str>>,
) -> BTreeSet<Box<str>> {
    let (store, now) = (&server.store, server.clock.now());
    System::new().block_on(async {
        let (sound, mut causes) = (store.get(key, now).await.unwrap().unwrap(), BTreeSet::new());
        for at in 0..sound.bytes.len() {
            for byte in [0, 1, 2, 3, 7, 14, 60, 127, 255] {
                let (held, mut damaged) =
                    (store.get(key, now).await.unwrap().unwrap(), sound.clone());
                damaged.bytes[at] = byte;
                store.swap(key, Some(&held.bytes), Some(damaged), now, Cap::Applies).await.unwrap();
                causes.extend(read().await);
            }
        }
        causes
    })
}

const RULES: &str = "a record is damaged: its rules do not fit its pack";
const GUESSES: [(&str, [&str; 2]); 4] = [
    ("pin", ["01234", "56789"]),
    ("colors", ["1234", "4321"]),
    ("words", ["fuzzy", "mamma"]),
    ("champions", ["Zyra", "Zed"]),
];

#[test]
fn no_damage_to_a_game_is_a_panic() {
    let (server, nobody) = (Server::new(), Identity::default());
    for (pack, [first, second]) in GUESSES {
        let game = server.play(&server.start(json!({"pack": pack})), &[first]);
        let id = game["id"].as_str().unwrap();
        let causes = causes(&server, record_key(Table::Games, id), async || {
            _ = server.play.games.command(nobody, id, Command::Guess(&second.into(), None)).await;
            if let Ok(ShownGame { view: game, .. }) =
                server.play.games.command(nobody, id, Command::Resign).await
            {
                game.puzzle.keyboard(&game.first_board().turns);
                game.first_board().turns.iter().for_each(|turn| drop(game.puzzle.show(turn.guess)));
            }
            server
                .play
                .games
                .command(nobody, id, Command::Look)
                .await
                .and_then(|game| game.view.share_text(None))
                .err()?
                .cause
                .clone()
        });
        assert!(causes.contains(RULES), "{causes:?}");
        assert!(causes.contains("a game is damaged: a turn does not fit its rules"), "{causes:?}");
    }
}

#[test]
fn no_damage_to_a_challenge_is_a_panic() {
    let server = Server::new();
    let caller = Caller::unlimited(Identity::default());
    for (pack, _) in GUESSES {
        let challenge = server.post("/v1/challenges", json!({"pack": pack})).expect(201);
        let code = challenge["code"].as_str().unwrap();
        let causes = causes(&server, challenge_key(code), async || {
            server.play.challenges.accept(&caller, code).await.err()?.cause.clone()
        });
        assert!(causes.contains(RULES), "{causes:?}");
    }
}

fn redis_key(table: &str, id: &Value) -> String {
    format!("guessd:{table}:{}", text(id).replace('-', ""))
}

#[test]
fn no_change_of_one_bit_to_a_game_in_redis_is_served() {
    let Some(redis) = Redis::start(&["--appendonly", "no"]) else { return };
    let (server, mut connection) = (Process::replica(&redis.url(), &[]), redis.connect());
    let [game, other] =
        [(); 2].map(|()| server.play(&server.start(json!({"pack": "pin"})), &["00011"]));
    let key = redis_key("games", &game["id"]);
    let sound: Vec<u8> = connection.get(&key).unwrap();
    for bit in 0..8 * sound.len() {
        let mut flipped = sound.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        let () = connection.set(&key, flipped).unwrap();
        server.on_game("GET", &game, "", "").problem(500, "internal");
    }
    let () = connection.set(redis_key("games", &other["id"]), &sound).unwrap();
    server.on_game("GET", &other, "", "").problem(500, "internal");
    let () = connection.set(&key, &sound).unwrap();
    assert_eq!(server.read(&game), game);
}

#[test]
fn a_damaged_record_fails_only_the_requests_for_itself() {
    let Some(redis) = Redis::start(&[]) else { return };
    let mut server = Process::replica(&redis.url(), &[]);
    let cut_short = |key: String| {
        let value: Vec<u8> = redis.connect().get(&key).unwrap();
        let () = redis.connect().set(&key, &value[..value.len() - 3]).unwrap();
    };
    server.set_pin("today");
    let [ada, bob] = ["ada", "bob"].map(|id| server.as_person(id));
    let [won, bobs] = [&ada, &bob].map(|person| person.play(&person.daily_pin(), &["01234"]));
    let damaged = ada.play(&ada.start(json!({"pack": "pin"})), &["00011"]);

    cut_short(redis_key("games", &damaged["id"]));
    let answer = ada.guess(&damaged, "01234");
    let line = server.wait_for_log(answer.header("x-request-id"));
    assert!(
        line.contains("the record in games is damaged")
            && !line.contains(&text(&damaged["id"])[..8])
    );
    answer.problem(500, "internal");
    ada.resign(&ada.start(json!({"pack": "colors"})));
    let listed = ada.list("/v1/players/me/games");
    assert_eq!((listed.len(), &listed[1]["id"]), (2, &won["id"]));
    server.wait_for_log("passed over a damaged record");
    let stats = ada.list("/v1/players/me/stats");
    assert_eq!(
        Vec::from_iter(stats.iter().map(|it| [&it["played"], &it["won"]])),
        [[1, 0], [1, 1]]
    );

    cut_short(redis_key("players", &bobs["player"]));
    bob.get("/v1/players/me").problem(500, "internal");
    let places = server.list("/v1/packs/pin/dailies/today/leaderboard");
    assert_eq!((places.len(), &places[0]["player"]["id"]), (1, &won["player"]));

    redis.ask::<Vec<String>>("KEYS guessd:owners:*").into_iter().for_each(cut_short);
    assert_eq!(server.read(&won)["turns"], won["turns"]);
}
