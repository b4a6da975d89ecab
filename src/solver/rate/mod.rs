//! Rates a puzzle by playing it with a strategy.

mod against_adversary;
pub(super) mod every_secret;
mod sample;

use super::plan::Plan;
use super::rating::Rating;
use super::strategy::Strategy;
use crate::refusal::Refusal;
use crate::rules::{Item, Puzzle, Rules};

/// How many games `rate` plays.
pub fn games_to_rate(puzzle: &Puzzle) -> u128 {
    match puzzle.rules() {
        Rules { adversary: true, .. } => 1,
        Rules { boards: 2.., .. } => sample::GAMES.into(),
        _ => puzzle.secret_count(),
    }
}

/// Uses every core, and calls `on_won` with the number of games that each step won. Where every
/// secret is played, a rating that would take more work than `budget` is refused.
pub fn rate(
    puzzle: &Puzzle,
    strategy: Strategy,
    first_guess: Option<Item>,
    budget: u64,
    on_won: &(dyn Fn(u64) + Sync),
) -> Result<Rating, Refusal> {
    match puzzle.rules() {
        Rules { adversary: true, .. } => against_adversary::rate(puzzle, strategy, first_guess),
        Rules { boards: 2.., .. } => sample::rate(puzzle, strategy, first_guess, on_won),
        _ => {
            let opening = first_guess.map(|guess| Plan { guess, parts: Vec::new() });
            every_secret::rate(puzzle, strategy, opening.as_ref(), budget, on_won)
        }
    }
}
