//! Version 1, which is released. Postcard has no names, so the order and the type of every field and
//! variant here are frozen. Only the conversions may change.
//!
//! A moment is milliseconds since 1970, and a date is the text `YYYY-MM-DD`.

mod game;
mod pack;
mod player;
mod rules;

pub use game::{Daily, Game, HandleLink, Sealed, Setup, SharedSecret};
pub use pack::Pack;
pub use player::Player;
pub(super) use rules::stored_enum;

pub const VERSION: u8 = 1;
