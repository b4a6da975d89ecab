//! Fills an empty store from a backup.

use std::error::Error;
use std::io::{Read, Seek};

use futures_util::future::try_join_all;

use crate::clock::{Clock, Moment};
use crate::format::backup::BackupReader;
use crate::format::claim::{self, Claim};
use crate::play::storage::{is_empty, replace_claim};
use crate::secret::ServerKey;
use crate::store::{Cap, Exported, FORMAT_VERSION, Store, Stored, Swap, Unavailable};

/// About how much of the file is written at once.
const BYTES_AT_ONCE: u64 = 64 * 1024;
const NOT_EMPTY: &str = "the store is not empty: a restore into it has finished, or a server has used it. Restore into a new one";

#[derive(Debug, Default, PartialEq)]
pub struct Restored {
    pub records: usize,
    pub scores: usize,
    pub expired: usize,
    /// What was damaged when the backup was made, and so is not in it.
    pub damaged: usize,
}

/// No server takes the store until all is there. After a restore that was cut short, the same
/// backup can be restored again. `progress` is told how many bytes are left.
pub async fn restore(
    mut backup: BackupReader<impl Read + Seek>,
    store: &dyn Store,
    key: &ServerKey,
    clock: &dyn Clock,
    mut progress: impl FnMut(u64),
) -> Result<Restored, Box<dyn Error>> {
    let (restoring, now) = (claim::encode(Claim::Restoring(backup.id), key), clock.now());
    let is_ours = match store.get(claim::KEY, now).await? {
        Some(found) if found.bytes == restoring => true,
        Some(found) if matches!(claim::decode(&found.bytes, key), Ok(Claim::Restoring(_))) => {
            return Err("the store holds part of another backup; empty it first".into());
        }
        Some(_) => false,
        None => {
            is_empty(store, now).await?
                && replace_claim(store, key, None, Claim::Restoring(backup.id), now).await?
        }
    };
    if !is_ours {
        return Err(NOT_EMPTY.into());
    }

    let mut restored = Restored::default();
    let mut batch = Vec::new();
    let mut left_at_last_write = backup.bytes_left();
    while let Some(item) = backup.next_item()? {
        let (now, left) = (clock.now(), backup.bytes_left());
        batch.extend(restored.count(&item, now).then_some(item));
        if left == 0 || left_at_last_write - left >= BYTES_AT_ONCE {
            try_join_all(batch.drain(..).map(|item| put(store, item, now))).await?;
            left_at_last_write = left;
            progress(left);
        }
    }
    let filled = match backup.version {
        FORMAT_VERSION => Claim::Serving(rand::random()),
        version => Claim::Outdated { version, steps_done: 0 },
    };
    match replace_claim(store, key, Some(&restoring), filled, clock.now()).await? {
        true => Ok(restored),
        false => Err("the store was emptied or taken during the restore".into()),
    }
}

impl Restored {
    /// Counts `item`, and says whether it is to be stored.
    fn count(&mut self, item: &Exported, now: Moment) -> bool {
        let (count, is_live) = match item {
            Exported::Record(_, record) if record.expires_at > now => (&mut self.records, true),
            Exported::Score(score) if score.expires_at > now => (&mut self.scores, true),
            Exported::Damaged(_) => (&mut self.damaged, false),
            _ => (&mut self.expired, false),
        };
        *count += 1;
        is_live
    }
}

/// A record that is there already came twice in the backup, or in an earlier try.
async fn put(store: &dyn Store, item: Exported, now: Moment) -> Stored<()> {
    match item {
        Exported::Record(key, record) => {
            match store.swap(key, None, Some(record), now, Cap::Applies).await? {
                Swap::Full => Err(Unavailable(
                    "the store is full; give it more memory, and restore again".into(),
                )),
                Swap::Done | Swap::Conflict => Ok(()),
            }
        }
        Exported::Score(score) => store.set_score(score, now).await,
        Exported::Damaged(_) => Ok(()),
    }
}
