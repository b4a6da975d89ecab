//! Playing games, and all that follows from one: stats, totals and a room's results.

mod advice;
mod challenges;
mod history;
mod referee;
mod scorekeeper;
mod service;
mod tallies;
mod turnout;

pub use advice::{Assistance, Solved};
pub use challenges::{Challenge, ChallengeResult, Challenges, SentChallenge};
pub use history::History;
pub use referee::Referee;
pub use scorekeeper::{CurrentStats, Scorekeeper};
pub use service::{Games, ShownGame, as_open_game};
pub use tallies::Tallies;
pub use turnout::Turnout;
