//! Revisions of packs in the store, which keeps each as long as any record names it.

use std::sync::Arc;
use std::time::Duration;

use moka::future::Cache;
use moka::policy::EvictionPolicy;

use crate::clock::Moment;
use crate::format::{ids, revision};
use crate::play::records::Records;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{Pack, Revision};
use crate::store::{Key, Record, Store, Table};

/// Of past revisions as they are stored. In memory a pack is about three times as large.
const CACHED_BYTES: usize = 128 * 1024 * 1024;
const LEAST_WEIGHT: usize = 64 * 1024;
const CACHED_FOR: Duration = Duration::from_secs(60 * 60);

pub struct Revisions {
    records: Records,
    past: Cache<Revision, Past>,
    /// Those under way, so that all the requests that need one wait for the same.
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
        // One that weighed more than the whole cache would be read again for every request.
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

    pub async fn keep(&self, pack: &Arc<Pack>, until: Moment, now: Moment) -> Result<()> {
        while !self.records.store.prolong(key_of(pack.revision), until, now).await? {
            let write = self.writes.try_get_with(pack.revision, self.write(pack, until, now));
            write.await.map_err(Arc::unwrap_or_clone)?;
            self.writes.invalidate(&pack.revision).await;
        }
        Ok(())
    }

    async fn write(&self, pack: &Arc<Pack>, expires_at: Moment, now: Moment) -> Result<()> {
        let (key, pack) = (key_of(pack.revision), Arc::clone(pack));
        // Another write may have ended since this request found the revision missing.
        if self.records.store.prolong(key, expires_at, now).await? {
            return Ok(());
        }
        let encoded = tokio::task::spawn_blocking(move || revision::encode(&pack)).await;
        let bytes = encoded.map_err(Refusal::internal)?.map_err(Refusal::internal)?.into();
        self.records.swap(key, None, Some(Record { bytes, expires_at }), now).await.map(drop)
    }

    pub async fn sweep(&self) {
        self.past.run_pending_tasks().await;
    }
}
