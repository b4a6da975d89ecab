//! Packs' pictures and sounds in the store. They are named by their content, so that revisions
//! share them, and are read from there, so that no edit of a folder changes a game in play.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, Stream, StreamExt, TryStreamExt};
use tokio::sync::Mutex;

use crate::clock::{DAY, Moment};
use crate::format::file_part::{self, FilePart, PART_BYTES};
use crate::format::ids;
use crate::pack::Media;
use crate::play::records::Records;
use crate::refusal::{Refusal, Result};
use crate::rules::Pack;
use crate::rules::kinds::catalog::OwnFile;
use crate::store::{Key, Record, Store, Table};

/// Prolonging takes a store call for every file, so it is done this far ahead.
const MARGIN: Duration = DAY.saturating_mul(7);
const FILES_AT_ONCE: usize = 4;

pub struct Files {
    records: Records,
    /// Held while files are stored, so that other requests wait and do not store them too.
    keeping: Mutex<()>,
}

/// Where the parts of one file are.
#[derive(Clone)]
struct Address {
    pack: String,
    is_public: bool,
    name: String,
}

/// A stored file, ready to be sent.
pub struct OpenFile {
    pub size: u32,
    first_part: Bytes,
    address: Address,
    records: Records,
}

impl Address {
    fn key(&self, part: u32) -> Key {
        Key {
            table: Table::Files,
            id: ids::file_part(&self.pack, self.is_public, &self.name, part),
        }
    }

    /// The part's bytes, and the size of the whole.
    async fn read(&self, records: &Records, part: u32) -> Result<Option<(Bytes, u32)>> {
        let Some(record) = records.store.get(self.key(part), records.now()).await? else {
            return Ok(None);
        };
        let record = Bytes::from(record.bytes);
        let part =
            file_part::decode(&record).ok_or_else(|| Refusal::damage("a file is damaged"))?;
        Ok(Some((record.slice_ref(part.bytes), part.file_size)))
    }
}

impl Files {
    pub fn new(records: Records) -> Self {
        Self { records, keeping: Mutex::default() }
    }

    pub async fn open(&self, pack: &str, is_public: bool, name: &str) -> Result<Option<OpenFile>> {
        let address = Address { pack: pack.into(), is_public, name: name.into() };
        let (first, records) = (address.read(&self.records, 0).await?, self.records.clone());
        Ok(first.map(|(first_part, size)| OpenFile { size, first_part, address, records }))
    }

    /// Has the store keep all of `pack`'s files, and reads from `media` those that it lacks. One
    /// that is in neither is damage, and does not stop the others.
    pub async fn keep(&self, pack: &Pack, media: &Arc<Media>, until: Moment) -> Result<()> {
        let (mark, now) =
            (Key { table: Table::Files, id: ids::all_files(pack.revision) }, self.records.now());
        let are_kept = async || {
            let mark = self.records.store.get(mark, now).await?;
            Ok::<_, Refusal>(mark.is_some_and(|mark| mark.expires_at >= until))
        };
        if !pack.has_files() || are_kept().await? {
            return Ok(());
        }
        let _alone = self.keeping.lock().await;
        if are_kept().await? {
            return Ok(());
        }
        let (until, mut outcome) = (until + MARGIN, Ok(()));
        let keep = |file| self.keep_file(&pack.about.id, file, media, until);
        let mut kept = stream::iter(pack.files()).map(keep).buffer_unordered(FILES_AT_ONCE);
        while let Some(result) = kept.next().await {
            match result {
                Err(refusal) if refusal.is_damage => outcome = Err(refusal),
                other => other?,
            }
        }
        outcome?;
        if !self.records.store.prolong(mark, until, now).await? {
            self.records
                .swap(mark, None, Some(Record { bytes: [].into(), expires_at: until }), now)
                .await?;
        }
        Ok(())
    }

    async fn keep_file(
        &self,
        pack: &str,
        own: OwnFile,
        media: &Arc<Media>,
        until: Moment,
    ) -> Result<()> {
        let OwnFile { file, is_public } = own;
        let (address, now) =
            (Address { pack: pack.into(), is_public, name: file.name() }, self.records.now());
        let mut missing = Vec::new();
        for part in 0..file.size.div_ceil(PART_BYTES) {
            let is_stored = self.records.store.prolong(address.key(part), until, now).await?;
            missing.extend((!is_stored).then_some(part));
        }
        if missing.is_empty() {
            return Ok(());
        }
        let media = Arc::clone(media);
        let read = tokio::task::spawn_blocking(move || media.read(&file)).await;
        let lost = |cause| Refusal::damage(format_args!("pack {pack} has lost a file: {cause}"));
        let whole = read.map_err(Refusal::internal)?.map_err(lost)?;
        for (part, bytes) in (0..).zip(whole.chunks(PART_BYTES as usize)) {
            if missing.contains(&part) {
                let bytes = file_part::encode(FilePart { file_size: file.size, bytes });
                let (key, record) = (address.key(part), Record { bytes, expires_at: until });
                // Another replica may have stored it meanwhile, and for less long.
                if !self.records.swap(key, None, Some(record), now).await? {
                    self.records.store.prolong(key, until, now).await?;
                }
            }
        }
        Ok(())
    }
}

impl OpenFile {
    /// Reads a part only when the one before it has been taken. `range` is within the file.
    pub fn bytes(self, range: Range<u32>) -> impl Stream<Item = Result<Bytes>> {
        let parts = range.start / PART_BYTES..range.end.div_ceil(PART_BYTES);
        let file = Arc::new(self);
        stream::iter(parts.map(Ok)).and_then(move |part| {
            let (file, start, range) = (Arc::clone(&file), part * PART_BYTES, range.clone());
            async move {
                let bytes = match part {
                    0 => Some(file.first_part.clone()),
                    _ => file.address.read(&file.records, part).await?.map(|(bytes, _)| bytes),
                };
                let wanted = range.start.saturating_sub(start) as usize
                    ..PART_BYTES.min(range.end - start) as usize;
                let whole = bytes.filter(|bytes| bytes.len() >= wanted.end);
                whole
                    .map(|bytes| bytes.slice(wanted))
                    .ok_or_else(|| Refusal::damage("a file has lost a part"))
            }
        })
    }
}
