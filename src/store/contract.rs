//! What every store does, and the values that it takes.

use std::collections::BTreeMap;

use async_trait::async_trait;

use crate::clock::Moment;

/// The version of all that a store holds: its layout here, and the records that `format` makes.
pub const FORMAT_VERSION: u8 = 1;

pub type Id = [u8; 16];

/// A kind of record. Each has its own ids. Stores keep its number or its name, so neither may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    Meta,
    Revisions,
    Games,
    Challenges,
    Players,
    Owners,
    Dailies,
}

impl Table {
    /// Whether clients make these at will, so that `--max-records` applies.
    pub fn is_capped(self) -> bool {
        matches!(self, Self::Games | Self::Challenges | Self::Players)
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

impl Record {
    /// As the disk and Redis keep it: the expiry in eight bytes, then the rest.
    pub(super) fn to_value(&self) -> Vec<u8> {
        [&self.expires_at.0.to_be_bytes(), &*self.bytes].concat()
    }

    pub(super) fn from_value(value: &[u8]) -> Stored<Self> {
        let (expiry, bytes) = value.split_first_chunk().ok_or_else(Unavailable::damaged)?;
        Ok(Self { bytes: bytes.into(), expires_at: Moment(i64::from_be_bytes(*expiry)) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Done,
    /// The record was not as expected, and stays as it was.
    Conflict,
    /// The record would be new, and its table is at its cap.
    Full,
}

/// Orders a leaderboard. As in golf, fewer points are better; then the lower tiebreak is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub points: u8,
    pub tiebreak: u32,
}

/// A member's score on a leaderboard. `None` takes them off it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NewScore {
    pub leaderboard: Id,
    pub member: Id,
    pub score: Option<Score>,
    /// The same in every change to one leaderboard, which may be dropped at any time after.
    pub expires_at: Moment,
}

impl Score {
    /// In the same order, and exact as an `f64`.
    pub(super) fn to_number(self) -> u64 {
        u64::from(self.points) << 32 | u64::from(self.tiebreak)
    }

    pub(super) fn from_number(number: u64) -> Self {
        Self { points: (number >> 32) as u8, tiebreak: number as u32 }
    }
}

/// A write that ends in this may have landed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(pub String);

impl Unavailable {
    pub fn newer_format(version: u64) -> Self {
        Self(format!(
            "it has format version {version}, and this guessd reads up to {FORMAT_VERSION}; upgrade guessd"
        ))
    }

    pub(super) fn damaged() -> Self {
        Self("the store holds a value that guessd did not write".into())
    }
}

pub type Stored<T> = Result<T, Unavailable>;

#[async_trait]
pub trait Store: Send + Sync {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>>;

    /// Writes `new` if the record's bytes are still `expected`; `None` is no record, on either side.
    /// No read sees the change before it is as durable as this store can make it.
    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Stored<Swap>;

    /// Keeps a record until at least `until`. False if there is none.
    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool>;

    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()>;

    /// The best `count` members, by score and then by id.
    async fn top(&self, leaderboard: Id, count: usize) -> Stored<Vec<(Id, Score)>>;

    /// How many members have each number of points, without reading them all.
    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>>;

    /// Gives back the space of what has expired.
    async fn sweep(&self, now: Moment) -> Stored<()>;

    /// How many records it holds, by table where it can tell. It fails unless writes can be taken.
    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>>;
}
