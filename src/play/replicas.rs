//! Hears what other replicas announce: a change to a room, or to the uploaded packs.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::packs::Library;
use super::records::Records;
use super::rooms::Rooms;
use crate::format::ids;
use crate::store::{Id, Store};

const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Replicas {
    pub(super) records: Records,
    pub(super) rooms: Arc<Rooms>,
    pub(super) library: Arc<Library>,
}

impl Replicas {
    /// It never returns.
    pub async fn listen(&self) {
        let is_deaf = AtomicBool::new(false);
        let listener = |changed: Option<Id>| {
            is_deaf.store(false, Relaxed);
            self.rooms.wake_watchers(changed);
            if changed.is_none_or(|id| id == ids::SHELF) {
                self.library.alarm.notify_one();
            }
        };
        loop {
            if let Err(cause) = self.records.store.listen(&listener).await
                && !is_deaf.swap(true, Relaxed)
            {
                tracing::warn!(%cause, "other replicas' changes will show some seconds late");
            }
            // While nothing is heard, the only way to learn of an upload is to look.
            self.library.alarm.notify_one();
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }
}
