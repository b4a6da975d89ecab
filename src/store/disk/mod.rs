//! A store in a folder, on fjall. A change is answered, and can be read, only once it is synced.

mod batch;
mod folder;
mod keys;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use fjall::{Database, Keyspace, KeyspaceCreateOptions, PersistMode};
use strum::VariantArray;
use tokio::sync::{mpsc, oneshot};

use super::{Id, Key, Record, Score, Store, Stored, Swap, Table, Unavailable};
use crate::clock::Moment;
use batch::Batch;

const QUEUED_CHANGES: usize = 4096;
const MEMTABLE_BYTES: u64 = 16 * 1024 * 1024;
const JOURNAL_BYTES: u64 = 64 * 1024 * 1024;
/// Fewer swept keys than this are not worth a compaction.
const LEAST_GARBAGE: u64 = 1000;
/// A large backlog is left for the next sweep.
const BATCHES_IN_A_SWEEP: usize = 200;

struct Engine {
    database: Database,
    data: Keyspace,
}

impl Engine {
    fn open(folder: &Path) -> Stored<Self> {
        let database =
            Database::builder(folder.join("db")).max_journaling_size(JOURNAL_BYTES).open()?;
        let data = database.keyspace("data", || {
            KeyspaceCreateOptions::default().max_memtable_size(MEMTABLE_BYTES)
        })?;
        // A process that was killed may have left changes that were written and never synced.
        database.persist(PersistMode::SyncAll)?;
        Ok(Self { database, data })
    }

    /// fjall drops old versions and old files only as it flushes a memtable that is not empty, and
    /// then only those from before the last two writes.
    fn flush(&self) -> Stored<()> {
        self.data.insert(keys::FILLER, [])?;
        self.data.insert(keys::FILLER, [])?;
        self.data.rotate_memtable()?;
        let deadline = Instant::now() + Duration::from_secs(10);
        while self.data.sealed_memtable_count() > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
        Ok(())
    }
}

struct Shared {
    folder: PathBuf,
    /// `None` while it is being opened again.
    engine: RwLock<Option<Engine>>,
    /// Why writing failed. fjall takes no write after that until it is opened again.
    fault: Mutex<Option<Unavailable>>,
    /// Keys swept since the last compaction.
    garbage: AtomicU64,
    _lock: std::fs::File,
}

impl Shared {
    fn with_engine<T>(&self, work: impl FnOnce(&Engine) -> Stored<T>) -> Stored<T> {
        let engine = self.engine.try_read();
        work(
            engine
                .as_ref()
                .ok()
                .and_then(|engine| engine.as_ref())
                .ok_or_else(|| self.failure())?,
        )
    }

    fn fault(&self) -> std::sync::MutexGuard<'_, Option<Unavailable>> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_fault(&self, cause: &Unavailable) {
        self.fault().get_or_insert_with(|| cause.clone());
    }

    fn failure(&self) -> Unavailable {
        self.fault().clone().unwrap_or_else(|| Unavailable("the disk store is closed".into()))
    }

    /// Reads go on until there is room to write.
    fn recover(&self) -> Stored<()> {
        folder::check_room(&self.folder)?;
        let mut engine = self.engine.write().unwrap_or_else(PoisonError::into_inner);
        *engine = None;
        *engine = Some(Engine::open(&self.folder)?);
        *self.fault() = None;
        tracing::info!("the disk store takes writes again");
        Ok(())
    }

    /// Deleted keys give their space back in a compaction, which only new writes would else start.
    fn compact_if_mostly_garbage(&self, live: u64) -> Stored<()> {
        if self.garbage.load(Relaxed) < live.max(LEAST_GARBAGE) {
            return Ok(());
        }
        self.garbage.store(0, Relaxed);
        self.with_engine(|engine| {
            engine.flush()?;
            engine.data.major_compact()?;
            engine.flush()
        })
    }
}

pub struct DiskStore {
    shared: Arc<Shared>,
    /// Both are `None` only while the store is dropped.
    queue: Option<mpsc::Sender<writer::Change>>,
    writer: Option<JoinHandle<()>>,
}

