//! Import and autocomplete at two sizes, with the real binary: `cargo bench --bench import`.
#![allow(clippy::unwrap_used)]

#[allow(dead_code, unused_imports)]
#[path = "../tests/api/support/mod.rs"]
mod support;

use std::fmt::Write;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use support::{Process, import};

const SYLLABLES: [&str; 16] = [
    "ka", "ri", "mo", "zel", "an", "tor", "vi", "lu", "ben", "sha", "é", "dro", "ne", "ix", "po",
    "gar",
];
const QUERIES: [&str; 8] = ["", "a", "r", "ka", "zelan", "dro+ne", "ixpogar", "qqq"];

fn table(rows: usize) -> String {
    let mut random = StdRng::seed_from_u64(1);
    let mut text = "Name;Club;Positions;Born;Height;Value;Caps;Foot\n".to_owned();
    for row in 0..rows {
        let mut word = |length| {
            (0..length).map(|_| *SYLLABLES.choose(&mut random).unwrap()).collect::<String>()
        };
        let (given, family, club, positions) =
            (word(2), word(3), word(2), [word(1), word(1)].join(", "));
        let [day, month, year, height, value, caps] =
            [1..29, 1..13, 1970..2008, 55..99, 1..999, 0..150]
                .map(|range| random.random_range(range));
        let foot = ["Left", "Right", "n/a"][row % 3];
        _ = writeln!(
            text,
            "{given} {family} {row};{club};{positions};{day}/{month}/{year};1,{height} m;€{value}.000;{caps};{foot}"
        );
    }
    text
}

fn median(rounds: usize, mut work: impl FnMut(usize)) -> Duration {
    let time = |round| {
        let started = Instant::now();
        work(round);
        started.elapsed()
    };
    let mut times: Vec<Duration> = (0..rounds).map(time).collect();
    times.sort();
    times[rounds / 2]
}

/// The median import, and the median answer to the slowest query.
fn measure(rows: usize) -> (Duration, Duration) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("table.csv");
    std::fs::write(&file, table(rows)).unwrap();
    let importing =
        median(3, |round| _ = import(&file, &folder.path().join(format!("{round}/big")), &[]));

    let server = Process::with_packs(&folder.path().join("0"));
    assert_eq!(server.get("/v1/packs/big").json["entry_count"], rows);
    let search = |query: &&str| {
        median(101, |_| {
            _ = server.get(&format!("/v1/packs/big/entries?limit=10&q={query}")).expect(200)
        })
    };
    let searching = QUERIES.iter().map(search).max().unwrap();
    println!("{rows:>7} entries: import {importing:.2?}, slowest autocomplete {searching:.2?}");
    (importing, searching)
}

fn main() {
    let (small, large) = (measure(10_000), measure(100_000));
    println!(
        "ten times the entries: import ×{:.1}, autocomplete ×{:.1}",
        large.0.div_duration_f64(small.0),
        large.1.div_duration_f64(small.1)
    );
}
