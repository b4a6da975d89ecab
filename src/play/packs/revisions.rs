//! Revisions of packs in the store. None expires: `library` deletes them.

use std::sync::Arc;
use std::time::Duration;

use moka::future::Cache;
use moka::policy::EvictionPolicy;

use crate::clock::Moment;
use crate::format::{ids, revision};
use crate::play::storage::Records;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{Pack, Revision};
use crate::shelf::PackCopy;
use crate::store::{Id, Key, Record, Store, Table};

/// Counted by the stored size of past revisions. In memory a pack is about three times as large.
const CACHED_BYTES: usize = 128 * 1024 * 1024;
const LEAST_WEIGHT: usize = 64 * 1024;
const CACHED_FOR: Duration = Duration::from_secs(60 * 60);

pub struct Revisions {
    records: Records,
    past: Cache<Revision, Past>,
    /// The writes under way, so that all the requests that need one revision wait for the same write.
    writes: Cache<Revision, ()>,
}

#[derive(Clone)]
struct Past {
    pack: Arc<Pack>,
    stored_bytes: usize,
}

fn key_of(revision: Revision) -> Key {
    Key { table: Table::Revisions, id: ids::revision(revision) }
}

impl Revisions {
    pub fn new(records: Records) -> Self {
        let past = Cache::builder().eviction_policy(EvictionPolicy::lru()).time_to_idle(CACHED_FOR);
        // A revision that weighed more than the whole cache would be read again for every request.
        let weight =
            |_: &_, past: &Past| past.stored_bytes.clamp(LEAST_WEIGHT, CACHED_BYTES) as u32;
        let past = past.weigher(weight).max_capacity(CACHED_BYTES as u64).build();
        Self { records, past, writes: Cache::builder().build() }
    }

    pub async fn find(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        // A missing revision comes as an error, so that the cache does not remember it.
        match self.past.try_get_with(revision, self.read_back(revision)).await {
            Ok(past) => Ok(Some(past.pack)),
            Err(refusal) if refusal.code == Code::PackNotFound => Ok(None),
            Err(refusal) => Err(Arc::unwrap_or_clone(refusal)),
        }
    }

    async fn read_back(&self, name: Revision) -> Result<Past> {
        let record = self.records.store.get(key_of(name), self.records.now()).await?;
        let record = record.ok_or_else(|| Refusal::new(Code::PackNotFound, ""))?;
        let stored_bytes = record.bytes.len();
        // On another thread, since a large pack takes a while to index.
        let decoded = tokio::task::spawn_blocking(move || revision::decode(name, &record.bytes));
        let damaged = || Refusal::damage(format_args!("stored pack revision {name} is damaged"));
        let pack = decoded.await.map_err(Refusal::internal)?.ok_or_else(damaged)?;
        Ok(Past { pack: Arc::new(pack), stored_bytes })
    }

    /// Stores `pack` if the store lacks it, as it may after a failover.
    pub async fn keep(&self, pack: &Arc<Pack>, copy: Id) -> Result<()> {
        let (key, now) = (key_of(pack.revision), self.records.now());
        match self.records.store.prolong(key, Moment::NEVER, now).await? {
            true => Ok(()),
            false => self.write(pack, copy).await,
        }
    }

    /// Stores `pack` as `copy`'s, so that the deletion of an earlier copy leaves it alone.
    pub async fn write(&self, pack: &Arc<Pack>, copy: Id) -> Result<()> {
        let written = self.writes.try_get_with(pack.revision, self.write_alone(pack, copy)).await;
        self.writes.invalidate(&pack.revision).await;
        written.map_err(Arc::unwrap_or_clone)
    }

    async fn write_alone(&self, pack: &Arc<Pack>, copy: Id) -> Result<()> {
        let (key, now) = (key_of(pack.revision), self.records.now());
        loop {
            let held = self.records.store.get(key, now).await?.map(|record| record.bytes);
            if held.as_ref().is_some_and(|bytes| bytes.starts_with(&revision::head(copy))) {
                return Ok(());
            }
            let pack = Arc::clone(pack);
            let encoded = tokio::task::spawn_blocking(move || revision::encode(&pack, copy)).await;
            let bytes = encoded.map_err(Refusal::internal)?.map_err(Refusal::internal)?.into();
            let record = Record { bytes, expires_at: Moment::NEVER };
            if self.records.swap(key, held.as_deref(), Some(record), now).await? {
                return Ok(());
            }
        }
    }

    pub async fn delete(&self, copy: &PackCopy) -> Result<()> {
        self.past.invalidate(&copy.revision).await;
        let is_its_own = |bytes: &[u8]| bytes.starts_with(&revision::head(copy.id));
        self.records.remove_if(key_of(copy.revision), is_its_own).await
    }

    pub async fn sweep(&self) {
        self.past.run_pending_tasks().await;
    }
}
