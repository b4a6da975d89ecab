//! Totals over finished games.

use std::collections::BTreeMap;

use minicbor::{Decode, Encode};

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Tally {
    #[n(0)]
    pub played: u64,
    /// Wins by their number of guesses.
    #[n(1)]
    pub distribution: BTreeMap<u8, u64>,
}

impl Tally {
    pub fn add(&mut self, other: &Self) {
        self.played += other.played;
        for (&guesses, wins) in &other.distribution {
            *self.distribution.entry(guesses).or_default() += wins;
        }
    }

    pub fn count(&mut self, won_in: Option<u8>) {
        self.played += 1;
        if let Some(guesses) = won_in {
            *self.distribution.entry(guesses).or_default() += 1;
        }
    }

    pub fn won(&self) -> u64 {
        self.distribution.values().sum()
    }
}
