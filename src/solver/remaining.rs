//! The secrets that are left, narrowed turn by turn.

use std::cell::OnceCell;

use super::blocks::Blocks;
use super::clue::OpenClue;
use super::secrets::part_sizes;
use crate::rules::{Item, LANES, Puzzle, Turn};

/// So many secrets stay in the CPU's cache through all the turns.
const BATCH: usize = 16_384;
/// So many turns are tried before the secrets that they rule out are dropped.
const TURNS_AT_ONCE: usize = 8;
/// Laying a secret out costs about this many scores.
const WORK_TO_LAY_OUT: usize = 24;

pub struct Remaining<'a> {
    puzzle: &'a Puzzle,
    items: Vec<Item>,
    /// The same secrets, where they fit lanes. They are laid out when first scored.
    blocks: OnceCell<Option<Blocks<'a>>>,
}

impl<'a> Remaining<'a> {
    pub fn new(puzzle: &'a Puzzle, items: Vec<Item>) -> Self {
        Self { puzzle, items, blocks: OnceCell::new() }
    }

    fn blocks(&self) -> Option<&Blocks<'a>> {
        self.blocks.get_or_init(|| Blocks::new(self.puzzle, &self.items)).as_ref()
    }

    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// In the order that they came in.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Keeps those that would have given `turns` their hints.
    pub fn keep(&mut self, turns: &[Turn]) {
        let mut turns_left = turns.len();
        for turns in turns.chunks(TURNS_AT_ONCE) {
            turns_left -= turns.len();
            let Self { puzzle, items, blocks } = self;
            if items.is_empty() {
                return;
            }
            let Some(mut laid_out) = blocks.take().unwrap_or_else(|| Blocks::new(puzzle, items))
            else {
                items.retain(|&it| {
                    turns.iter().all(|turn| puzzle.score(turn.guess, it) == turn.mark)
                });
                continue;
            };
            laid_out.keep(turns, items);
            // The layout is kept unless its dead lanes would waste more than a new layout costs.
            // That assumes about four more scores after the last turn.
            let wasted =
                laid_out.lanes_in_use().saturating_sub(items.len() + LANES) * (turns_left + 4);
            if wasted <= WORK_TO_LAY_OUT * items.len() {
                *blocks = Some(laid_out).into();
            }
        }
    }

    /// Keeps those that would have given `clues`.
    pub fn keep_by_clues<'c>(&mut self, clues: impl IntoIterator<Item = &'c OpenClue>) {
        for clue in clues {
            self.items.retain(|&secret| clue.fits(self.puzzle, secret));
            self.blocks.take();
        }
    }

    /// The `Mark` that each secret would give `guess`. Only for rows, whose marks fit 64 bits.
    pub fn row_marks(&self, guess: Item) -> Vec<u64> {
        match self.blocks() {
            Some(blocks) => blocks.marks(guess),
            None => self.items.iter().map(|&it| self.puzzle.score(guess, it).0 as u64).collect(),
        }
    }

    /// How many secrets `guess` leaves on average or, against the adversary, for sure. A win leaves 0.
    pub fn expected_after(&self, guess: Item) -> f64 {
        let sizes = match self.blocks() {
            Some(blocks) => blocks.part_sizes(guess),
            None => part_sizes(self.puzzle, guess, &self.items),
        };
        if self.puzzle.rules().adversary {
            return sizes.into_iter().max().filter(|_| self.items != [guess]).unwrap_or(0).into();
        }
        let left: u64 = sizes.into_iter().map(|size| u64::from(size).pow(2)).sum();
        (left - u64::from(self.items.contains(&guess))) as f64 / self.items.len() as f64
    }
}

/// The `items` that, as the secret, would have given the hints of `turns`, a batch at a time. A
/// guess that has failed is never among them.
pub fn fitting_batches<'a>(
    puzzle: &'a Puzzle,
    turns: &[Turn],
    mut items: impl Iterator<Item = Item>,
) -> impl Iterator<Item = Remaining<'a>> {
    std::iter::from_fn(move || {
        let mut batch = Vec::with_capacity(BATCH);
        batch.extend(items.by_ref().take(BATCH));
        let mut batch = (!batch.is_empty()).then(|| Remaining::new(puzzle, batch))?;
        batch.keep(turns);
        Some(batch)
    })
}

/// All that `fitting_batches` gives, in one list.
pub fn fitting(puzzle: &Puzzle, turns: &[Turn], items: impl Iterator<Item = Item>) -> Vec<Item> {
    match turns {
        [] => items.collect(),
        _ => fitting_batches(puzzle, turns, items).flat_map(|batch| batch.items).collect(),
    }
}
