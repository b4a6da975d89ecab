//! What a store keeps: records in tables, and scores on leaderboards.

use strum::VariantArray;

use crate::clock::Moment;

/// The version of all that a store holds: its layout here, and the records that `format` makes.
pub const FORMAT_VERSION: u8 = 3;

pub type Id = [u8; 16];

/// A kind of record. Each has its own ids. Stores keep its number or its name, so neither may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    Meta,
    Revisions,
    Games,
    Challenges,
    Players,
    Owners,
    Dailies,
    Totals,
    Files,
    Uploads,
    Results,
    Rooms,
    Rotations,
    Histories,
}

impl Table {
    /// Whether clients make these at will, so that `--max-records` applies.
    pub fn is_capped(self) -> bool {
        matches!(self, Self::Games | Self::Challenges | Self::Players | Self::Rooms)
    }

    /// Whether its records may be very large. Such a record is read alone, is not cached, and is not
    /// written again only to change its expiry.
    pub(super) fn is_large(self) -> bool {
        matches!(self, Self::Revisions | Self::Files)
    }

    pub fn from_number(number: u8) -> Option<Self> {
        Self::VARIANTS.get(usize::from(number)).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub table: Table,
    pub id: Id,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub bytes: Box<[u8]>,
    /// From this moment on, the record is as good as absent.
    pub expires_at: Moment,
}

/// Whether a full store refuses a new record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    Applies,
    Waived,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Done,
    /// The record was not as expected, and stays as it was.
    Conflict,
    /// The record would be new, and its table is at its cap.
    Full,
}

/// How near a store is to one of its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fullness {
    /// A table's name, or "records" for all of them.
    pub of: &'static str,
    /// The setting that gives `most`.
    pub limited_by: &'static str,
    pub used: u64,
    pub most: u64,
}

impl Fullness {
    /// Of each capped table among `counts`.
    pub(super) fn of_tables(counts: &[(&'static str, u64)], most: u64) -> Vec<Self> {
        let capped = Table::VARIANTS.iter().filter(|it| it.is_capped());
        let counts =
            capped.filter_map(|&table| counts.iter().find(|it| it.0 == <&str>::from(table)));
        counts.map(|&(of, used)| Self { of, limited_by: "--max-records", used, most }).collect()
    }
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    pub used: u64,
    /// How much more it can take of large things, such as files. `None` where it cannot tell.
    pub room: Option<u64>,
}

impl Space {
    /// What is `free` of a `total`, less a reserve for the games.
    pub fn room(free: u64, total: u64) -> u64 {
        free.saturating_sub((total / 10).min(2 << 30))
    }
}

/// Orders a leaderboard. As in golf, fewer points are better; then the lower tiebreak is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub points: u8,
    pub tiebreak: u32,
}

impl Score {
    /// The numbers sort as the scores do, and are exact as an `f64`.
    pub fn to_number(self) -> u64 {
        u64::from(self.points) << 32 | u64::from(self.tiebreak)
    }

    /// Takes the lower 40 bits.
    pub fn from_number(number: u64) -> Self {
        Self { points: (number >> 32) as u8, tiebreak: number as u32 }
    }
}

/// A member's score on a leaderboard. `None` takes them off it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewScore {
    pub leaderboard: Id,
    pub member: Id,
    pub score: Option<Score>,
    /// When the store may drop the whole leaderboard. Every change to one leaderboard must give the
    /// same moment.
    pub expires_at: Moment,
}

/// Where a member stands on a leaderboard.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    /// How many come before them. `None` if they are not on it.
    pub ahead: Option<usize>,
    /// How many are on it.
    pub of: usize,
}
