//! Rooms as the store has them, and those who watch them. `hosting` has what their members do.

mod feeds;
mod stored;
mod watching;

pub use stored::{CODE_LENGTH, LIFETIME, Rooms};
pub use watching::{Watch, Watching};
