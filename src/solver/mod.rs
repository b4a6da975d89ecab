//! Which secrets are left, and what to guess next. Pure, like `rules`: it never sees a secret.

mod advice;
mod rating;
mod search;
mod secrets;
mod split;
mod strategy;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Adviser, Case, TurnAnalysis};
pub use rating::{Rating, rate};
pub use strategy::Strategy;