impl DiskStore {
    pub fn open(folder: &Path, max_records: usize) -> Stored<Self> {
        let lock = folder::claim(folder)?;
        let engine = RwLock::new(Some(Engine::open(folder)?));
        let shared = Arc::new(Shared {
            folder: folder.to_owned(),
            engine,
            fault: Mutex::new(None),
            garbage: AtomicU64::new(0),
            _lock: lock,
        });
        let (queue, changes) = mpsc::channel(QUEUED_CHANGES);
        let for_writer = Arc::clone(&shared);
        let writer = std::thread::Builder::new()
            .name("disk writer".into())
            .spawn(move || writer::run(&for_writer, max_records as u64, changes))?;
        Ok(Self { shared, queue: Some(queue), writer: Some(writer) })
    }

    async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&mut Batch) -> Stored<T> + Send + 'static,
    ) -> Stored<T> {
        let (answer, answered) = oneshot::channel();
        let change: writer::Change = Box::new(|batch| {
            let outcome = change(batch)?;
            Ok(Box::new(|synced: Stored<()>| _ = answer.send(synced.map(|()| outcome))))
        });
        if let Some(queue) = self.queue.as_ref().filter(|_| self.shared.fault().is_none()) {
            _ = queue.send(change).await;
        } else {
            drop(change);
        }
        answered.await.unwrap_or_else(|_| Err(self.shared.failure()))
    }

    async fn off_the_worker(
        &self,
        work: impl FnOnce(&Shared) -> Stored<()> + Send + 'static,
    ) -> Stored<()> {
        let shared = Arc::clone(&self.shared);
        tokio::task::spawn_blocking(move || work(&shared))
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
        let value = self.shared.with_engine(|engine| Ok(engine.data.get(keys::record(key))?))?;
        Ok(value
            .map(|value| Record::from_value(&value))
            .transpose()?
            .filter(|record| record.expires_at > now))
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

    async fn set_score(
        &self,
        board: Id,
        member: Id,
        score: Option<Score>,
        expires_at: Moment,
        _: Moment,
    ) -> Stored<()> {
        self.write(move |batch| batch.set_score(board, member, score, expires_at)).await
    }

    async fn top(&self, board: Id, count: usize) -> Stored<Vec<(Id, Score)>> {
        self.shared.with_engine(|engine| {
            let ranking = engine.data.prefix(keys::board(keys::RANKING, board, &[]));
            ranking.take(count).map(|entry| keys::parse_rank(&entry.key()?)).collect()
        })
    }

    async fn count_bands(&self, board: Id) -> Stored<BTreeMap<u8, u64>> {
        let band = |entry: fjall::Guard| {
            let (key, count) = entry.into_inner()?;
            Ok((key.last().copied().unwrap_or_default(), keys::number(&count)?))
        };
        self.shared.with_engine(|engine| {
            engine.data.prefix(keys::board(keys::BANDS, board, &[])).map(band).collect()
        })
    }

    async fn sweep(&self, now: Moment) -> Stored<()> {
        if self.shared.fault().is_some() {
            self.off_the_worker(Shared::recover).await?;
        }
        for _ in 0..BATCHES_IN_A_SWEEP {
            match self.write(move |batch| batch.sweep(now)).await? {
                0 => break,
                handled => self.shared.garbage.fetch_add(handled as u64, Relaxed),
            };
        }
        let live = self.count_records().await?.iter().map(|(_, count)| count).sum();
        self.off_the_worker(move |shared| shared.compact_if_mostly_garbage(live)).await
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        if let Some(fault) = self.shared.fault().clone() {
            return Err(fault);
        }
        self.shared.with_engine(|engine| {
            let count = |table: Table| {
                engine.data.get(keys::count_of(table))?.map_or(Ok(0), |count| keys::number(&count))
            };
            Table::VARIANTS.iter().map(|&table| Ok((table.into(), count(table)?))).collect()
        })
    }
}

impl From<std::io::Error> for Unavailable {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<fjall::Error> for Unavailable {
    fn from(error: fjall::Error) -> Self {
        match error {
            fjall::Error::Io(error) => error.into(),
            fjall::Error::Poisoned => Self("a write to the disk has failed; it may be full".into()),
            other => Self(other.to_string()),
        }
    }
}
