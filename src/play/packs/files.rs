//! Packs' pictures and sounds in the store, in parts, and the lists that say where each is. None of
//! these expires: `library` deletes them.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::{self, Stream, TryStreamExt};
use moka::future::Cache;

use crate::clock::Moment;
use crate::format::file_part::{self, FilePart, PART_BYTES};
use crate::format::ids;
use crate::play::storage::{Records, unless_damaged};
use crate::refusal::{Refusal, Result};
use crate::shelf::{FileList, PackCopy, StoredFile};
use crate::store::{Id, Key, Record, Store, Table};

/// Each takes about 150 bytes.
const LISTED_FILES_CACHED: u64 = 200_000;
const LISTS_CACHED_FOR: Duration = Duration::from_secs(60 * 60);

#[derive(Clone)]
pub struct Files {
    records: Records,
    lists: Cache<Id, Arc<FileList>>,
}

/// A file, ready to be sent.
pub struct OpenFile {
    pub size: u32,
    /// Its first part, or all of it.
    start: Bytes,
    /// Where its further parts are, unless all of it is in memory.
    rest: Option<(Records, Id)>,
}

fn part_key(file: Id, part: u32) -> Key {
    Key { table: Table::Files, id: ids::file_part(file, part) }
}

/// The part's bytes, and the size of the whole.
async fn read_part(records: &Records, file: Id, part: u32) -> Result<Option<(Bytes, u32)>> {
    let Some(record) = records.store.get(part_key(file, part), records.now()).await? else {
        return Ok(None);
    };
    let record = Bytes::from(record.bytes);
    let part = file_part::decode(&record).ok_or_else(|| Refusal::damage("a file is damaged"))?;
    Ok(Some((record.slice_ref(part.bytes), part.file_size)))
}

impl Files {
    pub fn new(records: Records) -> Self {
        let weight = |_: &Id, list: &Arc<FileList>| list.0.len() as u32;
        let lists = Cache::builder().weigher(weight).max_capacity(LISTED_FILES_CACHED);
        Self { records, lists: lists.time_to_idle(LISTS_CACHED_FOR).build() }
    }

    /// Empty where the copy has no list yet, or the store has lost it.
    pub async fn list_of(&self, copy: &PackCopy) -> Result<Arc<FileList>> {
        let Some(id) = copy.file_list else { return Ok(Arc::default()) };
        // A missing list comes as the error `None`, so that the cache does not remember it.
        let read = async {
            let list = unless_damaged(self.records.load::<FileList>(id).await)?;
            list.map(|list| Arc::new(list.value)).ok_or(None)
        };
        match self.lists.try_get_with(id, read).await {
            Ok(list) => Ok(list),
            Err(failure) => Arc::unwrap_or_clone(failure).map_or(Ok(Arc::default()), Err),
        }
    }

    pub async fn open(&self, id: Id) -> Result<Option<OpenFile>> {
        let first = read_part(&self.records, id, 0).await?;
        let rest = Some((self.records.clone(), id));
        Ok(first.map(|(start, size)| OpenFile { size, start, rest }))
    }

    /// `None` if the store has lost it.
    pub async fn read(&self, file: StoredFile) -> Result<Option<Vec<u8>>> {
        // An empty file has no part.
        if file.size == 0 {
            return Ok(Some(Vec::new()));
        }
        let Some(open) = self.open(file.id).await? else { return Ok(None) };
        open.read_all().await.map(Some)
    }

    pub async fn has(&self, id: Id) -> Result<bool> {
        Ok(self.records.store.prolong(part_key(id, 0), Moment::NEVER, self.records.now()).await?)
    }

    /// Safe to repeat. The first part is written last, so a file that has it is whole.
    pub async fn write(&self, id: Id, whole: &[u8]) -> Result<()> {
        for (part, bytes) in whole.chunks(PART_BYTES as usize).enumerate().rev() {
            let bytes = file_part::encode(FilePart { file_size: whole.len() as u32, bytes });
            let record = Record { bytes, expires_at: Moment::NEVER };
            self.records
                .swap(part_key(id, part as u32), None, Some(record), self.records.now())
                .await?;
        }
        Ok(())
    }

    pub async fn delete(&self, file: StoredFile) -> Result<()> {
        for part in 0..file.size.div_ceil(PART_BYTES) {
            self.records.remove_if(part_key(file.id, part), |_| true).await?;
        }
        Ok(())
    }

    pub async fn sweep(&self) {
        self.lists.run_pending_tasks().await;
    }
}

impl OpenFile {
    pub fn in_memory(bytes: Bytes) -> Self {
        Self { size: bytes.len() as u32, start: bytes, rest: None }
    }

    pub async fn read_all(self) -> Result<Vec<u8>> {
        let size = self.size;
        let append = async |mut all: Vec<u8>, part: Bytes| {
            all.extend_from_slice(&part);
            Ok(all)
        };
        self.bytes(0..size).try_fold(Vec::with_capacity(size as usize), append).await
    }

    /// Reads a part only when the one before it has been taken. `range` is within the file.
    pub fn bytes(self, range: Range<u32>) -> impl Stream<Item = Result<Bytes>> {
        let parts = range.start / PART_BYTES..range.end.div_ceil(PART_BYTES);
        let file = Arc::new(self);
        stream::iter(parts.map(Ok)).and_then(move |part| {
            let (file, start, range) = (Arc::clone(&file), part * PART_BYTES, range.clone());
            async move {
                let bytes = match &file.rest {
                    Some((records, id)) if part > 0 => {
                        read_part(records, *id, part).await?.map(|(bytes, _)| bytes)
                    }
                    _ => Some(file.start.slice(start as usize..)),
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
