//! Which secrets are left, and what to guess next. Pure, like `rules`: it never sees a secret.

pub mod adversary;
mod advice;
mod blocks;
mod boards;
mod case;
mod perfect;
mod plan;
mod rate;
mod rating;
mod remaining;
mod search;
mod secrets;
mod split;
mod strategy;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Adviser, TurnAnalysis};
pub use case::{Case, Question};
pub use perfect::{Effort, Goal, rate_perfect_play};
pub use rate::{games_to_rate, rate};
pub use rating::{Played, Rating};
pub use secrets::is_too_large;
pub use strategy::Strategy;
