//! One player, pure: who they are, and how their games add up to stats and places.

mod counting;
mod open_game;
mod record;
mod stats;
mod tally;

pub use counting::GameReport;
pub use open_game::OpenGame;
pub use record::{DailyTry, LONGEST_LIFETIME, Leaderboard, Life, Membership, Placing, Player};
pub use stats::{Run, Stats};
pub use tally::Tally;
