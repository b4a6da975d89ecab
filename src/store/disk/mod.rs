//! A store in a folder, on fjall. A change is answered, and can be read, only once it is synced.
//!
//! A caller's thread never touches the disk: it reads the cache, or waits for another thread.

mod access;
mod batch;
mod cache;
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
mod tidy;
mod writer;

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Included};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::JoinHandle;

use async_trait::async_trait;
use strum::VariantArray;
use tokio::sync::{Semaphore, mpsc, oneshot};

use super::contract::Store;
use super::error::{Stored, Unavailable};
use super::export::{Part, Sink};
use super::model::{Cap, Fullness, Id, Key, NewScore, Position, Record, Score, Space, Swap, Table};
use crate::clock::Moment;
pub use access::no_access;
use batch::Batch;
use engine::Engine;
pub use folder::sync_folder;
pub use salvage::salvage;
use shared::Disk;

const QUEUED_CHANGES: usize = 4096;
/// Each read takes a thread, and one list of players may ask for hundreds.
const READS_AT_ONCE: usize = 16;
/// A large backlog is left for the next sweep.
const BATCHES_IN_A_SWEEP: usize = 200;
/// While compactions catch up with a large upload, the disk holds it up to this many times.
const COPIES_IN_A_COMPACTION: u64 = 3;

pub struct DiskStore {
    disk: Arc<Disk>,
    readers: Semaphore,
    max_records: u64,
    /// Both are `None` only while the store is dropped.
    queue: Option<mpsc::Sender<writer::QueuedChange>>,
    writer: Option<JoinHandle<()>>,
}

impl DiskStore {
    pub fn open(folder: &Path, max_records: usize) -> Stored<Self> {
        let disk = Arc::new(Disk::open(folder)?);
        let (queue, changes) = mpsc::channel(QUEUED_CHANGES);
        let for_writer = Arc::clone(&disk);
        let writer = std::thread::Builder::new()
            .name("disk writer".into())
            .spawn(move || writer::run(&for_writer, changes))?;
        let (readers, max_records) = (Semaphore::new(READS_AT_ONCE), max_records as u64);
        Ok(Self { disk, readers, max_records, queue: Some(queue), writer: Some(writer) })
    }

    async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Batch) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let (answer, answered) = oneshot::channel();
        let change: writer::QueuedChange = Box::new(|batch| {
            let outcome = batch.apply(change);
            Box::new(|synced: Stored<()>| _ = answer.send(synced.and(outcome)))
        });
        self.disk.check_writable()?;
        let queue = self.queue.as_ref().ok_or_else(|| self.disk.failure())?;
        queue.send(change).await.map_err(|_| self.disk.failure())?;
        let outcome = answered.await.map_err(|_| self.disk.failure())?;
        outcome.map_err(|error| self.disk.explained(error))
    }

    /// For reads that are short.
    async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Disk, &Engine) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let _turn = self.readers.acquire().await;
        self.off_the_worker(|disk| disk.with_engine(|engine| read(disk, engine))).await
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
        let from_disk = move |disk: &Disk, engine: &Engine| match key.table.is_large() {
            true => engine.record(key),
            false => disk.cache.get_or_read(key, || engine.record(key)),
        };
        let record = match self.disk.cache.get(key) {
            Some(cached) => cached,
            None => self.read(from_disk).await?,
        };
        Ok(record.filter(|record| record.expires_at > now))
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
        cap: Cap,
    ) -> Stored<Swap> {
        let most = if cap == Cap::Applies { self.max_records } else { u64::MAX };
        let expected = expected.map(<[u8]>::to_vec);
        self.write(move |batch| batch.swap(key, expected.as_deref(), new, now, most)).await
    }

    async fn fullness(&self) -> Stored<Vec<Fullness>> {
        Ok(Fullness::of_tables(&self.count_records().await?, self.max_records))
    }

    async fn space(&self) -> Stored<Space> {
        self.read(|disk, engine| {
            let found = fs4::statvfs(&disk.folder.path)?;
            let room =
                Space::room(found.available_space(), found.total_space()) / COPIES_IN_A_COMPACTION;
            Ok(Space { used: engine.data.disk_space() + disk.journal_bytes()?, room: Some(room) })
        })
        .await
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.disk.folder.path)
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        self.write(move |batch| batch.prolong(key, until, now)).await
    }

    async fn set_score(&self, new: NewScore, _: Moment) -> Stored<()> {
        self.write(move |batch| batch.set_score(new)).await
    }

    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        self.read(move |_, engine| {
            let ranking = engine.data.prefix(keys::leaderboard(keys::RANKING, leaderboard, &[]));
            let wanted = ranking.take(places.end).skip(places.start);
            wanted.map(|entry| keys::parse_rank(&entry.key()?)).collect()
        })
        .await
    }

    async fn after(&self, on: Id, last: (Id, Score), count: usize) -> Stored<Vec<(Id, Score)>> {
        let from = Excluded(keys::rank(on, last.1, last.0));
        let to = Included(keys::leaderboard(keys::RANKING, on, &[u8::MAX]));
        self.read(move |_, engine| {
            let wanted = engine.data.range((from, to)).take(count);
            wanted.map(|entry| keys::parse_rank(&entry.key()?)).collect()
        })
        .await
    }

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        self.read(move |_, engine| engine.score(leaderboard, member)).await
    }

    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position> {
        self.off_the_worker(move |disk| {
            disk.with_engine(|engine| disk.places.find(engine, leaderboard, member))
        })
        .await
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        self.read(move |_, engine| engine.count_by_points(leaderboard)).await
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
        self.off_the_worker(move |disk| disk.compact_if_mostly_garbage(live)).await?;
        self.off_the_worker(Disk::drop_replaced_files).await
    }

    async fn check_ready(&self) -> Stored<()> {
        self.disk.check_writable()
    }

    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
        let sink = sink.clone();
        self.off_the_worker(move |disk| export::export(disk, part, now, &sink)).await
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        self.read(|_, engine| {
            let count = |table: Table| {
                engine.data.get(keys::count(table))?.map_or(Ok(0), |count| keys::number(&count))
            };
            Table::VARIANTS.iter().map(|&table| Ok((table.into(), count(table)?))).collect()
        })
        .await
    }
}
