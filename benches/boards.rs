//! What a full leaderboard costs on each store: `cargo bench --bench boards`.
#![allow(clippy::unwrap_used)]

#[allow(dead_code, unused_imports)]
#[path = "../tests/api/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use actix_web::rt::System;
use futures_util::{StreamExt, stream};
use guessd::internals::game::Command;
use guessd::internals::{Caller, Choice, Play, When};
use support::{OPERATOR_KEY, Server, Setup, on_every_store};

const SIZES: [(&str, usize); 2] = [("2026-12-24", 1000), ("2026-12-25", 100_000)];
const ROUNDS: usize = 300;

/// Without HTTP, and many at once, so that filling a board takes seconds.
async fn win(play: &Play, person: String) {
    let identity =
        play.credentials.identify(OPERATOR_KEY.as_bytes(), Some(person.as_bytes())).await.unwrap();
    let (caller, pin) = (
        Caller { identity, charge_record: Box::new(|| Ok(())) },
        Choice { pack: "pin".into(), ..Choice::default() },
    );
    let game = play.dailies.play(&caller, &pin, &When::default()).await.unwrap();
    play.games
        .command(identity, &game.view.id.to_string(), Command::Guess(&"01234".into()))
        .await
        .unwrap();
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn main() {
    on_every_store(1_000_000, |name, store| {
        let (server, system) = (Server::set_up(Setup { store, ..Setup::default() }), System::new());
        let games = SIZES.map(|(date, size)| {
            server.clock.set(&format!("{date}T12:00Z"));
            server.set_pin(date);
            system.block_on(
                stream::iter(0..size)
                    .for_each_concurrent(256, |n| win(&server.play, format!("{date} {n}"))),
            );
            let people = (0..ROUNDS).map(|n| server.as_person(&format!("{date} timed {n}")));
            people.map(|person| (person.daily_pin(), person)).collect::<Vec<_>>()
        });
        // The sizes take turns, so that a noisy moment falls on both.
        let mut times = [[(); 2]; 2].map(|pair| pair.map(|()| Vec::new()));
        for (round, size) in (0..ROUNDS).flat_map(|round| [(round, 0), (round, 1)]) {
            let ((game, person), started) = (&games[size][round], Instant::now());
            assert_eq!(person.play(game, &["01234"])["status"], "won");
            let finished = Instant::now();
            assert_eq!(
                server.list(&format!("/v1/packs/pin/dailies/{}/leaderboard", SIZES[size].0)).len(),
                100
            );
            times[0][size].push(finished - started);
            times[1][size].push(finished.elapsed());
        }
        for (what, [small, large]) in
            ["finish", "top 100"].into_iter().zip(times.map(|pair| pair.map(median)))
        {
            println!(
                "{name:6} {what:7}  1,000: {small:>9.2?}  100,000: {large:>9.2?}  ×{:.2}",
                large.div_duration_f64(small)
            );
        }
    });
}
