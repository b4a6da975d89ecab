//! The secrets that are left, narrowed turn by turn.

use super::blocks::Blocks;
use super::secrets::part_sizes;
use crate::rules::{Item, LANES, Puzzle, Turn};

/// So many secrets stay in the CPU's cache through all the turns.
const BATCH: usize = 4096;

pub struct Remaining<'a> {
    puzzle: &'a Puzzle,
    items: Vec<Item>,
    /// The same secrets, where the puzzle has a lane scorer.
    blocks: Option<Blocks<'a>>,
}

impl<'a> Remaining<'a> {
    pub fn new(puzzle: &'a Puzzle, items: Vec<Item>) -> Self {
        let blocks = puzzle.lane_scorer().map(|scorer| Blocks::new(puzzle, scorer, &items));
        Self { puzzle, items, blocks }
    }

    /// In the order that they came in.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Keeps those that would have given `turn` its hint.
    pub fn keep(&mut self, turn: Turn) {
        let Self { puzzle, items, blocks } = self;
        let Some(blocks) = blocks else {
            return items.retain(|&secret| puzzle.score(turn.guess, secret) == turn.mark);
        };
        blocks.keep(turn, items);
        // Laying a secret out costs many scores, so it waits until most lanes are idle.
        if blocks.lanes_in_use() > 8 * items.len() + LANES {
            *self = Self::new(puzzle, std::mem::take(items));
        }
    }

    /// How many secrets `guess` leaves on average. A win leaves 0.
    pub fn expected_after(&self, guess: Item) -> f64 {
        let sizes = match &self.blocks {
            Some(blocks) => blocks.class_sizes(guess),
            None => part_sizes(self.puzzle, guess, &self.items),
        };
        let left: u64 = sizes.into_iter().map(|size| u64::from(size).pow(2)).sum();
        (left - u64::from(self.items.contains(&guess))) as f64 / self.items.len() as f64
    }
}

/// Those of `items` that, as the secret, would have given the hints of `turns`. That rules out
/// every failed guess.
pub fn fitting(
    puzzle: &Puzzle,
    turns: &[Turn],
    mut items: impl Iterator<Item = Item>,
) -> Vec<Item> {
    if turns.is_empty() {
        return items.collect();
    }
    let mut fitting = Vec::new();
    loop {
        let mut batch = Remaining::new(puzzle, items.by_ref().take(BATCH).collect());
        if batch.items.is_empty() {
            return fitting;
        }
        for &turn in turns {
            batch.keep(turn);
            if batch.items.is_empty() {
                break;
            }
        }
        fitting.append(&mut batch.items);
    }
}
