//! How a strategy fares.

use std::collections::BTreeMap;

use crate::rules::Item;

/// Every game is played to its end, past the limit if need be.
pub struct Rating {
    pub first_guess: Item,
    pub played: Played,
    /// Games by the number of guesses that won them.
    pub distribution: BTreeMap<usize, u64>,
    /// Groups of secrets that no hint tells apart, the largest first.
    pub twins: Vec<Vec<Item>>,
    /// A search has shown that no play from this start does better at its goal.
    pub proven: bool,
}

/// Which games a rating is of.
#[derive(Debug, PartialEq)]
pub enum Played {
    /// One for each secret.
    EverySecret,
    /// Many boards make too many games to play them all.
    Sample,
    /// The adversary's one game, with these guesses.
    Adversary(Vec<Item>),
}

impl Rating {
    pub fn games(&self) -> u64 {
        self.distribution.values().sum()
    }

    pub fn total_guesses(&self) -> u64 {
        self.distribution.iter().map(|(&guesses, games)| guesses as u64 * games).sum()
    }

    pub fn worst_case(&self) -> usize {
        self.distribution.keys().copied().max().unwrap_or(0)
    }

    pub fn solved_within(&self, limit: usize) -> u64 {
        self.distribution.range(..=limit).map(|(_, games)| games).sum()
    }
}
