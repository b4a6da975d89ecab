//! A game that its player's stats will count, or their history will note.

use jiff::civil::Date;
use minicbor::{Decode, Encode};
use uuid::Uuid;

use crate::cbor;
use crate::clock::Moment;

#[derive(Clone, Debug, Encode, Decode)]
pub struct OpenGame {
    #[cbor(n(0), with = "cbor")]
    pub game: Uuid,
    #[n(1)]
    pub pack: String,
    #[n(2)]
    pub preset: String,
    #[cbor(n(3), with = "cbor")]
    pub date: Option<Date>,
    /// Whether it counts as played even if it expires.
    #[n(4)]
    pub counts: bool,
    /// A game is listed before it is stored. If it is not in the store by this time, it never will be.
    #[n(5)]
    pub stored_by: Moment,
    /// How many wins of the present streak were begun after this game. If this game is abandoned, the
    /// streak is cut down to those wins.
    #[n(6)]
    pub later_wins: u32,
    /// A daily that is not ranked. The history notes it if it is finished, and no stats count it.
    #[cbor(n(7), skip_if = "cbor::is_default")]
    pub is_archive: bool,
    /// If the game is won, the win is struck at once, and so reaches no leaderboard.
    #[cbor(n(8), skip_if = "cbor::is_default")]
    pub is_struck: bool,
}

impl OpenGame {
    pub fn is_ranked_daily(&self) -> bool {
        self.date.is_some() && !self.is_archive
    }
}
