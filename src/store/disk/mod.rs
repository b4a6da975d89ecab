//! A store in a folder, on fjall. A change is answered, and can be read, only once it is synced.

mod batch;
mod engine;
mod export;
mod files;
mod folder;
mod inspect;
mod keys;
mod places;
mod record;
mod salvage;
mod shared;
mod stamp;
mod writer;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

use async_trait::async_trait;
use strum::VariantArray;
use tokio::sync::{mpsc, oneshot};

use super::contract::Store;
use super::error::{Stored, Unavailable};
use super::export::{Part, Sink};
use super::model::{Id, Key, NewScore, Position, Record, Score, Swap, Table};
use crate::clock::Moment;
use batch::Batch;
pub use salvage::salvage;
use shared::Disk;

const QUEUED_CHANGES: usize = 4096;
/// A large backlog is left for the next sweep.
const BATCHES_IN_A_SWEEP: usize = 200;

pub struct DiskStore {
    disk: Arc<Disk>,
    /// Both are `None` only while the store is dropped.
    queue: Option<mpsc::Sender<writer::Change>>,
    writer: Option<JoinHandle<()>>,
}

impl DiskStore {
    pub fn open(folder: &Path, max_records: usize) -> Stored<Self> {
        let disk = Arc::new(Disk::open(folder)?);
        let (queue, changes) = mpsc::channel(QUEUED_CHANGES);
        let for_writer = Arc::clone(&disk);
        let writer = std::thread::Builder::new()
            .name("disk writer".into())
            .spawn(move || writer::run(&for_writer, max_records as u64, changes))?;
        Ok(Self { disk, queue: Some(queue), writer: Some(writer) })
    }

    async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Batch) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let (answer, answered) = oneshot::channel();
        let change: writer::Change = Box::new(|batch| {
            let outcome = batch.apply(change);
            Box::new(|synced: Stored<()>| _ = answer.send(synced.and(outcome)))
        });
        self.disk.check_writable()?;
        self.queue
            .as_ref()
            .ok_or_else(|| self.disk.failure())?
            .send(change)
            .await
            .map_err(|_| self.disk.failure())?;
        let outcome = answered.await.map_err(|_| self.disk.failure())?;
        outcome.map_err(|error| self.disk.explained(error))
    }

    async fn off_the_worker<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Disk) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let disk = Arc::clone(&self.disk);
        tokio::task::spawn_blocking(move || work(&disk))
            .await
            .map_err(|error| Unavailable(error.to_string()))?
    }
}

impl Drop for DiskStore {
    fn drop(&mut self) {
        self.queue = None;
        _ = self.writer.take().map(JoinHandle::join);
    }
}

#[async_trait]
impl Store for DiskStore {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        self.disk.with_engine(|engine| {
            let Some(value) = engine.data.get(keys::record(key))? else { return Ok(None) };
            record::decode_live(key, &value, engine.lease(key)?.as_deref(), now)
        })
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Stored<Swap> {
        let expected = expected.map(<[u8]>::to_vec);
        self.write(move |batch| batch.swap(key, expected.as_deref(), new, now)).await
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        self.write(move |batch| batch.prolong(key, until, now)).await
    }

    async fn set_score(&self, new: NewScore, _: Moment) -> Stored<()> {
        self.write(move |batch| batch.set_score(new)).await
    }

    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        self.disk.with_engine(|engine| {
            let ranking = engine.data.prefix(keys::leaderboard(keys::RANKING, leaderboard, &[]));
            let wanted = ranking.take(places.end).skip(places.start);
            wanted.map(|entry| keys::parse_rank(&entry.key()?)).collect()
        })
    }

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        self.disk.with_engine(|engine| engine.score(leaderboard, member))
    }

    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position> {
        self.off_the_worker(move |disk| {
            disk.with_engine(|engine| disk.places.find(engine, leaderboard, member))
        })
        .await
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        self.disk.with_engine(|engine| engine.count_by_points(leaderboard))
    }

    async fn sweep(&self, now: Moment) -> Stored<()> {
        self.off_the_worker(Disk::maintain).await?;
        for _ in 0..BATCHES_IN_A_SWEEP {
            match self.write(move |batch| batch.sweep(now)).await? {
                0 => break,
                handled => self.disk.garbage.fetch_add(handled as u64, Relaxed),
            };
        }
        let live = self.count_records().await?.iter().map(|(_, count)| count).sum();
        self.off_the_worker(move |disk| disk.compact_if_mostly_garbage(live)).await
    }

    async fn check_ready(&self) -> Stored<()> {
        self.disk.check_writable()
    }

    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
        let sink = sink.clone();
        self.off_the_worker(move |disk| export::export(disk, part, now, &sink)).await
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        self.disk.with_engine(|engine| {
            let count = |table: Table| {
                engine.data.get(keys::count(table))?.map_or(Ok(0), |count| keys::number(&count))
            };
            Table::VARIANTS.iter().map(|&table| Ok((table.into(), count(table)?))).collect()
        })
    }
}
