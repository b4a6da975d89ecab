//! What keeps a store sound: its key and format are checked, and what has expired is swept.

use std::sync::Arc;

use crate::metrics::Metrics;
use crate::play::dailies::Schedules;
use crate::play::drafts::StoredDrafts;
use crate::play::games::ClueFiles;
use crate::play::packs::{Library, Packs, Uploads};
use crate::play::site::Sites;
use crate::play::storage::Records;
use crate::refusal::{Refusal, Result};
use crate::store::{Store, Stored};

pub struct Upkeep {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) uploads: Arc<Uploads>,
    pub(in crate::play) sites: Arc<Sites>,
    pub(in crate::play) library: Arc<Library>,
    pub(in crate::play) drafts: StoredDrafts,
    pub(in crate::play) schedules: Schedules,
    pub(in crate::play) clue_files: Arc<ClueFiles>,
    pub(in crate::play) metrics: Arc<Metrics>,
}

impl Upkeep {
    /// Marks the store as this key's, or says why it cannot be used.
    pub async fn claim_store(&self) -> Stored<()> {
        self.records.claim().await
    }

    /// Frees what has expired. Call it about once a second.
    pub async fn sweep(&self) -> Stored<()> {
        self.records.warn_if_nearly_full().await;
        self.packs.sweep(self.records.now()).await;
        self.clue_files.sweep().await;
        self.records.store.sweep(self.records.now()).await
    }

    /// Serves the store's uploads, site and zone, and has it keep all that the packs on offer need.
    /// Call it at the start, whenever `packs_need_keeping` returns, and a few times an hour.
    pub async fn keep_packs(&self) -> Result<()> {
        // A failure of the site or the schedules is reported last, so that it does not hold up the
        // packs.
        let site_followed = self.sites.follow().await;
        self.uploads.follow().await?;
        let packs = self.packs.current();
        let schedules_kept = self.schedules.keep(&packs).await;
        self.packs.keep_files_of(&packs).await.and(schedules_kept).and(site_followed)
    }

    /// Deletes the revisions and files that nothing uses. Call it a few times an hour.
    pub async fn clear_out_packs(&self) -> Result<()> {
        // The holds on this server's own packs may have run out while it was stopped.
        self.packs.hold_folders(&self.packs.current()).await?;
        self.library.clear_out().await?;
        self.drafts.clear_out().await?;
        self.sites.clear_out().await
    }

    pub async fn packs_need_keeping(&self) {
        self.library.upkeep_is_needed().await;
    }

    /// Whether the store takes reads and writes.
    pub async fn check_ready(&self) -> Result<()> {
        Ok(self.records.store.check_ready().await?)
    }

    /// While the store is down or will not say, `records` keeps its last values.
    pub async fn metrics_text(&self) -> Result<String> {
        for (table, count) in self.records.store.count_records().await.unwrap_or_default() {
            self.metrics.set_records(table, count);
        }
        self.metrics.text().map_err(Refusal::internal)
    }
}
