//! Reads all that can be read of a damaged folder, without fjall's recovery, and changes nothing.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

use lsm_tree::{Cache, Checksum, InternalValue, Table as TableFile};

use super::files::journal::{self, Piece};
use super::files::listing;
use super::stamp::{self, Stamp};
use super::{export, folder, inspect, keys, record};
use crate::clock::{DAY, Moment};
use crate::store::error::Stored;
use crate::store::export::Exported;
use crate::store::model::Id;

/// For a leaderboard whose own expiry is lost.
const LEADERBOARD_KEPT_FOR: std::time::Duration = DAY.saturating_mul(100);

/// The newest readable version of each key.
#[derive(Default)]
struct Salvaged {
    versions: BTreeMap<Vec<u8>, Version>,
    losses: Vec<String>,
    /// Of the newest batch that has been read.
    last_stamp: u64,
}

struct Version {
    seqno: u64,
    /// `None` is a removal.
    value: Option<Vec<u8>>,
}

impl Salvaged {
    fn offer(&mut self, key: &[u8], seqno: u64, value: Option<Vec<u8>>) {
        if let Some(stamp) =
            value.as_deref().filter(|_| key == keys::STAMP).and_then(Stamp::from_bytes)
        {
            self.last_stamp = self.last_stamp.max(stamp.own);
        }
        if keys::is_exported(key) && self.versions.get(key).is_none_or(|known| known.seqno <= seqno)
        {
            self.versions.insert(key.to_vec(), Version { seqno, value });
        }
    }

    /// Reads from both ends, and so loses only what lies between the first damage and the last.
    fn read_table(&mut self, path: &Path) -> Result<(), lsm_tree::Error> {
        let (unchecked, cache) = (Checksum::from_raw(0), Arc::new(Cache::with_capacity_bytes(0)));
        let table = TableFile::recover(path.into(), unchecked, 0, 0, cache, None, false, false)?;
        let mut take = |InternalValue { key, value }| {
            self.offer(&key.user_key, key.seqno, (!key.is_tombstone()).then(|| value.to_vec()));
        };
        let forwards = table.iter().try_for_each(|item| item.map(&mut take));
        if forwards.is_err() {
            table.iter().rev().map_while(Result::ok).for_each(take);
        }
        forwards
    }

    fn read_journal(&mut self, path: &Path) -> std::io::Result<()> {
        // After a loss that is named already, a gap in the stamps tells nothing new.
        let mut is_gap_known = !self.losses.is_empty();
        for piece in journal::pieces(&std::fs::read(path)?) {
            match piece {
                Piece::Batch(batch) => {
                    let stamp = inspect::stamp_of(&batch);
                    let has_gap = stamp.is_some_and(|stamp| stamp.previous > self.last_stamp);
                    if !std::mem::take(&mut is_gap_known) && has_gap {
                        self.note(
                            path,
                            format_args!("writes before byte {} are missing", batch.offset),
                        );
                    }
                    let seqno = stamp.map_or(batch.seqno, |stamp| stamp.own);
                    for write in batch.writes {
                        self.offer(write.key, seqno, write.value().filter(|_| !write.is_removal));
                    }
                }
                Piece::Unreadable(span) => {
                    is_gap_known = true;
                    self.note(path, format_args!("bytes {span:?} cannot be read"))
                }
            }
        }
        Ok(())
    }

    fn note(&mut self, path: &Path, what: impl std::fmt::Display) {
        self.losses.push(format!("{}: {what}", path.display()));
    }

    fn live(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.versions
            .iter()
            .filter_map(|(key, version)| Some((&key[..], version.value.as_deref()?)))
    }
}

/// Gives `take` every live record and score, and each loss. It holds the whole store in memory.
pub fn salvage(
    path: &Path,
    now: Moment,
    mut take: impl FnMut(Exported) -> Stored<()>,
) -> Stored<()> {
    let (_lock, database) = (folder::lock_if_there(path)?, path.join(folder::DATABASE));
    let (journals, mut found) = (listing::journals(&database)?, Salvaged::default());
    // Keyspace 0 is fjall's own.
    for keyspace in listing::keyspaces(&database)?.iter().filter(|it| !it.ends_with("0")) {
        for table in listing::tables(keyspace) {
            if let Err(error) = found.read_table(&table) {
                found.note(&table, format_args!("not all of it can be read: {error}"));
            }
        }
    }
    for path in journals {
        found.read_journal(&path).unwrap_or_else(|error| found.note(&path, error));
    }
    if stamp::last_answered(path).is_some_and(|answered| answered > found.last_stamp) {
        found.note(&database, "the newest writes are missing, though they were answered");
    }

    let expiries: HashMap<Id, Moment> =
        found.live().filter_map(|(key, _)| keys::parse_leaderboard_reminder(key)).collect();
    for (key, value) in found.live() {
        let exported = match (keys::parse_record(key), keys::parse_score(key)) {
            (Some(key), _) => {
                let lease =
                    found.versions.get(&keys::lease(key)).and_then(|it| it.value.as_deref());
                Exported::of_record(key, record::decode_live(key, value, lease, now))?
            }
            (_, Some(member)) => {
                let until = expiries
                    .get(&member.leaderboard)
                    .copied()
                    .unwrap_or(now + LEADERBOARD_KEPT_FOR);
                Some(export::score(member, value, until)?).filter(|_| until > now)
            }
            _ => None,
        };
        exported.map_or(Ok(()), &mut take)?;
    }
    found.losses.into_iter().map(Exported::Damaged).try_for_each(take)
}
