//! The opponent that has no secret, and gives each guess the hint that leaves the most.
//!
//! It keeps nothing: the secrets that are left follow from the turns. Each function gives `None`
//! where no secret fits those.

use std::collections::BTreeMap;

use super::remaining::fitting_batches;
use crate::rules::{Hint, Item, Mark, Puzzle, Slot, Turn};

/// Of hints that leave as many, it gives the stingiest. A win has the most correct, and so loses
/// every tie.
pub fn answer(puzzle: &Puzzle, turns: &[Turn], guess: Item) -> Option<Mark> {
    let mut sizes = BTreeMap::<Mark, u32>::new();
    for batch in fitting_batches(puzzle, turns, puzzle.secrets()) {
        for (mark, size) in batch.parts(guess) {
            *sizes.entry(mark).or_default() += size;
        }
    }
    let most = sizes.values().copied().max()?;
    let tied = sizes.into_iter().filter(|&(_, size)| size == most).map(|(mark, _)| mark);
    tied.min_by_key(|&mark| Generosity::of(puzzle.hint(Turn { guess, mark })))
}

/// The secret that it shows at the end: the first that fits.
pub fn concede(puzzle: &Puzzle, turns: &[Turn]) -> Option<Item> {
    match turns.last() {
        Some(turn) if turn.mark.won() => Some(turn.guess),
        _ => fitting_batches(puzzle, turns, puzzle.secrets())
            .find_map(|it| it.items().first().copied()),
    }
}

/// Compared in the order of its fields.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Generosity {
    correct: usize,
    present: usize,
    slots: Vec<Slot>,
}

impl Generosity {
    fn of(hint: Hint) -> Self {
        match hint {
            Hint::Slots { slots } => {
                let count = |wanted| slots.iter().filter(|&&slot| slot == wanted).count();
                let (correct, present) = (count(Slot::Correct), count(Slot::Present));
                Self { correct, present, slots: slots.to_vec() }
            }
            Hint::Counts { exact, misplaced, .. } => {
                Self { correct: exact.into(), present: misplaced.into(), slots: Vec::new() }
            }
            Hint::Exact { exact } => Self { correct: exact.into(), ..Self::default() },
            Hint::Attributes { .. } => Self::default(),
        }
    }
}
