//! Totals over finished games.

use std::collections::BTreeMap;

use super::{Game, Status};

/// On a board, a win's band is its number of guesses, and every other end has this one.
pub const NOT_WON: u8 = u8::MAX;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub played: u64,
    /// Wins by their number of guesses.
    pub distribution: BTreeMap<u8, u64>,
}

impl Tally {
    pub(super) fn from_bands(mut bands: BTreeMap<u8, u64>) -> Self {
        let played = bands.values().sum();
        bands.remove(&NOT_WON);
        Self { played, distribution: bands }
    }

    pub fn won(&self) -> u64 {
        self.distribution.values().sum()
    }
}

pub fn band_of(game: &Game) -> u8 {
    if game.status() == Status::Won { game.turns().len() as u8 } else { NOT_WON }
}
