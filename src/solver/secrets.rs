//! Lists a puzzle's possible secrets, and splits them by a guess.

use std::collections::BTreeMap;

use crate::refusal::{Code, Facts, Refusal};
use crate::rules::{Item, Mark, Puzzle};
use crate::text::PlainNumber;

/// Every secret is listed and scored, so this bounds both memory and time.
const MAX_SECRETS: u128 = 4_000_000;

const ADVICE: &str = "Use a shorter code, or fewer symbols.";

pub fn too_large(detail: String) -> Refusal {
    Refusal::new(Code::TooLargeToSolve, format!("{detail} {ADVICE}"))
}

pub fn is_too_large(puzzle: &Puzzle) -> bool {
    puzzle.secret_count() > MAX_SECRETS
}

/// Refuses rules with more than the solver takes.
pub fn secret_count(puzzle: &Puzzle) -> Result<usize, Refusal> {
    let count = puzzle.secret_count();
    if is_too_large(puzzle) {
        let detail = format!(
            "These rules have {count} secrets, and the solver takes up to {MAX_SECRETS}. {ADVICE}"
        );
        let facts =
            Facts::TooLargeToSolve { secrets: PlainNumber(count as f64), max: MAX_SECRETS as u64 };
        return Err(Refusal::of(facts, detail));
    }
    Ok(count as usize)
}

/// In the pack's order.
pub fn all_secrets(puzzle: &Puzzle) -> Result<impl Iterator<Item = Item>, Refusal> {
    secret_count(puzzle).map(|_| puzzle.secrets())
}

/// The sizes of the parts that `partition` gives.
pub fn part_sizes(puzzle: &Puzzle, guess: Item, secrets: &[Item]) -> Vec<u32> {
    let mut marks: Vec<Mark> = secrets.iter().map(|&secret| puzzle.score(guess, secret)).collect();
    marks.sort_unstable();
    marks.chunk_by(|a, b| a == b).map(|part| part.len() as u32).collect()
}

/// `secrets` by the mark that each would give `guess`. Each part keeps their order.
pub fn partition(puzzle: &Puzzle, guess: Item, secrets: &[Item]) -> BTreeMap<Mark, Vec<Item>> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for &secret in secrets {
        parts.entry(puzzle.score(guess, secret)).or_default().push(secret);
    }
    parts
}
