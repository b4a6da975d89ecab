//! Moves pictures and sounds to where a file list can name them, and takes their tags off on the way.
//!
//! Version 2 named a part by its pack, its file's name and its number, and let it expire. A part was
//! the version, the whole file's size in four big-endian bytes, and its own bytes.

use std::borrow::Cow;
use std::collections::HashSet;

use super::read;
use super::scan::for_each;
use crate::format::file_part::PART_BYTES;
use crate::format::ids;
use crate::media;
use crate::play::{Files, Records, unless_damaged};
use crate::refusal::{Refusal, Result};
use crate::rules::Pack;
use crate::rules::kinds::catalog::OwnFile;
use crate::shelf::{FileList, FileName, StoredFile};
use crate::store::{Id, Key, Record, Store, Table};

const HEAD_BYTES: usize = 5;

fn old_part(pack: &Pack, OwnFile { file, is_public }: OwnFile, part: u32) -> Id {
    let role: &[u8] = if is_public { b"image" } else { b"clue" };
    ids::hash(&[role, pack.about.id.as_bytes(), file.name().as_bytes(), &part.to_be_bytes()])
}

fn old_parts_of(pack: &Pack, own: OwnFile) -> impl Iterator<Item = Id> {
    (0..own.file.size.div_ceil(PART_BYTES)).map(move |part| old_part(pack, own, part))
}

pub fn old_parts(pack: &Pack) -> impl Iterator<Item = Id> {
    pack.files().into_iter().flat_map(|own| old_parts_of(pack, own))
}

/// Deletes every old part but `needed`, and the empty records that stood for all of a revision's.
pub async fn delete_old_parts(records: &Records, needed: &HashSet<Id>) -> Result<()> {
    let delete = async |key: Key, Record { bytes, .. }: &Record| {
        if (bytes.is_empty() || read::is_old(bytes)) && !needed.contains(&key.id) {
            records.swap(key, Some(bytes), None, records.now()).await?;
        }
        Ok(())
    };
    for_each(records, Table::Files, delete).await
}

/// Moves `pack`'s files, one at a time. Gives their list, and whether the store had them all.
pub async fn move_all(records: &Records, pack: &Pack) -> Result<(FileList, bool)> {
    let (files, mut list, mut is_whole) = (Files::new(records.clone()), FileList::default(), true);
    for own @ OwnFile { file, is_public } in pack.files() {
        // The same for each revision that has the file, and on each replica.
        let id = old_part(pack, own, 0);
        if let Some(old) = unless_damaged(read_old(records, pack, own).await)? {
            // An older release accepted this file, so it is kept even if its tags cannot be removed.
            files.write(id, &media::without_tags(&old).unwrap_or(Cow::Borrowed(&old))).await?;
        }
        let size = unless_damaged(files.open(id).await)?.map(|moved| moved.size);
        is_whole &= size.is_some();
        let stored = StoredFile { id, size: size.unwrap_or(file.size) };
        list.0.insert(FileName { is_public, name: file.name() }, stored);
        for id in old_parts_of(pack, own) {
            records.remove_if(Key { table: Table::Files, id }, read::is_old).await?;
        }
    }
    Ok((list, is_whole))
}

/// `None` where a part is gone, as it is once the file has been moved.
async fn read_old(records: &Records, pack: &Pack, own: OwnFile) -> Result<Option<Vec<u8>>> {
    let mut whole = Vec::new();
    for id in old_parts_of(pack, own) {
        let Some(part) = records.store.get(Key { table: Table::Files, id }, records.now()).await?
        else {
            return Ok(None);
        };
        whole.extend(
            part.bytes.get(HEAD_BYTES..).ok_or_else(|| Refusal::damage("a file is damaged"))?,
        );
    }
    Ok(Some(whole))
}
