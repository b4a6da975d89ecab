//! Looks for damage in a store's folder, and names it.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::files::journal::{self, MAGIC, Piece};
use super::files::listing::{journals, keyspaces, tables};
use super::files::tables::{Flaw, check_keyspace};
use super::keys;
use super::stamp::Stamp;
use crate::store::error::{Damaged, StoreError, Stored};

/// No store makes this many writes, so a larger number has had a bit flipped.
const MAX_SEQNO: u64 = 1 << 48;

/// What the journals hold, if they are sound up to their last write.
#[derive(Default)]
pub struct Journals {
    pub newest: PathBuf,
    pub torn_write: Option<TornWrite>,
    /// The stamp of the last batch before those in the journals. That batch must be in a table.
    pub preceded_by: u64,
}

/// Bytes at the end of the newest journal that are no whole batch.
pub struct TornWrite {
    offset: u64,
    bytes: Vec<u8>,
}

impl From<Flaw> for StoreError {
    fn from(Flaw { file, what, .. }: Flaw) -> Self {
        Damaged(format!(
            "it is damaged: {} {what}. Nothing has been thrown away. Restore a backup, or get all \
             that can still be read with guessd salvage",
            file.display()
        ))
    }
}

impl TornWrite {
    pub fn cut_off(&self, journal: &Path) -> io::Result<()> {
        File::options().write(true).open(journal)?.set_len(self.offset)
    }

    pub fn put_back(&self, journal: &Path) -> io::Result<()> {
        let mut file = File::options().write(true).open(journal)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.write_all(&self.bytes).and_then(|()| file.sync_all())
    }
}

/// Checks a database that is not open. Unless `is_used`, it may be missing or half made.
pub fn check(database: &Path, is_used: bool) -> Stored<Journals> {
    let version = database.join("version");
    match fs::read(&version) {
        Ok(bytes) if bytes == MAGIC => {}
        Ok(_) => return Err(Flaw::new(&version, "holds no known version").into()),
        Err(error) if error.kind() == io::ErrorKind::NotFound && !is_used => {
            return Ok(Journals::default());
        }
        Err(error) => return Err(Flaw::unreadable(&version, &error).into()),
    }
    let keyspaces = keyspaces(database)?;
    // There are two keyspaces: fjall's own, and ours.
    if is_used && keyspaces.len() < 2 {
        return Err(Flaw::new(&database.join("keyspaces"), "has lost a folder").into());
    }
    for keyspace in keyspaces {
        if is_used || !tables(&keyspace).is_empty() {
            check_keyspace(&keyspace)?;
        }
    }
    check_journals(database)
}

/// For an open database, whose compaction may remove any file at any time.
pub fn find_damaged_table(database: &Path) -> Option<StoreError> {
    let flaws = keyspaces(database).ok()?.into_iter().filter_map(|it| check_keyspace(&it).err());
    flaws.into_iter().find(|flaw| !flaw.is_missing).map(Into::into)
}

pub fn stamp_of(batch: &journal::WrittenBatch) -> Option<Stamp> {
    Stamp::from_bytes(batch.writes.iter().find(|write| write.key == keys::STAMP)?.stored)
}

fn check_journals(database: &Path) -> Stored<Journals> {
    let mut found = Journals { newest: database.to_owned(), ..Journals::default() };
    let (mut last_seqno, mut last_stamp) = (None, None);
    for path in journals(database)? {
        let unreadable = |file: &Path, at| Flaw::new(file, format!("cannot be read at byte {at}"));
        if let Some(torn) = &found.torn_write {
            return Err(unreadable(&found.newest, torn.offset).into());
        }
        let bytes = fs::read(&path).map_err(|error| Flaw::unreadable(&path, &error))?;
        for piece in journal::pieces(&bytes) {
            match (piece, &found.torn_write) {
                (_, Some(torn)) => return Err(unreadable(&path, torn.offset).into()),
                (Piece::Unreadable(span), None) => {
                    let offset = span.start as u64;
                    found.torn_write = Some(TornWrite { offset, bytes: bytes[span].to_vec() });
                }
                (Piece::Batch(batch), None) => {
                    let stamp = stamp_of(&batch);
                    let follows = |stamp: Stamp| {
                        stamp.own <= batch.seqno
                            && last_stamp.is_none_or(|last| last == stamp.previous)
                    };
                    let is_later = last_seqno < Some(batch.seqno) && batch.seqno < MAX_SEQNO;
                    if !(is_later && stamp.is_none_or(follows)) {
                        let what = format!("has a write out of its order at byte {}", batch.offset);
                        return Err(Flaw::new(&path, what).into());
                    }
                    if let (Some(stamp), None) = (stamp, last_stamp) {
                        found.preceded_by = stamp.previous;
                    }
                    (last_seqno, last_stamp) =
                        (Some(batch.seqno), stamp.map(|it| it.own).or(last_stamp));
                }
            }
        }
        found.newest = path;
    }
    Ok(found)
}
