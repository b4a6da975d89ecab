//! Where a pack's pictures and sounds are read from. A pack holds none of their bytes, and knows
//! each file only as it is without its tags.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use include_dir::Dir;
use sha2::{Digest, Sha256};

use super::bundle::Bundle;
use super::names::Listings;
use super::reading::{MEBIBYTE, inside_path, read_within, resolve_inside};
use crate::media::{TagsStay, without_tags};
use crate::rules::{FileType, MediaFile};
use crate::text::quoted;

const MAX_PICTURE_BYTES: u64 = 5 * MEBIBYTE;
const MAX_SOUND_BYTES: u64 = 20 * MEBIBYTE;
/// What to do about a file whose tags cannot be removed.
pub const SAVE_AGAIN: &str = "Save it again from an editor, in the format that its name says.";

/// For each path in a pack, the file that is to be copied there.
pub type MediaPaths = BTreeMap<String, PathBuf>;

type Sha = [u8; 32];

/// How large the file at `path` may be, by the ending of its name.
pub fn size_limit(path: &str) -> u64 {
    match FileType::of_path(path).is_some_and(FileType::is_audio) {
        true => MAX_SOUND_BYTES,
        false => MAX_PICTURE_BYTES,
    }
}

pub(crate) enum MediaFolder {
    Builtin(&'static Dir<'static>),
    Disk(Listings),
    Scattered(MediaPaths),
    Upload(Arc<dyn Bundle>),
}

impl MediaFolder {
    /// The one spelling of the path that `typed` names. It reads no file.
    pub fn find(&mut self, typed: &str) -> Option<String> {
        match self {
            Self::Builtin(dir) => inside_path(typed).filter(|it| dir.contains(dir.path().join(it))),
            Self::Disk(listings) => listings.find(typed),
            Self::Scattered(paths) => paths.contains_key(typed).then(|| typed.to_owned()),
            Self::Upload(bundle) => bundle.find(typed).map(str::to_owned),
        }
    }

    /// The names of the files right in `subfolder`, in order, if it is on a disk or in a bundle.
    pub fn names_in(&mut self, subfolder: &str) -> Vec<String> {
        let mut names: Vec<String> = match self {
            Self::Disk(listings) => {
                let found = listings.find(subfolder).map(|it| listings.folder.join(it));
                let entries = found.and_then(|path| path.read_dir().ok()).into_iter().flatten();
                entries.flatten().filter_map(|it| it.file_name().into_string().ok()).collect()
            }
            Self::Upload(bundle) => {
                (bundle.paths().into_iter().filter_map(|path| path.rsplit_once('/')))
                    .filter(|(folder, _)| folder.eq_ignore_ascii_case(subfolder))
                    .map(|(_, name)| name.to_owned())
                    .collect()
            }
            Self::Builtin(_) | Self::Scattered(_) => Vec::new(),
        };
        names.sort();
        names
    }

    pub fn read(&self, path: &str) -> io::Result<Cow<'static, [u8]>> {
        let on_disk = match self {
            Self::Builtin(dir) => {
                let file = dir.get_file(dir.path().join(path)).ok_or(ErrorKind::NotFound)?;
                return Ok(file.contents().into());
            }
            Self::Upload(bundle) => return Ok(bundle.read(path, size_limit(path))?.into()),
            Self::Disk(listings) => resolve_inside(&listings.folder, path.as_ref())?,
            Self::Scattered(paths) => paths.get(path).ok_or(ErrorKind::NotFound)?.clone(),
        };
        Ok(read_within(&on_disk, size_limit(path))?.into())
    }
}

/// The files that a pack has named so far.
pub struct Media {
    folder: MediaFolder,
    /// What came of reading each path, so that none is read again however many cells name it.
    by_path: HashMap<String, Result<Sha, Arc<io::Error>>>,
    by_digest: HashMap<Sha, FileSource>,
}

/// Where the bytes of one digest come from.
struct FileSource {
    path: String,
    size: u32,
    digest_with_tags: Sha,
    /// Whether another path has these bytes with other tags.
    has_twin: bool,
    tags_stay: Option<TagsStay>,
}

