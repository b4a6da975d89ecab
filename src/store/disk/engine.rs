//! One opening of the database.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fjall::config::PinningPolicy;
use fjall::{
    AbstractTree, Database, Keyspace, KeyspaceCreateOptions, LsmError, PersistMode, Slice,
};

use super::files::tables::Flaw;
use super::folder::{self, LockedFolder};
use super::stamp::{self, Stamp, SyncedFile};
use super::{inspect, keys, record, tidy};
use crate::store::error::{Damaged, StoreError, Stored, Unavailable};
use crate::store::model::{Id, Key, Record, Score};

/// The memtable and the cache are small, since a pack's pictures would fill any size. The operating
/// system caches the files too.
const MEMTABLE_BYTES: u64 = 8 * 1024 * 1024;
const CACHE_BYTES: u64 = 8 * 1024 * 1024;
/// Values this large come faster than they are flushed, and fjall would let four memtables pile up. So
/// a commit that has one waits for the flushes first.
const BULKY_BYTES: usize = 64 * 1024;
const JOURNAL_BYTES: u64 = 64 * 1024 * 1024;

/// A large file's filter and index would not fit in the cache, and be read again for each record.
/// So they stay in memory, at a few bytes a record.
fn options_of_a_new_store() -> KeyspaceCreateOptions {
    KeyspaceCreateOptions::default()
        .max_memtable_size(MEMTABLE_BYTES)
        .filter_block_pinning_policy(PinningPolicy::all(true))
        .index_block_pinning_policy(PinningPolicy::all(true))
}

pub struct Engine {
    pub database: Database,
    pub data: Keyspace,
    synced: SyncedFile,
    last_stamp: AtomicU64,
}

impl Engine {
    /// Drops a torn last write, and refuses any other damage.
    pub fn open(folder: &Path) -> Stored<Self> {
        let (path, synced) = (folder.join(folder::DATABASE), SyncedFile::open(folder)?);
        let Some(answered) = synced.read()? else {
            return Err(Damaged(format!(
                "{} is damaged. It holds no game, so delete it and start again",
                folder.join(stamp::FILE).display()
            )));
        };
        if answered == 0 {
            tidy::undo_a_cut_creation(&path)?;
        }
        let inspect::Journals { newest, torn_write, preceded_by } =
            inspect::check(&path, answered > 0)?;
        torn_write.iter().try_for_each(|torn| torn.cut_off(&newest))?;
        tidy::remove_litter(&path)?;

        let database = Database::builder(&path)
            .cache_size(CACHE_BYTES)
            .max_journaling_size(JOURNAL_BYTES)
            .open()?;
        let data = database.keyspace("data", options_of_a_new_store)?;
        let last_stamp =
            data.get(keys::STAMP)?.and_then(|it| Stamp::from_bytes(&it)).unwrap_or_default().own;
        let flaw = if last_stamp < answered {
            Some(Flaw::new(&newest, "has lost its end, with writes that were answered"))
        } else {
            let in_tables = data.tree.get_highest_persisted_seqno().unwrap_or(0);
            (in_tables < preceded_by).then(|| Flaw::new(&path, "has lost its oldest journal"))
        };
        if let Some(flaw) = flaw {
            drop((data, database));
            torn_write.iter().try_for_each(|torn| torn.put_back(&newest))?;
            return Err(flaw.into());
        }
        if torn_write.is_some() {
            tracing::warn!(file = %newest.display(), "dropped a torn last write, which was never answered");
        }
        // A process that was killed may have left changes that were written and never synced.
        database.persist(PersistMode::SyncAll)?;
        folder::sync_folder(folder)?;
        Ok(Self { database, data, synced, last_stamp: last_stamp.into() })
    }

    /// Writes all of `changes` or none, and syncs. Only the writer's thread may call it.
    pub fn commit(
        &self,
        folder: &LockedFolder,
        changes: impl Iterator<Item = (Vec<u8>, Option<Slice>)>,
    ) -> Stored<()> {
        let mut batch = self.database.batch().durability(Some(PersistMode::SyncData));
        let mut is_bulky = false;
        for (key, value) in changes {
            is_bulky |= value.as_ref().is_some_and(|it| it.len() > BULKY_BYTES);
            match value {
                Some(value) => batch.insert(&self.data, key, value),
                None => batch.remove(&self.data, key),
            }
        }
        if batch.is_empty() {
            return Ok(());
        }
        if is_bulky {
            self.wait_for_flushes();
        }
        folder.mark_as_this_format()?;
        let stamp = Stamp { previous: self.last_stamp.load(Relaxed), own: self.database.seqno() };
        batch.insert(&self.data, keys::STAMP, stamp.to_bytes());
        batch.commit()?;
        self.last_stamp.store(stamp.own, Relaxed);
        Ok(self.synced.write(stamp.own)?)
    }

    /// The record may have expired.
    pub fn record(&self, key: Key) -> Stored<Option<Record>> {
        let Some(value) = self.data.get(keys::record(key))? else { return Ok(None) };
        record::decode(key, &value, self.lease(key)?.as_deref()).map(Some)
    }

    pub fn lease(&self, key: Key) -> Stored<Option<Slice>> {
        Ok(if key.table.is_large() { self.data.get(keys::lease(key))? } else { None })
    }

    pub fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        let value = self.data.get(keys::leaderboard(keys::SCORES, leaderboard, &member))?;
        value.map(|value| keys::number(&value).map(Score::from_number)).transpose()
    }

    pub fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        let count = |entry: fjall::Guard| {
            let (key, count) = entry.into_inner()?;
            Ok((key.last().copied().unwrap_or_default(), keys::number(&count)?))
        };
        self.data.prefix(keys::leaderboard(keys::COUNTS, leaderboard, &[])).map(count).collect()
    }

    /// fjall drops old versions and old files only as it flushes a memtable that is not empty, and
    /// then only those from before the last two writes.
    pub fn flush(&self) -> Stored<()> {
        self.data.insert(keys::FILLER, [])?;
        self.data.insert(keys::FILLER, [])?;
        self.data.rotate_memtable()?;
        self.wait_for_flushes();
        Ok(())
    }

    fn wait_for_flushes(&self) {
        let deadline = Instant::now() + Duration::from_secs(10);
        while self.data.sealed_memtable_count() > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl From<fjall::Error> for StoreError {
    fn from(error: fjall::Error) -> Self {
        match error {
            fjall::Error::Io(error) | fjall::Error::Storage(LsmError::Io(error)) => error.into(),
            fjall::Error::Storage(error) => {
                Damaged(format!("a table on the disk is damaged: {error}"))
            }
            fjall::Error::Poisoned => {
                Unavailable("a write to the disk has failed; it may be full".into())
            }
            other => Unavailable(other.to_string()),
        }
    }
}
