//! What the store's threads share: the database, and whether it has failed.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use fs4::FileExt;

use super::cache::Cache;
use super::engine::Engine;
use super::files::listing;
use super::folder::{self, LockedFolder};
use super::inspect;
use super::places::Places;
use crate::store::error::{StoreError, Stored, Unavailable};

/// Fewer swept keys than this are not worth a compaction.
const LEAST_GARBAGE: u64 = 1000;
const LEAST_REPLACED_BYTES: u64 = 32 * 1024 * 1024;
/// Room for some 150,000 games.
const CACHED_BYTES: usize = 32 * 1024 * 1024;

pub struct Disk {
    /// `None` while it is being opened again.
    engine: RwLock<Option<Engine>>,
    /// Why writing failed. fjall takes no write after that until it is opened again.
    fault: Mutex<Option<StoreError>>,
    /// A read has met damage, and the files have not been checked since.
    is_suspect: AtomicBool,
    /// Which file is damaged. The database is then never closed, since it would not open again.
    damage: OnceLock<StoreError>,
    /// Keys swept since the last compaction.
    pub garbage: AtomicU64,
    /// The size of the live tables when the folder was last found to hold few replaced ones.
    tidy_at_bytes: AtomicU64,
    pub cache: Cache,
    pub places: Places,
    /// Last, so that its lock outlasts the engine.
    pub folder: LockedFolder,
}

impl Disk {
    pub fn open(path: &Path) -> Stored<Self> {
        Ok(Self {
            folder: LockedFolder::claim(path)?,
            engine: RwLock::new(Some(Engine::open(path)?)),
            fault: Mutex::default(),
            is_suspect: AtomicBool::default(),
            damage: OnceLock::new(),
            garbage: AtomicU64::default(),
            tidy_at_bytes: AtomicU64::default(),
            cache: Cache::new(CACHED_BYTES),
            places: Places::new(),
        })
    }

    pub fn with_engine<T>(&self, work: impl FnOnce(&Engine) -> Stored<T>) -> Stored<T> {
        let engine = self.engine.try_read();
        let engine =
            engine.as_deref().ok().and_then(Option::as_ref).ok_or_else(|| self.failure())?;
        work(engine).map_err(|error| self.explained(error))
    }

    /// fjall does not say which file is damaged. `maintain` finds out, and later errors name it.
    pub fn explained(&self, error: StoreError) -> StoreError {
        self.is_suspect.fetch_or(error.is_damage(), Relaxed);
        self.damage.get().filter(|_| error.is_damage()).cloned().unwrap_or(error)
    }

    fn fault(&self) -> MutexGuard<'_, Option<StoreError>> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_fault(&self, cause: &StoreError) {
        self.is_suspect.store(true, Relaxed);
        self.fault().get_or_insert_with(|| cause.clone());
    }

    pub fn check_writable(&self) -> Stored<()> {
        if self.fault().is_some() { Err(self.failure()) } else { Ok(()) }
    }

    pub fn failure(&self) -> StoreError {
        let cause = self.damage.get().cloned().or_else(|| self.fault().clone());
        Unavailable(cause.map_or("the disk store is closed".into(), |cause| cause.to_string()))
    }

    /// If damage has been met, finds the damaged file. If a write has failed and no file is damaged,
    /// opens the database again once the disk has room.
    pub fn maintain(&self) -> Stored<()> {
        self.places.sweep();
        let path = &self.folder.path;
        if self.is_suspect.swap(false, Relaxed)
            && self.damage.get().is_none()
            && let Some(damage) = inspect::find_damaged_table(&path.join(folder::DATABASE))
        {
            let cause = self.damage.get_or_init(|| damage);
            tracing::error!(%cause, "the store needs repair");
        }
        if self.fault().is_none() || self.damage.get().is_some() {
            return Ok(());
        }
        folder::check_room(path)?;
        let mut engine = self.engine.write().unwrap_or_else(PoisonError::into_inner);
        *engine = None;
        *engine =
            Some(Engine::open(path).inspect_err(|cause| *self.fault() = Some(cause.clone()))?);
        // A write that failed may be there now.
        self.cache.forget_all();
        self.places.forget_all();
        // Unlock first: a write that found the engine locked would count as a new fault.
        drop(engine);
        *self.fault() = None;
        tracing::info!("the disk store takes writes again");
        Ok(())
    }

    /// What the journals take of the disk. Each is 64 MiB long from its start, but mostly a hole.
    pub fn journal_bytes(&self) -> Stored<u64> {
        let journals = listing::journals(&self.folder.path.join(folder::DATABASE))?;
        Ok(journals.iter().filter_map(|path| File::open(path).ok()?.allocated_size().ok()).sum())
    }

    /// Deleted keys give their space back only in a compaction, and fjall starts one only after new
    /// writes.
    pub fn compact_if_mostly_garbage(&self, live: u64) -> Stored<()> {
        if self.garbage.load(Relaxed) < live.max(LEAST_GARBAGE) || self.damage.get().is_some() {
            return Ok(());
        }
        self.garbage.store(0, Relaxed);
        self.with_engine(|engine| {
            engine.flush()?;
            engine.data.major_compact()?;
            engine.flush()
        })
    }

    /// The files that a compaction has replaced stay until the next flush, which on a quiet site
    /// may be weeks away. After a large upload they can outweigh the data.
    pub fn drop_replaced_files(&self) -> Stored<()> {
        self.with_engine(|engine| {
            let live = engine.data.disk_space();
            // With no flush or compaction since the last look, no file has been replaced.
            if live == self.tidy_at_bytes.load(Relaxed) || self.damage.get().is_some() {
                return Ok(());
            }
            let keyspaces = listing::keyspaces(&self.folder.path.join(folder::DATABASE))?;
            let tables = keyspaces.iter().flat_map(|keyspace| listing::tables(keyspace));
            let on_disk: u64 = tables.filter_map(|it| Some(it.metadata().ok()?.len())).sum();
            if on_disk > live + LEAST_REPLACED_BYTES {
                return engine.flush();
            }
            self.tidy_at_bytes.store(live, Relaxed);
            Ok(())
        })
    }
}
