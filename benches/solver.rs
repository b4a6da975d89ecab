//! The solver beside a plain one, and the slowest advice: `cargo bench --bench solver`.
#![allow(clippy::unwrap_used)]

use std::time::{Duration, Instant};

use guessd::internals::{
    Adviser, BuiltinPacks, Case, PackSet, Puzzle, Strategy, Symmetry, Turn, rate,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const GAMES: usize = 30;

/// Five positions, and how often each of eight colours is among them.
type Code = ([u8; 5], [u8; 8]);

fn code(number: u32) -> Code {
    let row: [u8; 5] = std::array::from_fn(|at| (number >> (12 - 3 * at) & 7) as u8);
    (
        row,
        std::array::from_fn(|colour| {
            row.iter().filter(|&&peg| usize::from(peg) == colour).count() as u8
        }),
    )
}

fn score(guess: &Code, secret: &Code) -> usize {
    let exact = guess.0.iter().zip(secret.0).filter(|&(&a, b)| a == b).count();
    exact * 6 + guess.1.iter().zip(secret.1).map(|(&a, b)| usize::from(a.min(b))).sum::<usize>()
}

/// One score at a time, and no symmetry. It too stops at a perfect split.
fn plain_total(all: &[Code], secrets: &[Code], strategy: Strategy) -> u64 {
    let mut best = (u32::MAX, &secrets[0]);
    for guess in secrets.iter().chain(all) {
        let mut sizes = [0u32; 36];
        secrets.iter().for_each(|secret| sizes[score(guess, secret)] += 1);
        let others = sizes.iter().map(|size| size.saturating_sub(1));
        let cost = if strategy == Strategy::Minimax { others.max().unwrap() } else { others.sum() };
        best = if cost < best.0 { (cost, guess) } else { best };
        if cost == 0 {
            break;
        }
    }
    let mut parts = vec![Vec::new(); 36];
    secrets.iter().for_each(|secret| parts[score(best.1, secret)].push(*secret));
    let unsolved = parts[..35].iter().filter(|part| !part.is_empty());
    secrets.len() as u64 + unsolved.map(|part| plain_total(all, part, strategy)).sum::<u64>()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

/// Random guesses leave the most to solve. With a new adviser each time, no opening is cached.
fn slowest_help(puzzle: &Puzzle, is_chosen: bool) -> [Duration; 2] {
    let (mut random, mut slowest) = (StdRng::seed_from_u64(2026), [Duration::ZERO; 2]);
    let guesses = puzzle.guesses(&Symmetry::default(), usize::MAX);
    for game in 0..GAMES {
        let secret = puzzle.nth_secret(random.random_range(0..puzzle.secret_count()));
        let mut case =
            Case { puzzle: puzzle.clone(), revision: [0; 8], is_chosen, turns: Vec::new() };
        while case.turns.len() < usize::from(puzzle.rules().max_guesses)
            && case.turns.last().is_none_or(|turn| !turn.mark.won())
        {
            if case.turns.len() < 6 {
                slowest[0] =
                    slowest[0].max(timed(|| Adviser::default().advise(&case, true).unwrap()).1);
            }
            // The first game goes down the list, which tells least of all.
            let guess = guesses
                [if game == 0 { case.turns.len() } else { random.random_range(0..guesses.len()) }];
            case.turns.push(Turn { guess, mark: puzzle.score(guess, secret) });
        }
        slowest[1] = slowest[1].max(timed(|| Adviser::default().analyse(&case).unwrap()).1);
    }
    slowest
}

fn main() {
    // On one thread, the time that passes is the CPU time at most.
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let shelf = PackSet::builtin(&BuiltinPacks::all()).unwrap();
    for pack in shelf.packs() {
        for preset in &pack.about.presets {
            let puzzle = pack.puzzle(preset.rules.clone());
            for is_chosen in [false, true]
                .into_iter()
                .filter(|&is_chosen| !is_chosen || puzzle.choosable().is_some())
            {
                let name = format!(
                    "{} {}{}",
                    pack.about.id,
                    preset.id,
                    if is_chosen { ", chosen" } else { "" }
                );
                let [advice, analysis] = slowest_help(&puzzle, is_chosen);
                println!("{name:24} slowest advice {advice:>9.1?}  analysis {analysis:>9.1?}");
            }
        }
    }

    let (colors, rules) =
        (shelf.get("colors").unwrap(), r#"{"length": 5, "symbol_count": 8, "repeats": "any"}"#);
    let puzzle = colors.puzzle(colors.rules(0, &serde_json::from_str(rules).unwrap()).unwrap());
    let all: Vec<Code> = (0..32_768).map(code).collect();
    for strategy in [Strategy::Minimax, Strategy::MostParts] {
        let (total, fast) =
            timed(|| rate(&puzzle, strategy, None, u64::MAX, &|_| {}).unwrap().total_guesses());
        let (plain_total, plain) = timed(|| plain_total(&all, &all, strategy));
        assert_eq!(total, plain_total);
        println!(
            "5 × 8 {strategy:?}: {total} guesses in {fast:.2?}; plain {plain:.2?}, ×{:.0}",
            plain.div_duration_f64(fast)
        );
    }
}
