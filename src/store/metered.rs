//! Times another store's calls, counts those that fail, and puts each on its request's bill.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use async_trait::async_trait;

use super::contract::{Listener, Store};
use super::error::Stored;
use super::export::{Part, Sink};
use super::model::{Cap, Fullness, Id, Key, NewScore, Position, Record, Score, Space, Swap, Table};
use crate::bill;
use crate::clock::Moment;
use crate::metrics::Metrics;

/// About what a place on a leaderboard takes in Redis.
const BYTES_OF_A_SCORE: isize = 128;

pub struct Metered {
    pub store: Arc<dyn Store>,
    pub metrics: Arc<Metrics>,
}

/// Packs and their files are the operator's, and requests only pass them on.
fn bill_for_bytes(table: Table, bytes: usize) {
    if table.is_large() { bill::passed_on(bytes) } else { bill::work(bytes) }
}

fn size_of_record(record: Option<&Record>) -> usize {
    record.map_or(0, |record| record.bytes.len())
}

impl Metered {
    async fn time<T>(
        &self,
        operation: &'static str,
        call: impl Future<Output = Stored<T>>,
    ) -> Stored<T> {
        let started = Instant::now();
        bill::store_call();
        let outcome = call.await;
        self.count(operation, started, outcome.is_err());
        outcome
    }

    fn count(&self, operation: &'static str, started: Instant, has_failed: bool) {
        let label = [("operation", operation)];
        self.metrics.store_seconds.get_or_create(&label).observe(started.elapsed().as_secs_f64());
        if has_failed {
            self.metrics.store_errors.get_or_create(&label).inc();
        }
    }
}

#[async_trait]
impl Store for Metered {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        let record = self.time("get", self.store.get(key, now)).await?;
        bill_for_bytes(key.table, size_of_record(record.as_ref()));
        Ok(record)
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
        cap: Cap,
    ) -> Stored<Swap> {
        let (before, after) = (expected.map_or(0, <[u8]>::len), size_of_record(new.as_ref()));
        bill_for_bytes(key.table, after);
        let swap = self.time("swap", self.store.swap(key, expected, new, now, cap)).await?;
        if swap == Swap::Done && !key.table.is_large() {
            bill::stored(after as isize - before as isize);
        }
        Ok(swap)
    }

    async fn has_room(&self, table: Table) -> Stored<bool> {
        self.time("has_room", self.store.has_room(table)).await
    }

    /// A failure is not counted, since Redis's ACL need not allow this.
    async fn fullness(&self) -> Stored<Vec<Fullness>> {
        self.store.fullness().await
    }

    async fn space(&self) -> Stored<Space> {
        self.store.space().await
    }

    async fn warnings(&self) -> Stored<Vec<String>> {
        self.store.warnings().await
    }

    fn folder(&self) -> Option<&Path> {
        self.store.folder()
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        self.time("prolong", self.store.prolong(key, until, now)).await
    }

    async fn discard_damaged(&self, key: Key) -> Stored<()> {
        self.time("swap", self.store.discard_damaged(key)).await
    }

    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()> {
        bill::stored(new.score.map_or(0, |_| BYTES_OF_A_SCORE));
        self.time("set_score", self.store.set_score(new, now)).await
    }

    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        self.time("top", self.store.top(leaderboard, places)).await
    }

    async fn after(&self, on: Id, last: (Id, Score), count: usize) -> Stored<Vec<(Id, Score)>> {
        self.time("top", self.store.after(on, last, count)).await
    }

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        self.time("score", self.store.score(leaderboard, member)).await
    }

    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position> {
        self.time("place", self.store.place(leaderboard, member)).await
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        self.time("count_by_points", self.store.count_by_points(leaderboard)).await
    }

    async fn sweep(&self, now: Moment) -> Stored<()> {
        self.time("sweep", self.store.sweep(now)).await
    }

    async fn check_ready(&self) -> Stored<()> {
        self.time("check_ready", self.store.check_ready()).await
    }

    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
        self.store.export(part, now, sink).await
    }

    fn is_shared(&self) -> bool {
        self.store.is_shared()
    }

    async fn announce(&self, id: Id) -> Stored<()> {
        self.time("announce", self.store.announce(id)).await
    }

    async fn listen(&self, listener: Listener<'_>) -> Stored<()> {
        self.store.listen(listener).await
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        self.time("count_records", self.store.count_records()).await
    }
}
