//! What the server costs under load: `cargo bench --bench load`, or with `-- cpu` and the like for
//! some parts. It needs Linux with two cores, wrk and taskset.
#![allow(clippy::unwrap_used)]

mod backup;
mod day;
mod floor;
mod games;
mod rig;
#[allow(dead_code, unused_imports)]
#[path = "../../tests/api/support/mod.rs"]
mod support;

use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use serde_json::json;

use games::{Kind, begin, begin_as, guesses, new_player};
use rig::Pinned;
use support::Redis;

const ROUNDS: usize = 5;
const GAMES: usize = 12_000;
const MILLION: usize = 1_000_000;

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of each of a round's figures.
fn medians<const N: usize>(rounds: usize, round: impl FnMut(usize) -> [f64; N]) -> [f64; N] {
    let rounds: Vec<_> = (0..rounds).map(round).collect();
    std::array::from_fn(|at| median(rounds.iter().map(|figures| figures[at])))
}

fn play(server: &Pinned, kinds: &[Kind]) -> rig::Load {
    server.send(&guesses(&begin(server, kinds, GAMES), 0..6), 200)
}

fn creations(kinds: &[Kind], count: usize) -> Vec<String> {
    kinds.iter().cycle().take(count).map(|kind| kind.creation("")).collect()
}

fn cpu(kinds: &[Kind]) {
    let server = Pinned::guessd(&[]);
    let report = |what: &str, sample: &str, load: &dyn Fn() -> rig::Load| {
        let bytes = load().reply_bytes;
        let floor = floor::like(&server, sample, bytes);
        let [cost, floor, ratio] = medians(ROUNDS, |_| {
            let (floor, cost) = (floor.hammer(sample), load().cpu_micros);
            [cost, floor, cost / floor]
        });
        println!("{what:20} {cost:5.1} µs, floor {floor:.1} µs for {bytes:.0} bytes, ×{ratio:.2}");
    };
    report("make a game", &kinds[0].creation(""), &|| {
        server.send(&creations(kinds, 5 * GAMES), 201)
    });
    for (name, kinds) in kinds.chunks(1).map(|kind| (kind[0].pack, kind)).chain([("mixed", kinds)])
    {
        let sample = &guesses(&begin(&server, kinds, 1), 0..1)[0];
        report(&format!("guess, {name}"), sample, &|| play(&server, kinds));
    }
}

/// This build's CPU for a guess, beside that of the binary that `OTHER_GUESSD` names.
fn other(kinds: &[Kind]) {
    let Ok(other) = std::env::var("OTHER_GUESSD") else { return };
    let packs = games::folder_of_words();
    let flags = ["--packs", packs.path().to_str().unwrap()];
    let servers = [Pinned::guessd(&flags), Pinned::start(&other, &flags)];
    for (whose, credential) in [("anonymous", String::new as fn() -> _), ("a player's", new_player)]
    {
        for kind in kinds.chunks(1) {
            let [this, other, ratio] = medians(ROUNDS, |_| {
                let [this, other] = servers.each_ref().map(|server| {
                    let games = begin_as(credential, server, kind, GAMES / 3);
                    server.send(&guesses(&games, 0..6), 200).cpu_micros
                });
                [this, other, this / other]
            });
            println!(
                "{:9} {whose:10} {this:5.1} µs, the other {other:.1} µs, ×{ratio:.2}",
                kind[0].pack
            );
        }
    }
}

fn million(kinds: &[Kind]) {
    const SMALL: usize = MILLION / 10;
    let (small, large) = (Pinned::guessd(&[]), Pinned::guessd(&[]));
    let idle = large.resident_bytes("VmRSS");
    let (mut few, mut many) = (begin(&small, kinds, SMALL), begin(&large, kinds, MILLION));
    let [small_cost, large_cost, ratio] = medians(3, |turn| {
        few.shuffle(&mut rand::rng());
        many.shuffle(&mut rand::rng());
        let cost =
            |server: &Pinned, games| server.send(&guesses(games, turn..turn + 1), 200).cpu_micros;
        let (small, large) =
            (cost(&small, &few), median(many.chunks(SMALL).map(|games| cost(&large, games))));
        [small, large, large / small]
    });
    println!(
        "guess, 100,000 live  {small_cost:5.1} µs; a million live {large_cost:.1} µs, ×{ratio:.2}"
    );
    println!(
        "a game of 3 guesses  {:5.0} bytes",
        (large.resident_bytes("VmRSS") - idle) / MILLION as f64
    );
}

