//! Which secrets are left, and what to guess next. Pure, like `rules`: it never sees a secret.

mod advice;
mod blocks;
mod case;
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
pub use rating::{Rating, rate};
pub use secrets::is_too_large;
pub use strategy::Strategy;
