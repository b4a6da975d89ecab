//! What keeps a store sound: its key and format are checked, and what has expired is swept.

use std::sync::Arc;

use super::packs::Packs;
use super::records::Records;
use crate::clock::Moment;
use crate::format::claim;
use crate::metrics::Metrics;
use crate::refusal::{Refusal, Result};
use crate::secret::ServerKey;
use crate::store::{Record, Store, Stored, Swap, Unavailable};

pub struct Upkeep {
    pub(super) records: Records,
    pub(super) packs: Arc<Packs>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) key: Arc<ServerKey>,
}

/// Whether a server has used this store before.
pub async fn is_claimed(store: &dyn Store, now: Moment) -> Stored<bool> {
    Ok(store.get(claim::KEY, now).await?.is_some())
}

impl Upkeep {
    /// Marks the store as this key's, or says why it cannot be used.
    pub async fn claim_store(&self) -> Stored<()> {
        let (store, now) = (&self.records.store, self.records.now());
        let ours = Record { bytes: claim::encode(&self.key), expires_at: Moment(i64::MAX) };
        let found = match store.get(claim::KEY, now).await? {
            None if store.swap(claim::KEY, None, Some(ours), now).await? == Swap::Done => {
                return Ok(());
            }
            None => store.get(claim::KEY, now).await?,
            found => found,
        };
        claim::check(&found.ok_or_else(|| Unavailable("it has no room".into()))?.bytes, &self.key)
    }

    /// Frees what has expired. Call it about once a second.
    pub async fn sweep(&self) -> Stored<()> {
        self.packs.forget_stale_leases(self.records.now());
        self.records.store.sweep(self.records.now()).await
    }

    /// Whether the store takes reads and writes.
    pub async fn check_ready(&self) -> Result<()> {
        Ok(self.records.store.count_records().await.map(drop)?)
    }

    /// While the store is down, `records` keeps its last values.
    pub async fn metrics_text(&self) -> Result<String> {
        for (table, count) in self.records.store.count_records().await.unwrap_or_default() {
            self.metrics.records.get_or_create(&[("table", table)]).set(count as i64);
        }
        self.metrics.text().map_err(Refusal::internal)
    }
}
