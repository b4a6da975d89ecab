//! Tells the operator, once, that the store is running out of room.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::store::{Fullness, Store};

pub const NEARLY_FULL: f64 = 0.9;
/// After a warning, the next comes only once it has been under this.
const ROOMY: f64 = 0.8;
/// Asking a cluster takes a connection to each of its primaries.
const ASK_REDIS_EVERY: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Capacity {
    has_new_records: AtomicBool,
    /// On the monotonic clock.
    ask_again_at: Mutex<Duration>,
    warned_of: Mutex<HashSet<&'static str>>,
}

impl Capacity {
    /// For each new record, even one that is refused.
    pub fn note_new_record(&self) {
        self.has_new_records.store(true, Relaxed);
    }

    /// Only after a new record, so that an idle server sends Redis nothing for this.
    fn should_ask(&self, store: &dyn Store, now: Duration) -> bool {
        let mut again_at = self.ask_again_at.lock().unwrap_or_else(PoisonError::into_inner);
        let is_due = now >= *again_at && self.has_new_records.swap(false, Relaxed);
        if is_due && store.is_shared() {
            *again_at = now + ASK_REDIS_EVERY;
        }
        is_due
    }

    pub async fn warn_if_nearly_full(&self, store: &dyn Store, now: Duration) {
        if !self.should_ask(store, now) {
            return;
        }
        // Redis's ACL need not allow the question, and the start has said so if it does not.
        let parts = store.fullness().await.unwrap_or_default();
        let mut warned_of = self.warned_of.lock().unwrap_or_else(PoisonError::into_inner);
        for Fullness { of, limited_by, used, most } in parts {
            let share = used as f64 / most as f64;
            if share < ROOMY {
                warned_of.remove(of);
            } else if share >= NEARLY_FULL && warned_of.insert(of) {
                tracing::warn!(
                    used,
                    most,
                    "the store is nearly full of {of}, and will soon refuse new ones; raise {limited_by}"
                );
            }
        }
    }
}
