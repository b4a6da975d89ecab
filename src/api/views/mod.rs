//! Wire types that several resources share.

mod clue;
mod game;
mod guess;
mod history;
mod pack;
mod player;
mod room;
mod site;
mod trial;
mod values;

pub use game::{Game, GameDaily, Spelled, Turn};
pub use guess::{Guess, chosen};
pub use history::FinishedDaily;
pub use pack::{Entry, Pack, Rules};
pub use player::{Player, RankedPlayer, Stats};
pub use room::Room;
pub use site::Site;
pub use trial::Trial;
pub use values::{Binary, Time, Totals};
