//! Which secrets are left, and what to guess next. It is never shown a game's secret and does no I/O.
//! Only the search for perfect play reads a clock, for its deadline.
//!
//! | word | meaning |
//! |---|---|
//! | position | the turns so far, and the secrets that fit them |
//! | part | the secrets of a position that would give one guess the same hint |
//! | class | a hint as a small number, to count parts by |
//! | lane, block | 64 rows are scored at once: each has a lane, and together they are a block |
//! | column | the symbols that a block's rows have in one place |
//! | twins | secrets that no hint tells apart |
//! | work | effort as it is charged to a budget, where 1 is a score in a lane |
//! | floor, ceiling | in `perfect/`: the least that a position can cost, and the cost to beat |

pub mod adversary;
mod advice;
mod blocks;
mod boards;
mod case;
mod clue;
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
pub use clue::OpenClue;
pub use perfect::{Effort, Goal, rate_perfect_play};
pub use rate::{games_to_rate, rate};
pub use rating::{Played, Rating};
pub use secrets::is_too_large;
pub use strategy::Strategy;
