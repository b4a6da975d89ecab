//! Hears what other replicas announce: a change to a room, or to the uploaded packs.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::format::ids;
use crate::play::packs::Library;
use crate::play::rooms::Feeds;
use crate::play::storage::Records;
use crate::store::{Id, Store};

const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Replicas {
    pub(in crate::play) records: Records,
    pub(in crate::play) feeds: Arc<Feeds>,
    pub(in crate::play) library: Arc<Library>,
}

impl Replicas {
    /// It never returns.
    pub async fn listen(&self) {
        let is_deaf = AtomicBool::new(false);
        let listener = |changed: Option<Id>| {
            is_deaf.store(false, Relaxed);
            self.feeds.ring(changed);
            if changed.is_none_or(|id| id == ids::SHELF) {
                self.library.wake_upkeep();
            }
        };
        loop {
            if let Err(cause) = self.records.store.listen(&listener).await
                && !is_deaf.swap(true, Relaxed)
            {
                tracing::warn!(%cause, "other replicas' changes will show some seconds late");
            }
            // While nothing is heard, the only way to learn of an upload is to look.
            self.library.wake_upkeep();
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }
}
