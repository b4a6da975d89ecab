//! What every store does.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use async_trait::async_trait;

use super::error::Stored;
use super::export::{Part, Sink};
use super::model::{Cap, Fullness, Id, Key, NewScore, Position, Record, Score, Space, Swap, Table};
use crate::clock::Moment;

/// Is told each id that is announced, and `None` when it may have missed some.
pub type Listener<'a> = &'a (dyn Fn(Option<Id>) + Sync);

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
        cap: Cap,
    ) -> Stored<Swap>;

    /// Whether `swap` would take a new record in `table`, where the cap applies.
    async fn has_room(&self, table: Table) -> Stored<bool> {
        let is_full = |it: &Fullness| it.of == <&str>::from(table) && it.used >= it.most;
        Ok(!self.fullness().await?.iter().any(is_full))
    }

    /// One for each limit that the store has.
    async fn fullness(&self) -> Stored<Vec<Fullness>>;

    async fn space(&self) -> Stored<Space>;

    /// The ways in which it is set up to lose what it holds, each as a sentence for the operator.
    async fn warnings(&self) -> Stored<Vec<String>> {
        Ok(Vec::new())
    }

    /// The store's folder, if it is on this machine's disk.
    fn folder(&self) -> Option<&Path> {
        None
    }

    /// Keeps a record until at least `until`. False if there is none.
    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool>;

    /// Deletes a value that `get` reports as damaged, and that no swap can replace. It does nothing in
    /// a store whose damage is mended by `salvage`.
    async fn discard_damaged(&self, _: Key) -> Stored<()> {
        Ok(())
    }

    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()>;

    /// The members at these places, from 0, by score and then by id.
    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>>;

    /// The `count` members that follow `last` in that order, about as quickly wherever it stands.
    async fn after(
        &self,
        leaderboard: Id,
        last: (Id, Score),
        count: usize,
    ) -> Stored<Vec<(Id, Score)>>;

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>>;

    /// In the order of `top`, and about as quick on a leaderboard of any size.
    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position>;

    /// How many members have each number of points, without reading them all.
    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>>;

    /// Gives back the space of what has expired.
    async fn sweep(&self, now: Moment) -> Stored<()>;

    /// Fails unless writes can be taken.
    async fn check_ready(&self) -> Stored<()>;

    /// How many records it holds, by table where it can tell.
    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>>;

    /// Sends each item of `part` at least once, if it is live from the export's start to its end.
    /// Writes go on meanwhile.
    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()>;

    /// Whether others can reach it, and so may empty it while this process runs.
    fn is_shared(&self) -> bool {
        false
    }

    /// Sends an id to every replica that is in `listen` now. A store that is not shared has nobody to
    /// tell.
    async fn announce(&self, _id: Id) -> Stored<()> {
        Ok(())
    }

    /// Passes on what replicas announce, and returns only with an error.
    async fn listen(&self, _listener: Listener<'_>) -> Stored<()> {
        std::future::pending().await
    }
}
