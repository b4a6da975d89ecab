//! Wire types that several resources share.

mod game;
mod guess;
mod pack;
mod values;

pub use game::{Game, GameDaily, Spelled, Turn};
pub use guess::{Guess, chosen};
pub use pack::{Entry, Pack, Rules};
pub use values::{Binary, Time, Totals};