fn pauses(kinds: &[Kind]) {
    let [growing, expiring] = medians(3, |_| {
        let server = Pinned::guessd(&["--game-ttl", "60s"]);
        let held = || server.metric("guessd_records", "games");
        let growing = server.send(&creations(kinds, MILLION), 201).max_millis;
        assert_eq!(held(), MILLION, "games expired before the last was made");
        let mut longest = Duration::ZERO;
        while held() > MILLION / 20 {
            for _ in 0..500 {
                let started = Instant::now();
                server.client.start(json!({"pack": "pin"}));
                longest = longest.max(started.elapsed());
                sleep(Duration::from_millis(1));
            }
        }
        [growing, longest.as_secs_f64() * 1e3]
    });
    println!(
        "longest request      {growing:5.1} ms growing to a million, {expiring:.1} ms while they expire"
    );
}

fn idle(_: &[Kind]) {
    let [all, heap, millis] = medians(ROUNDS, |_| {
        let server = Pinned::guessd(&[]);
        sleep(Duration::from_millis(1500));
        let [all, heap] = ["VmRSS", "RssAnon"].map(|field| server.resident_bytes(field) / 1e6);
        [all, heap, server.start_up.as_secs_f64() * 1e3]
    });
    println!(
        "idle                 {all:5.1} MB, {heap:.1} of it not from files; first answer after {millis:.0} ms"
    );
}

fn disk(kinds: &[Kind]) {
    let (memory, disk) = (Pinned::guessd(&[]), Pinned::guessd(&["--store", "games"]));
    let [memory, disk, ratio] = medians(ROUNDS, |_| {
        let [memory, disk] = [&memory, &disk].map(|server| play(server, kinds).per_second);
        [memory, disk, disk / memory]
    });
    println!("guesses a second     {memory:5.0} in memory, {disk:.0} on disk, ×{ratio:.2}");
}

fn redis(_: &[Kind]) {
    let Some(redis) = Redis::start(&[]) else { return };
    let server = Pinned::guessd(&["--store", &redis.url()]);
    let mut connection = redis::Client::open(redis.url()).unwrap().get_connection().unwrap();
    let mut reads = || {
        let stats: redis::InfoDict =
            redis::cmd("INFO").arg("stats").query(&mut connection).unwrap();
        stats.get::<u64>("total_reads_processed").unwrap()
    };
    for (whose, client) in
        [("anonymous", server.client.clone()), ("a player's", server.client.as_new_player("Ada"))]
    {
        let game = client.start(json!({"pack": "pin"}));
        let trips = ["00011", "00022", "00033"].map(|guess| {
            let before = reads();
            client.play(&game, &[guess]);
            reads() - before - 1
        });
        println!("Redis round trips    {trips:?} for the first three guesses, {whose}");
    }
}

fn solver(kinds: &[Kind]) {
    let (server, is_done) = (Pinned::guessd(&[]), AtomicBool::new(false));
    let operator = server.client.as_operator();
    // Each game is a client of its own, and the queue is never empty.
    let keep_busy = || {
        let game = operator.start_on(json!({"pack": "words", "secret": "house"}));
        let game = operator.resign(&operator.play(&game, &["fuzzy", "mamma"]));
        while !is_done.load(Relaxed) {
            operator.on_game("GET", &game, "/analysis", "").expect(200);
        }
    };
    let [alone] = medians(ROUNDS, |_| [play(&server, kinds).p99_millis]);
    let [beside] = scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(keep_busy)));
        let p99 = medians(ROUNDS, |_| [play(&server, kinds).p99_millis]);
        is_done.store(true, Relaxed);
        p99
    });
    println!(
        "a guess's p99        {alone:5.1} ms alone, {beside:.1} ms while the solver is saturated"
    );
}

fn main() -> std::io::Result<()> {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if let [part, reply] = &asked[..]
        && part == "floor"
    {
        return floor::serve(reply);
    }
    // wrk and Redis inherit this core.
    let pin = Command::new("taskset")
        .args(["-pc", "1", &std::process::id().to_string()])
        .stdout(Stdio::null())
        .status()?;
    assert!(pin.success(), "this needs two cores");
    type Part = (&'static str, fn(&[Kind]));
    let parts: [Part; 10] = [
        ("idle", idle),
        ("cpu", cpu),
        ("other", other),
        ("disk", disk),
        ("redis", redis),
        ("day", day::measure),
        ("solver", solver),
        ("million", million),
        ("pauses", pauses),
        ("backup", backup::measure),
    ];
    let kinds = games::kinds();
    parts
        .iter()
        .filter(|(name, _)| asked.is_empty() || asked.iter().any(|part| part == name))
        .for_each(|(_, run)| run(&kinds));
    Ok(())
}
