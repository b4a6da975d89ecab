//! What keeps a store sound: its key and format are checked, and what has expired is swept.

use subtle::ConstantTimeEq;

use super::{Play, Result};
use crate::clock::Moment;
use crate::refusal::Refusal;
use crate::store::{FORMAT_VERSION, Key, Record, Store, Stored, Swap, Table, Unavailable};

/// Holds the format version, and then the fingerprint of the key.
const CLAIM: Key = Key { table: Table::Meta, id: [0; 16] };

/// Whether a server has used this store before.
pub async fn is_claimed(store: &dyn Store, now: Moment) -> Stored<bool> {
    Ok(store.get(CLAIM, now).await?.is_some())
}

impl Play {
    /// Marks the store as this key's, or says why it cannot be used. Under another key every
    /// stored game would have another secret.
    pub async fn claim_store(&self) -> Stored<()> {
        let (now, fingerprint) = (self.now(), self.key.fingerprint());
        let ours = Record {
            bytes: [&[FORMAT_VERSION][..], &fingerprint].concat().into(),
            expires_at: Moment(i64::MAX),
        };
        let held = match self.store.get(CLAIM, now).await? {
            None if self.store.swap(CLAIM, None, Some(ours), now).await? == Swap::Done => {
                return Ok(());
            }
            None => self
                .store
                .get(CLAIM, now)
                .await?
                .ok_or_else(|| Unavailable("it has no room".into()))?,
            Some(held) => held,
        };
        match held.bytes.split_first() {
            Some((&version, _)) if version > FORMAT_VERSION => {
                Err(Unavailable::newer_format(version.into()))
            }
            Some((_, theirs)) if theirs.ct_eq(&fingerprint).into() => Ok(()),
            _ => Err(Unavailable(
                "it was made with another secret key; set GUESSD_SECRET_KEY to that one".into(),
            )),
        }
    }

    /// Frees what has expired. Call it about once a second.
    pub async fn sweep(&self) -> Stored<()> {
        self.revisions.forget_stale_leases(self.now());
        self.store.sweep(self.now()).await
    }

    /// Whether the store takes reads and writes.
    pub async fn check_ready(&self) -> Result<()> {
        Ok(self.store.count_records().await.map(drop)?)
    }

    /// While the store is down, `records` keeps its last values.
    pub async fn metrics_text(&self) -> Result<String> {
        for (table, count) in self.store.count_records().await.unwrap_or_default() {
            self.metrics.records.get_or_create(&[("table", table)]).set(count as i64);
        }
        self.metrics.text().map_err(Refusal::internal)
    }
}
