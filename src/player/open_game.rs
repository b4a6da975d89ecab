//! A game that its player's stats will count.

use jiff::civil::Date;
use uuid::Uuid;

use crate::clock::Moment;

#[derive(Clone, Debug)]
pub struct OpenGame {
    pub game: Uuid,
    pub pack: String,
    pub preset: String,
    pub date: Option<Date>,
    /// Whether it counts as played even if it expires.
    pub counts: bool,
    /// It is listed before it is stored. If it is not in the store by then, it never will be.
    pub stored_by: Moment,
    /// How many wins of the present streak were begun after it. They outlast its expiry.
    pub later_wins: u32,
}
