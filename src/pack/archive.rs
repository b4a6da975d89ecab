//! A pack's folder as a zip. Nothing in it is ever written to a disk.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Cursor, ErrorKind, Read};

use bytes::Bytes;
use zip::ZipArchive;

use super::fault::{Faults, Place};
use super::reading::{MANIFEST, MEBIBYTE, inside_path, leads_out, over_limit};
use crate::text::quoted;

pub const MAX_ARCHIVE_BYTES: u64 = 64 * MEBIBYTE;
const MAX_UNPACKED_BYTES: u64 = 256 * MEBIBYTE;
const MAX_FILES: usize = 20_000;
/// Begins each file's line in a zip's directory.
const DIRECTORY_MARK: &[u8] = b"PK\x01\x02";

pub struct Archive {
    zip: ZipArchive<Cursor<Bytes>>,
    /// The folder that holds the pack, with its slash; empty for the zip's root.
    pub(super) root: String,
    /// Each file's position in the zip, by its path from there.
    files: HashMap<String, usize>,
}

fn fault(message: impl Display) -> Faults {
    Faults::one("the zip", Place::File, format!("{message}."))
}

impl Archive {
    /// Checks the limits before it unpacks anything.
    pub fn open(bytes: Bytes) -> Result<Self, Faults> {
        // The zip crate reads the whole directory into memory before it can say how long that is.
        if memchr::memmem::find_iter(&bytes, DIRECTORY_MARK).nth(MAX_FILES).is_some() {
            return Err(fault(format_args!("it is over the limit of {MAX_FILES} files")));
        }
        let unreadable = |cause| fault(format_args!("this cannot be read as a zip: {cause}"));
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let (mut files, mut unpacked) = (HashMap::new(), 0u64);
        for position in 0..zip.len() {
            let file = zip.by_index_data(position).map_err(unreadable)?;
            let name = file.name().map_err(unreadable)?;
            let path = inside_path(&name)
                .ok_or_else(|| fault(format_args!("{} leads out of the folder", quoted(&name))))?;
            unpacked = unpacked.saturating_add(file.size());
            if !file.is_dir() && !path.starts_with("__MACOSX/") {
                files.insert(path, position);
            }
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(fault(format_args!("unpacked, {}", over_limit(MAX_UNPACKED_BYTES))));
        }
        if zip.has_duplicate_names() {
            return Err(fault("it has two files of one name"));
        }
        let root = find_root(&files)?;
        let inside = |(path, at): (String, _)| Some((path.strip_prefix(&root)?.to_owned(), at));
        Ok(Self { zip, files: files.into_iter().filter_map(inside).collect(), root })
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    pub(super) fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let (mut zip, limit) = (self.zip.clone(), limit.min(MAX_ARCHIVE_BYTES));
        let file = zip.by_index(*self.files.get(path).ok_or(ErrorKind::NotFound)?)?;
        let (size, mut bytes) = (file.size(), Vec::new());
        if file.is_symlink() {
            return Err(leads_out());
        } else if size > limit {
            return Err(over_limit(limit));
        }
        // The limits rest on the sizes that the zip states.
        match file.take(size + 1).read_to_end(&mut bytes)? as u64 == size {
            true => Ok(bytes),
            false => Err(io::Error::other("it does not have the size that the zip states")),
        }
    }
}

fn find_root(files: &HashMap<String, usize>) -> Result<String, Faults> {
    let folders = files.keys().filter_map(|path| path.strip_suffix(MANIFEST));
    let folders = folders.filter(|it| it.split_once('/').is_some_and(|(_, rest)| rest.is_empty()));
    match folders.collect::<Vec<_>>()[..] {
        _ if files.contains_key(MANIFEST) => Ok(String::new()),
        [only] => Ok(only.to_owned()),
        [] => Err(fault(format_args!("it has no {MANIFEST}, at its root or in its one folder"))),
        _ => Err(fault("it holds several packs. Upload each by itself")),
    }
}
