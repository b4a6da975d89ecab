//! Which guesses stay legal after a turn, in hard and strict mode.

use crate::rules::{Item, Mark, Puzzle, Turn};
use crate::solver::blocks::Blocks;

/// Guesses grouped by the hint that each would give one guess, if it were the secret. That hint alone
/// decides whether a mode allows it afterwards, so one guess answers for its group.
///
/// Grouping pays only because every part of that guess needs a list. For a single position,
/// `solver::search::allowed` filters the guesses directly.
pub struct ByHint {
    hinted: Vec<(Mark, u32)>,
}

impl ByHint {
    /// `blocks` are those of `guesses`, where they fit lanes.
    pub fn new(puzzle: &Puzzle, guess: Item, guesses: &[Item], blocks: Option<&Blocks>) -> Self {
        let mut hinted: Vec<(Mark, u32)> = match blocks {
            Some(blocks) => {
                blocks.marks(guess).into_iter().map(|it| Mark(it.into())).zip(0..).collect()
            }
            None => guesses.iter().map(|&other| puzzle.score(guess, other)).zip(0..).collect(),
        };
        hinted.sort_unstable_by_key(|&(mark, _)| mark);
        Self { hinted }
    }

    /// The places in `guesses` of those that are legal after `turn`, in order.
    pub fn legal_after(&self, puzzle: &Puzzle, turn: Turn, guesses: &[Item]) -> Vec<u32> {
        let groups = self.hinted.chunk_by(|one, other| one.0 == other.0);
        let legal =
            groups.filter(|group| puzzle.mode_allows(&[turn], guesses[group[0].1 as usize]));
        let mut places: Vec<u32> = legal.flatten().map(|&(_, place)| place).collect();
        places.sort_unstable();
        places
    }
}
