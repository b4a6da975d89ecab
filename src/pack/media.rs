//! Where a pack's pictures and sounds are read from. A pack holds none of their bytes.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use include_dir::Dir;
use sha2::{Digest, Sha256};

use super::archive::Archive;
use super::reading::{MEBIBYTE, inside_path, read_within, resolve_inside};
use crate::rules::{FileType, MediaFile};
use crate::text::quoted;

pub const MAX_MEDIA_BYTES: u64 = 5 * MEBIBYTE;

/// For each path in a pack, the file that is to be copied there.
pub type MediaPaths = BTreeMap<String, PathBuf>;

pub(super) enum MediaFolder {
    Builtin(&'static Dir<'static>),
    Disk(PathBuf),
    Scattered(MediaPaths),
    Upload(Arc<Archive>),
}

/// The files that a pack has named so far.
pub struct Media {
    folder: MediaFolder,
    by_path: HashMap<String, MediaFile>,
    paths: HashMap<MediaFile, String>,
}

/// With no files.
impl Default for Media {
    fn default() -> Self {
        Self::new(MediaFolder::Scattered(MediaPaths::new()))
    }
}

impl Media {
    pub(super) fn new(folder: MediaFolder) -> Self {
        Self { folder, by_path: HashMap::new(), paths: HashMap::new() }
    }

    fn bytes(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        let inside = || inside_path(path).ok_or(ErrorKind::NotFound);
        let on_disk = match &self.folder {
            MediaFolder::Builtin(dir) => {
                let file = dir.get_file(dir.path().join(inside()?)).ok_or(ErrorKind::NotFound)?;
                return Ok(file.contents().into());
            }
            MediaFolder::Upload(zip) => return Ok(zip.read(&inside()?, MAX_MEDIA_BYTES)?.into()),
            MediaFolder::Disk(folder) => resolve_inside(folder, path.replace('\\', "/").as_ref())?,
            MediaFolder::Scattered(paths) => paths.get(path).ok_or(ErrorKind::NotFound)?.clone(),
        };
        Ok(read_within(&on_disk, MAX_MEDIA_BYTES)?.into())
    }

    pub(super) fn exists(&self, path: &str) -> bool {
        !self.bytes(path).is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }

    /// Reads the file at `path`, unless it has been read already.
    pub(super) fn add(&mut self, path: &str, file_type: FileType) -> io::Result<MediaFile> {
        if let Some(&file) = self.by_path.get(path) {
            return Ok(file);
        }
        let bytes = self.bytes(path)?;
        if bytes.is_empty() {
            return Err(io::Error::other("it is empty"));
        }
        let digest = Sha256::digest(&bytes).into();
        let file = MediaFile { digest, file_type, size: bytes.len() as u32 };
        self.by_path.insert(path.to_owned(), file);
        self.paths.insert(file, path.to_owned());
        Ok(file)
    }

    /// Fails if the file has changed since the pack was read.
    pub fn read(&self, file: &MediaFile) -> io::Result<Cow<'static, [u8]>> {
        let path = self.paths.get(file).ok_or(ErrorKind::NotFound)?;
        let bytes = self.bytes(path).ok().filter(|it| Sha256::digest(it)[..] == file.digest);
        let changed = || format!("{} has changed since the pack was read", quoted(path));
        bytes.ok_or_else(|| io::Error::other(changed()))
    }
}
