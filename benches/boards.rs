//! What a full leaderboard, and a page of all players, costs on each store: `cargo bench --bench boards`. `-- disk` and the
//! like run one store.
#![allow(clippy::unwrap_used)]

#[allow(dead_code, unused_imports)]
#[path = "../tests/api/support/mod.rs"]
mod support;

use std::time::{Duration, Instant};

use actix_web::rt::System;
use futures_util::{StreamExt, stream};
use support::{Server, Setup, on_every_store};

/// In different weeks, months and years, so that the standings have these sizes too.
const SIZES: [(&str, usize); 2] = [("2026-12-24", 1000), ("2027-01-04", 100_000)];
const ROUNDS: usize = 300;
const MEASURED: [&str; 4] = ["finish", "top 100", "place, day", "place, month"];

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Pages of 50, as the console asks for them, from the middle of the list of all players.
fn time_pages_of_players(server: &Server) -> Vec<Duration> {
    let page = |query: &str| server.as_operator().get(&format!("/v1/players?{query}")).expect(200);
    let (mut cursors, mut query) = (Vec::new(), "limit=250".to_owned());
    while let Some(next) = page(&query)["next_cursor"].as_str() {
        cursors.push(next.to_owned());
        query = format!("limit=250&cursor={next}");
    }
    let middle = format!("limit=50&cursor={}", cursors[cursors.len() / 2]);
    let time = |_| {
        let started = Instant::now();
        assert_eq!(page(&middle)["items"].as_array().unwrap().len(), 50);
        started.elapsed()
    };
    (0..ROUNDS).map(time).collect()
}

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    on_every_store(1_000_000, |name, store| {
        if wanted.as_ref().is_some_and(|wanted| !name.contains(wanted)) {
            return;
        }
        let (server, system) = (Server::set_up(Setup { store, ..Setup::default() }), System::new());
        let mut pages = Vec::new();
        let games = SIZES.map(|(date, size)| {
            server.clock.set(&format!("{date}T12:00Z"));
            server.set_pin(date);
            system.block_on(
                stream::iter(0..size)
                    .for_each_concurrent(256, |n| server.win_pin_directly(format!("{date} {n}"))),
            );
            pages.push(time_pages_of_players(&server));
            let people = (0..ROUNDS).map(|n| server.as_person(&format!("{date} timed {n}")));
            // With a second guess they come last, which is the most to count.
            people
                .map(|person| (person.play(&person.daily_pin(), &["00011"]), person))
                .collect::<Vec<_>>()
        });
        // The sizes take turns, so that a noisy moment falls on both.
        let mut times = MEASURED.map(|_| [Vec::new(), Vec::new()]);
        for (round, size) in (0..ROUNDS).flat_map(|round| [(round, 0), (round, 1)]) {
            let ((game, person), (date, count)) = (&games[size][round], SIZES[size]);
            server.clock.set(&format!("{date}T12:00Z"));
            let (daily, standings) =
                (format!("/v1/packs/pin/dailies/{date}/leaderboard"), "/v1/packs/pin/standings");
            let own_place = |list: &str| {
                assert!(
                    person.get(&format!("{list}/me")).json["entry"]["rank"].as_u64()
                        > Some(count as u64)
                )
            };
            let steps: [&dyn Fn(); 4] = [
                &|| assert_eq!(person.play(game, &["01234"])["status"], "won"),
                &|| assert_eq!(server.list(&daily).len(), 100),
                &|| own_place(&daily),
                &|| own_place(standings),
            ];
            for (step, times) in steps.iter().zip(&mut times) {
                let started = Instant::now();
                step();
                times[size].push(started.elapsed());
            }
        }
        let pages = ("players", pages.try_into().unwrap());
        for (what, [small, large]) in MEASURED.into_iter().zip(times).chain([pages]) {
            let (first, small, large) = (large[0], median(small), median(large));
            let ratio = large.div_duration_f64(small);
            println!(
                "{name:13} {what:14} 1,000: {small:>9.2?}  100,000: {large:>9.2?}  ×{ratio:.2}  the first time: {first:.2?}"
            );
        }
    });
}
