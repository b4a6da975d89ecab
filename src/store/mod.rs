//! Records and boards that expire. Nothing here knows of games, and no operation spans two keys.

mod memory;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use async_trait::async_trait;

use crate::clock::Moment;

pub use memory::MemoryStore;

pub type Id = [u8; 16];

/// A kind of record. Each has its own ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Table {
    Games,
    Challenges,
    Revisions,
}

impl Table {
    /// Whether clients make these at will, so that `--max-records` applies.
    pub fn is_capped(self) -> bool {
        self != Self::Revisions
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap {
    Done,
    /// The record was not as expected, and stays as it was.
    Conflict,
    /// The record would be new, and its table is at its cap.
    Full,
}

/// A place on a board. Lower is better, by band and then by value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub band: u8,
    pub value: u32,
}

/// A write that ends in this may have landed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unavailable(pub String);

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

    /// Sets a member's score. A board expires at the `expires_at` of its first member.
    async fn put_score(
        &self,
        board: Id,
        member: Id,
        score: Score,
        expires_at: Moment,
        now: Moment,
    ) -> Stored<()>;

    /// How many members each band has, without reading them all.
    async fn count_bands(&self, board: Id, now: Moment) -> Stored<BTreeMap<u8, u64>>;

    /// Gives back the space of what has expired.
    async fn sweep(&self, now: Moment) -> Stored<()>;
}
