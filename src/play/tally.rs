//! Totals over finished games.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// On a board, a win's band is its number of guesses, and every other end has this one.
pub const NOT_WON: u8 = u8::MAX;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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

    pub(super) fn count(&mut self, band: u8) {
        self.played += 1;
        if band != NOT_WON {
            *self.distribution.entry(band).or_default() += 1;
        }
    }

    pub fn won(&self) -> u64 {
        self.distribution.values().sum()
    }
}
