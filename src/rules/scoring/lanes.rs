//! Scoring 64 guesses at once, in loops that the compiler turns into vector instructions.
//!
//! Most positions have a few secrets left, and thousands of guesses to weigh. A hint comes out as a
//! small number, its class. Two secrets share a class exactly when they share a `Mark`.
//!
//! The scoring functions are `inline(always)` so that they take on the CPU features of their caller.

use std::array::from_fn;

use super::row::{self, Row};
use crate::rules::settings::{Feedback, Rules};

pub const LANES: usize = 64;
pub type Lanes<T> = [T; LANES];

/// Three results for each position must fit a `u16`.
const MAX_SLOTS: usize = 10;
/// A pair of counts must fit a `u8`.
const MAX_COUNTED: usize = 15;

/// One position of a secret: its symbol, and how many copies of that come before it.
pub type Tile = [u8; 2];
/// By symbol, how often each guess of a block has it.
pub type Copies = [Lanes<u8>; 256];

#[derive(Clone)]
pub struct LaneScorer {
    length: usize,
    feedback: Feedback,
    copies_run_out: bool,
}

impl LaneScorer {
    /// `None` where a class is too large for its lane.
    pub fn new(rules: &Rules) -> Option<Self> {
        let (length, feedback) = (rules.row_length(), rules.feedback);
        let longest = if feedback == Feedback::Slots { MAX_SLOTS } else { MAX_COUNTED };
        let copies_run_out = row::copies_run_out(rules);
        (length <= longest).then_some(Self { length, feedback, copies_run_out })
    }

    /// How many columns a block has, and how many tiles a secret.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn tiles(&self, secrets: impl ExactSizeIterator<Item = Row>) -> Vec<Tile> {
        let mut tiles = Vec::with_capacity(secrets.len() * self.length);
        for row in secrets {
            let earlier = |at: usize| row[..at].iter().filter(|&&other| other == row[at]).count();
            tiles.extend((0..row.len()).map(|at| [row[at] as u8, earlier(at) as u8]));
        }
        tiles
    }

    /// Every class that `counts` can give. `None` where the classes come from `slots`.
    pub fn classes_of_counts(&self) -> Option<Vec<u8>> {
        let (length, step) = (self.length as u8, self.step());
        let pairs =
            (0..=length).flat_map(|found| (0..=found).map(move |exact| found * step + exact));
        match self.feedback {
            Feedback::Slots => None,
            Feedback::Counts => Some(pairs.collect()),
            Feedback::Exact | Feedback::Attributes => Some((0..=length).collect()),
        }
    }

    /// Every class that `slots` gives is under this.
    pub fn slot_class_count(&self) -> usize {
        3usize.pow(self.length as u32)
    }

    /// What a symbol that the secret has, in any place, adds to a class.
    fn step(&self) -> u8 {
        if self.feedback == Feedback::Counts { self.length as u8 + 1 } else { 0 }
    }

    #[inline(always)]
    pub fn count_copies(block: &[Lanes<u8>], symbol: u8) -> Lanes<u8> {
        let mut copies = [0u8; LANES];
        for column in block {
            copies = from_fn(|lane| copies[lane].wrapping_add(u8::from(column[lane] == symbol)));
        }
        copies
    }

    /// `copies` is filled in for each symbol of `secret`.
    #[inline(always)]
    pub fn counts(&self, block: &[Lanes<u8>], copies: &Copies, secret: &[Tile]) -> Lanes<u8> {
        let (mut classes, step) = ([0u8; LANES], self.step());
        for (column, &[symbol, earlier]) in block.iter().zip(secret) {
            let copies = &copies[usize::from(symbol)];
            for lane in 0..LANES {
                let found = if copies[lane] > earlier { step } else { 0 };
                classes[lane] = classes[lane]
                    .wrapping_add(found)
                    .wrapping_add(u8::from(column[lane] == symbol));
            }
        }
        classes
    }

    /// `open` is room to work in, as long as `block`.
    #[inline(always)]
    pub fn slots(
        &self,
        block: &[Lanes<u8>],
        secret: &[Tile],
        open: &mut [Lanes<u8>],
    ) -> Lanes<u16> {
        // 1 while a position of the guess has found no match.
        for ((open, column), &[symbol, _]) in open.iter_mut().zip(block).zip(secret) {
            *open = from_fn(|lane| u8::from(column[lane] != symbol));
        }
        let lasts = u8::from(!self.copies_run_out);
        for (own_column, &[symbol, _]) in block.iter().zip(secret) {
            let mut unused: Lanes<u8> =
                from_fn(|lane| u8::from(own_column[lane] != symbol) | lasts);
            for (open, &column) in open.iter_mut().zip(block) {
                let was_open = *open;
                let hit: Lanes<u8> = from_fn(|lane| {
                    was_open[lane] & unused[lane] & u8::from(column[lane] == symbol)
                });
                *open = from_fn(|lane| was_open[lane] ^ hit[lane]);
                unused = from_fn(|lane| (unused[lane] ^ hit[lane]) | lasts);
            }
        }
        let mut classes = [0u16; LANES];
        for ((open, column), &[symbol, _]) in open.iter().zip(block).zip(secret) {
            for lane in 0..LANES {
                let result = (open[lane] ^ 1).wrapping_add(u8::from(column[lane] == symbol));
                classes[lane] = classes[lane].wrapping_mul(3).wrapping_add(result.into());
            }
        }
        classes
    }
}
