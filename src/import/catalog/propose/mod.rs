//! Makes a plan. The flags settle what they name, and rules of thumb settle the other columns.

mod clues;
mod details;
mod flags;
mod hints;
mod naming;
mod order;
mod pick;
mod schedule;
mod translations;
mod weakness;

pub use clues::offer_clues;
pub use order::{names_and_flags, the_rest};
pub use schedule::dates_of_dailies;