impl FileSource {
    fn new(path: &str, size: u32, digest_with_tags: Sha, tags_stay: Option<TagsStay>) -> Self {
        Self { path: path.to_owned(), size, digest_with_tags, has_twin: false, tags_stay }
    }

    /// Also gives the digest that the file has once its tags are off.
    fn of(path: &str, tagged: &[u8]) -> io::Result<(Sha, Self)> {
        if tagged.is_empty() {
            return Err(io::Error::other("it is empty"));
        }
        let (cleaned, digest_with_tags) = (without_tags(tagged), Sha256::digest(tagged).into());
        let (digest, size) = match &cleaned {
            Ok(Cow::Owned(cleaned)) => (Sha256::digest(cleaned).into(), cleaned.len()),
            _ => (digest_with_tags, tagged.len()),
        };
        Ok((digest, Self::new(path, size as u32, digest_with_tags, cleaned.err())))
    }
}

/// With no files.
impl Default for Media {
    fn default() -> Self {
        Self::new(MediaFolder::Scattered(MediaPaths::new()))
    }
}

impl Media {
    pub(super) fn new(folder: MediaFolder) -> Self {
        Self { folder, by_path: HashMap::new(), by_digest: HashMap::new() }
    }

    pub(super) fn exists(&mut self, typed: &str) -> bool {
        self.folder.find(typed).is_some()
    }

    /// Reads the file that `typed` names, unless it has been read already.
    pub(super) fn add(&mut self, typed: &str, file_type: FileType) -> io::Result<MediaFile> {
        let path = self.folder.find(typed).ok_or(ErrorKind::NotFound)?;
        if !self.by_path.contains_key(&path) {
            let read = self.read_first(&path).map_err(Arc::new);
            self.by_path.insert(path.clone(), read);
        }
        let digest = self.by_path[&path].clone().map_err(|it| io::Error::new(it.kind(), it))?;
        Ok(MediaFile { digest, file_type, size: self.by_digest[&digest].size })
    }

    fn read_first(&mut self, path: &str) -> io::Result<Sha> {
        let (digest, new) = match &self.folder {
            MediaFolder::Upload(bundle)
                if let Some((digest, size)) = bundle.known_without_tags(path) =>
            {
                (digest, FileSource::new(path, size, digest, None))
            }
            folder => FileSource::of(path, &folder.read(path)?)?,
        };
        let digest_with_tags = new.digest_with_tags;
        let source = self.by_digest.entry(digest).or_insert(new);
        source.has_twin |= source.digest_with_tags != digest_with_tags;
        Ok(digest)
    }

    /// Whether the pack names the file at `path`.
    pub fn names(&self, path: &str) -> bool {
        self.by_path.contains_key(path)
    }

    /// A message for a file that is served with its tags.
    pub(super) fn why_tags_stay(&self, file: &MediaFile) -> Option<String> {
        let why = self.by_digest.get(&file.digest)?.tags_stay.as_ref()?;
        Some(format!("this file's tags cannot be removed, since {why}. {SAVE_AGAIN}"))
    }

    /// Whether the pack has several files that differ from `file` and each other only in their tags.
    pub(super) fn has_twins(&self, file: &MediaFile) -> bool {
        self.by_digest.get(&file.digest).is_some_and(|source| source.has_twin)
    }

    /// The first path by which the pack names `file`.
    pub(super) fn path_of(&self, file: &MediaFile) -> &str {
        self.by_digest.get(&file.digest).map_or("", |source| &source.path)
    }

    /// Without its tags, if those can be removed. Fails if the file has changed since the pack was read.
    pub fn read(&self, file: &MediaFile) -> io::Result<Cow<'static, [u8]>> {
        let FileSource { path, .. } =
            self.by_digest.get(&file.digest).ok_or(ErrorKind::NotFound)?;
        let bytes = self.folder.read(path).ok().map(|tagged| match without_tags(&tagged) {
            Ok(Cow::Owned(cleaned)) => cleaned.into(),
            _ => tagged,
        });
        let changed = || format!("{} has changed since the pack was read", quoted(path));
        let unchanged = bytes.filter(|it| Sha256::digest(it)[..] == file.digest);
        unchanged.ok_or_else(|| io::Error::other(changed()))
    }
}
