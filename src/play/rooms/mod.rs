//! Rooms as the store has them, and the feeds of those that are watched. Nothing here reads or writes a
//! game: `games::Referee` runs their rounds, and `hosting` has what their members do.

mod feeds;
mod stored;

pub use feeds::{Feeds, Frame, Joined};
pub use stored::{ROOM_CODE_LENGTH, ROOM_LIFETIME, Rooms};
