//! Times another store's calls, and counts those that fail.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use async_trait::async_trait;

use super::contract::{Listener, Store};
use super::error::Stored;
use super::export::{Part, Sink};
use super::model::{Id, Key, NewScore, Position, Record, Score, Swap};
use crate::clock::Moment;
use crate::metrics::Metrics;

pub struct Metered {
    pub store: Arc<dyn Store>,
    pub metrics: Arc<Metrics>,
}

impl Metered {
    async fn time<T>(
        &self,
        operation: &'static str,
        call: impl Future<Output = Stored<T>>,
    ) -> Stored<T> {
        let (started, label) = (Instant::now(), [("operation", operation)]);
        let outcome = call.await;
        self.metrics.store_seconds.get_or_create(&label).observe(started.elapsed().as_secs_f64());
        if outcome.is_err() {
            self.metrics.store_errors.get_or_create(&label).inc();
        }
        outcome
    }
}

#[async_trait]
impl Store for Metered {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        self.time("get", self.store.get(key, now)).await
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Stored<Swap> {
        self.time("swap", self.store.swap(key, expected, new, now)).await
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        self.time("prolong", self.store.prolong(key, until, now)).await
    }

    async fn set_score(&self, new: NewScore, now: Moment) -> Stored<()> {
        self.time("set_score", self.store.set_score(new, now)).await
    }

    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        self.time("top", self.store.top(leaderboard, places)).await
    }

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        self.time("score", self.store.score(leaderboard, member)).await
    }

    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position> {
        self.time("place", self.store.place(leaderboard, member)).await
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        self.time("count_bands", self.store.count_by_points(leaderboard)).await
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
