//! Results as the store's leaderboards keep them. A win's points are its guesses.

use std::collections::BTreeMap;

use crate::game::Ending;
use crate::player::{Placing, Tally};
use crate::store::Score;

const NOT_WON: u8 = u8::MAX;

/// For a leaderboard that only counts its members.
pub const BEGUN: Score = Score { points: 0, tiebreak: 0 };

pub fn of_ending(ending: Ending) -> Score {
    Score { points: ending.won_in().unwrap_or(NOT_WON), tiebreak: 0 }
}

pub fn of_placing(placing: Placing) -> Score {
    Score { points: placing.guesses, tiebreak: placing.millis }
}

/// From how many endings have each number of points.
pub fn tally(mut counts: BTreeMap<u8, u64>) -> Tally {
    let played = counts.values().sum();
    counts.remove(&NOT_WON);
    Tally { played, distribution: counts }
}
