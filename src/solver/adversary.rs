//! The opponent that has no secret, and gives each guess the hint that leaves the most secrets.
//!
//! It keeps no state: the secrets that are left follow from the turns. Each function gives `None`
//! where no secret fits the turns.

use std::cmp::Reverse;

use super::remaining::fitting_batches;
use crate::rules::{Item, Mark, Puzzle, Turn};

/// The hint that leaves the most secrets. A tie goes to the hint that gives away least, so a win
/// loses every tie.
pub fn answer(puzzle: &Puzzle, turns: &[Turn], guess: Item) -> Option<Mark> {
    let mut marks = Vec::new();
    for batch in fitting_batches(puzzle, turns, puzzle.secrets()) {
        marks.append(&mut batch.row_marks(guess));
    }
    marks.sort_unstable();
    let parts = marks.chunk_by(u64::eq).map(|part| (Mark(part[0].into()), part.len()));
    parts.min_by_key(|&(mark, size)| (Reverse(size), puzzle.generosity(mark))).map(|(mark, _)| mark)
}

/// The secret that it shows at the end: the first that fits.
pub fn concede(puzzle: &Puzzle, turns: &[Turn]) -> Option<Item> {
    match turns.last() {
        Some(turn) if turn.mark.won() => Some(turn.guess),
        _ => fitting_batches(puzzle, turns, puzzle.secrets())
            .find_map(|it| it.items().first().copied()),
    }
}
