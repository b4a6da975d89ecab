//! An import's memory, import and autocomplete at two sizes, and unknown names in the largest
//! catalogs, with the real binary: `cargo bench --bench import`, or with `-- memory` for that alone.
#![allow(clippy::unwrap_used)]

mod memory;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/api/support/mod.rs"]
mod support;

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;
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

/// How much longer the slowest of `unknown` takes to refuse than one of `names` takes to accept,
/// and how that compares with the edit distance to every name.
fn measure_unknown(title: &str, names: &[String], unknown: &[String]) {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("big");
    let manifest = "kind = \"catalog\"\n[[attributes]]\nkey = \"a\"\ntype = \"text\"";
    std::fs::create_dir(&pack).unwrap();
    std::fs::write(pack.join("pack.toml"), manifest).unwrap();
    std::fs::write(pack.join("entries.csv"), format!("name,a\n{},x", names.join(",x\n"))).unwrap();

    let server = Process::with_packs(folder.path());
    let game = server.start(json!({"pack": "big"}));
    let guess = |name: &String| {
        server.on_game("POST", &game, "/guesses", &json!({"guess": name}).to_string())
    };
    let refuse = |name| median(21, |_| _ = guess(name).problem(422, "unknown_entry"));
    let slowest = unknown.iter().map(refuse).max().unwrap();
    let known = median(21, |_| assert!(guess(&names[0]).status < 300));
    let plain = median(1, |_| {
        black_box(names.iter().map(|name| strsim::osa_distance(&unknown[0], name)).min());
    });
    println!(
        "{title}: slowest unknown name {slowest:.2?}, ×{:.0} a known one; plain ×{:.0}",
        slowest.div_duration_f64(known),
        plain.div_duration_f64(slowest)
    );
}

fn unknown_names() {
    let rows = table(250_000);
    let names = rows.lines().skip(1).map(|row| row.split(';').next().unwrap().to_owned());
    let (names, long): (Vec<String>, _) = (names.collect(), "ﷺ".repeat(5000));
    let unknown = [format!("{}x", names[123_456]), "kax".into(), "a".repeat(16_000), long.clone()];
    measure_unknown("250,000 names", &names, &unknown);

    // No filter tells these apart, and they differ at both ends.
    let middle = "ab".repeat(90);
    let names: Vec<String> =
        (0..250_000).map(|n| format!("{:09b}{middle}{:09b}", n / 512, n % 512)).collect();
    let unknown = [format!("010101010{middle}01010101x"), "ba".repeat(99), "aab".into(), long];
    measure_unknown("250,000 long names, all alike", &names, &unknown);
}

fn main() {
    memory::measure();
    if std::env::args().any(|argument| argument == "memory") {
        return;
    }
    unknown_names();
    let (small, large) = (measure(10_000), measure(100_000));
    println!(
        "ten times the entries: import ×{:.1}, autocomplete ×{:.1}",
        large.0.div_duration_f64(small.0),
        large.1.div_duration_f64(small.1)
    );
}
