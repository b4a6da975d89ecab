//! The backup that a folder store makes by itself each day, on its own disk.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use futures_util::TryStreamExt;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;
use tokio::runtime::Handle;
use utoipa::ToSchema;

use super::stream::Backups;
use crate::calendar::date_at;
use crate::clock::parse_date;
use crate::play::storage::Records;
use crate::refusal::{Refusal, Result};
use crate::store::{Space, Store};
use crate::whole_file::WholeFile;

const FOLDER: &str = "backups";
const DAYS_KEPT: usize = 7;

pub struct DailyBackups {
    pub(in crate::play) records: Records,
    pub(in crate::play) backups: Backups,
    /// The percentage of the disk that they may take.
    pub share: u8,
    /// Why the last try failed, if it did.
    pub(in crate::play) failure: Mutex<Option<String>>,
}

/// A backup in the store's own folder.
#[derive(Serialize, ToSchema)]
pub struct KeptBackup {
    /// When it was made, in UTC.
    #[schema(value_type = String, format = Date)]
    date: Date,
    /// Its size.
    bytes: u64,
}

fn path_of(folder: &Path, date: Date) -> PathBuf {
    folder.join(format!("{date}.backup"))
}

/// Newest first. Any other file is left alone.
fn list(folder: &Path) -> Vec<KeptBackup> {
    let read = |entry: fs::DirEntry| {
        let date = parse_date(entry.file_name().to_str()?.strip_suffix(".backup")?)?;
        Some(KeptBackup { date, bytes: entry.metadata().ok()?.len() })
    };
    let mut kept =
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().filter_map(read));
    kept.sort_by_key(|backup| std::cmp::Reverse(backup.date));
    kept
}

/// Deletes the oldest backups until the rest are within both limits. The newest stays, whatever its
/// size.
fn prune(folder: &Path, most: usize, most_bytes: u64) -> io::Result<()> {
    let mut bytes = 0;
    for (newer, backup) in list(folder).into_iter().enumerate() {
        bytes += backup.bytes;
        if newer > 0 && (newer >= most || bytes > most_bytes) {
            fs::remove_file(path_of(folder, backup.date))?;
        }
    }
    Ok(())
}

fn too_large(share: u8) -> io::Error {
    io::Error::other(format!(
        "it would take more than the free space, or than {share}% of the disk"
    ))
}

impl DailyBackups {
    /// `None` where none are made.
    pub fn folder(&self) -> Option<PathBuf> {
        self.records.store.folder().filter(|_| self.share > 0).map(|store| store.join(FOLDER))
    }

    pub(in crate::play) fn kept(&self) -> Vec<KeptBackup> {
        self.folder().as_deref().map(list).unwrap_or_default()
    }

    pub(in crate::play) fn failure(&self) -> Option<String> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Makes today's backup, unless it is there. Call it about once an hour.
    pub async fn make_if_due(&self) -> Result<()> {
        let Some(folder) = self.folder() else { return Ok(()) };
        let (today, share) = (date_at(self.records.now(), &TimeZone::UTC), self.share);
        let records = self.records.clone();
        let backups = self.backups.clone();
        let runtime = Handle::current();
        let make = move || match path_of(&folder, today).exists() {
            true => Ok(()),
            false => runtime.block_on(make(&records, &backups, &folder, today, share)),
        };
        let made = tokio::task::spawn_blocking(make).await.map_err(Refusal::internal)?;
        *self.failure.lock().unwrap_or_else(PoisonError::into_inner) =
            made.as_ref().err().map(ToString::to_string);
        made.map_err(Refusal::internal)
    }
}

/// It blocks.
async fn make(
    records: &Records,
    backups: &Backups,
    folder: &Path,
    today: Date,
    share: u8,
) -> io::Result<()> {
    let failed = |refusal: Refusal| io::Error::other(refusal.into_cause());
    fs::create_dir_all(folder)?;
    WholeFile::remove_leftovers(folder)?;
    let disk = fs4::total_space(folder)?;
    let budget = disk / 100 * u64::from(share);
    let expected = records.store.space().await.map_err(io::Error::other)?.used;
    // No older backup goes to make room for one that cannot fit.
    let for_older = budget.checked_sub(expected).ok_or_else(|| too_large(share))?;
    prune(folder, DAYS_KEPT - 1, for_older)?;
    let mut left = budget.min(Space::room(fs4::available_space(folder)?, disk));
    if expected > left {
        return Err(too_large(share));
    }
    let mut whole = WholeFile::of(&path_of(folder, today))?;
    let mut pieces = pin!(backups.start().await.map_err(failed)?);
    while let Some(piece) = pieces.try_next().await.map_err(failed)? {
        left = left.checked_sub(piece.len() as u64).ok_or_else(|| too_large(share))?;
        whole.file().write_all(&piece)?;
    }
    whole.put_in_place()?;
    prune(folder, DAYS_KEPT, budget)
}
