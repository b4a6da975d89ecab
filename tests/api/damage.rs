//! A damaged record is refused with its cause. These cases are what `.fuzz/run` found, and all their kin.

use std::collections::BTreeSet;

use actix_web::rt::System;
use guessd::internals::game::Command;
use guessd::internals::*;
use serde_json::json;

use crate::support::{Server, challenge_key, record_key};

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
                store.swap(key, Some(&held.bytes), Some(damaged), now).await.unwrap();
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
            _ = server.play.games.command(nobody, id, Command::Guess(&second.into())).await;
            if let Ok(Shown { view: game, .. }) =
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
                .and_then(|game| game.view.share_text())
                .err()?
                .cause
        });
        assert!(causes.contains(RULES), "{causes:?}");
        assert!(causes.contains("a game is damaged: a turn does not fit its rules"), "{causes:?}");
    }
}

#[test]
fn no_damage_to_a_challenge_is_a_panic() {
    let server = Server::new();
    let caller = Caller { identity: Identity::default(), charge_record: Box::new(|| Ok(())) };
    for (pack, _) in GUESSES {
        let challenge = server.post("/v1/challenges", json!({"pack": pack})).expect(201);
        let code = challenge["code"].as_str().unwrap();
        let causes = causes(&server, challenge_key(code), async || {
            server.play.challenges.accept(&caller, code).await.err()?.cause
        });
        assert!(causes.contains(RULES), "{causes:?}");
    }
}
