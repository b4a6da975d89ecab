//! What unit tests share.

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};

use crate::pack::{BuiltinPacks, PackSet};
use crate::rules::{Hint, Item, Pack, Puzzle, Slot, Turn};

pub fn builtin(id: &str) -> &'static Pack {
    static PACKS: LazyLock<PackSet> = LazyLock::new(|| PackSet::builtin(&BuiltinPacks::all()));
    PACKS.get(id).unwrap()
}

/// `settings` are lines of pack.toml, and the words are split by spaces.
pub fn words_pack(settings: &str, answers: &str, guesses: &str) -> Pack {
    let manifest = format!("kind = \"words\"\n{settings}");
    let [answers, guesses] = [answers, guesses].map(|words| words.replace(' ', "\n"));
    Pack::from_files(&[
        ("pack.toml", &manifest),
        ("answers.txt", &answers),
        ("guesses.txt", &guesses),
    ])
    .unwrap()
}

/// `pack`'s default preset, with the `rules` that a request would give.
pub fn puzzle_of(pack: &Pack, rules: serde_json::Value) -> Puzzle {
    pack.puzzle(
        pack.rules(pack.about.default_preset, &serde_json::from_value(rules).unwrap()).unwrap(),
    )
}

pub fn puzzle(id: &str, rules: serde_json::Value) -> Puzzle {
    puzzle_of(builtin(id), rules)
}

pub fn item(puzzle: &Puzzle, text: &str) -> Item {
    puzzle.parse(&text.into()).unwrap()
}

pub fn turn(puzzle: &Puzzle, secret: &str, guess: &str) -> Turn {
    let guess = item(puzzle, guess);
    Turn { guess, mark: puzzle.score(guess, item(puzzle, secret)) }
}

/// A `slots` hint as G (correct), Y (present) and B (absent).
pub fn pattern(puzzle: &Puzzle, secret: &str, guess: &str) -> String {
    let Hint::Slots { slots } = puzzle.hint(turn(puzzle, secret, guess)) else {
        panic!("not slots")
    };
    let letter = |slot: &Slot| match slot {
        Slot::Correct => 'G',
        Slot::Present => 'Y',
        Slot::Absent => 'B',
    };
    slots.iter().map(letter).collect()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// Hex, where `aa*3` is `aaaaaa`, and `'text` is that text after its length.
pub fn bytes(parts: &str) -> Vec<u8> {
    let part = |part: &str| match (part.strip_prefix('\''), part.split_once('*')) {
        (Some(text), _) => [&[text.len() as u8], text.as_bytes()].concat(),
        (_, Some((byte, times))) => hex::decode(byte).unwrap().repeat(times.parse().unwrap()),
        _ => hex::decode(part).unwrap(),
    };
    parts.split_whitespace().flat_map(part).collect()
}
