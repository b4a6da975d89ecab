//! The database under the disk store: opening it, compacting it, and reopening it after a fault.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use fjall::{Database, Keyspace, KeyspaceCreateOptions, PersistMode};

use super::{folder, keys};
use crate::store::contract::{Stored, Unavailable};

const MEMTABLE_BYTES: u64 = 16 * 1024 * 1024;
const JOURNAL_BYTES: u64 = 64 * 1024 * 1024;
/// Fewer swept keys than this are not worth a compaction.
const LEAST_GARBAGE: u64 = 1000;

pub struct Engine {
    pub database: Database,
    pub data: Keyspace,
}

impl Engine {
    pub fn open(folder: &Path) -> Stored<Self> {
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
    pub fn flush(&self) -> Stored<()> {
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

pub struct Disk {
    folder: PathBuf,
    /// `None` while it is being opened again.
    engine: RwLock<Option<Engine>>,
    /// Why writing failed. fjall takes no write after that until it is opened again.
    fault: Mutex<Option<Unavailable>>,
    /// Keys swept since the last compaction.
    pub garbage: AtomicU64,
    _lock: std::fs::File,
}

impl Disk {
    pub fn open(folder: &Path) -> Stored<Self> {
        Ok(Self {
            _lock: folder::claim(folder)?,
            engine: RwLock::new(Some(Engine::open(folder)?)),
            folder: folder.to_owned(),
            fault: Mutex::new(None),
            garbage: AtomicU64::new(0),
        })
    }

    pub fn with_engine<T>(&self, work: impl FnOnce(&Engine) -> Stored<T>) -> Stored<T> {
        let engine = self.engine.try_read();
        work(engine.as_deref().ok().and_then(Option::as_ref).ok_or_else(|| self.failure())?)
    }

    pub fn fault(&self) -> std::sync::MutexGuard<'_, Option<Unavailable>> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_fault(&self, cause: &Unavailable) {
        self.fault().get_or_insert_with(|| cause.clone());
    }

    pub fn failure(&self) -> Unavailable {
        self.fault().clone().unwrap_or_else(|| Unavailable("the disk store is closed".into()))
    }

    /// Reads go on until there is room to write.
    pub fn recover(&self) -> Stored<()> {
        folder::check_room(&self.folder)?;
        let mut engine = self.engine.write().unwrap_or_else(PoisonError::into_inner);
        *engine = None;
        *engine = Some(Engine::open(&self.folder)?);
        *self.fault() = None;
        tracing::info!("the disk store takes writes again");
        Ok(())
    }

    /// Deleted keys give their space back in a compaction, which only new writes would else start.
    pub fn compact_if_mostly_garbage(&self, live: u64) -> Stored<()> {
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
