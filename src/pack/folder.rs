//! A pack's files, wherever they are kept.

use std::borrow::Cow;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::Dir;

use super::bundle::Bundle;
use super::fault::{Faults, Place};
use super::media::{MediaFolder, MediaPaths};
use super::names::Listings;
use super::reading::{MEBIBYTE, read_within, utf8};
use crate::text::nfc;

/// Room for the largest import, which may grow threefold on its way to UTF-8.
const MAX_FILE_BYTES: u64 = 256 * MEBIBYTE;
const MAX_MANIFEST_BYTES: u64 = 4 * MEBIBYTE;

pub enum Folder<'a> {
    Builtin(&'static Dir<'static>),
    Disk(&'a Path),
    /// An id, the name and text of each file, and where its pictures and sounds are for now.
    New(&'a str, &'a [(&'a str, &'a str)], &'a MediaPaths),
    /// An id, and its zip or its draft.
    Upload(&'a str, Arc<dyn Bundle>),
}

impl Folder<'_> {
    /// The folder's name, which is its pack's id.
    pub fn id(&self) -> String {
        match self {
            Self::Builtin(dir) => dir.path().to_string_lossy().into_owned(),
            Self::Disk(path) => {
                let resolved = || path.canonicalize().ok()?.file_name().map(ToOwned::to_owned);
                let name =
                    path.file_name().map(ToOwned::to_owned).or_else(resolved).unwrap_or_default();
                nfc(&name.to_string_lossy()).into_owned()
            }
            Self::New(id, ..) | Self::Upload(id, _) => (*id).to_owned(),
        }
    }

    /// Whether someone is making or sending it now, and so can mend it before anything is served.
    pub(super) fn is_new(&self) -> bool {
        matches!(self, Self::New(..) | Self::Upload(..))
    }

    /// How faults name one of its files.
    pub(crate) fn label(&self, file: &str) -> String {
        match self {
            Self::Builtin(_) => format!("data/{}/{file}", self.id()),
            Self::Disk(path) => path.join(file).display().to_string(),
            Self::New(..) => file.to_owned(),
            Self::Upload(_, bundle) => format!("{}{file}", bundle.root()),
        }
    }

    pub(super) fn has(&self, file: &str) -> bool {
        match self {
            Self::Disk(path) => on_disk(path, file).symlink_metadata().is_ok(),
            Self::Upload(_, bundle) => bundle.find(file).is_some(),
            _ => self.bytes(file).is_ok(),
        }
    }

    pub(crate) fn media(&self) -> MediaFolder {
        match self {
            Self::Builtin(dir) => MediaFolder::Builtin(dir),
            Self::Disk(path) => MediaFolder::Disk(Listings::of(path)),
            Self::New(.., paths) => MediaFolder::Scattered((*paths).clone()),
            Self::Upload(_, bundle) => MediaFolder::Upload(Arc::clone(bundle)),
        }
    }

    fn bytes(&self, file: &str) -> io::Result<Cow<'_, [u8]>> {
        let limit = if file.ends_with(".toml") { MAX_MANIFEST_BYTES } else { MAX_FILE_BYTES };
        let held = match self {
            Self::Builtin(dir) => dir.get_file(dir.path().join(file)).map(|file| file.contents()),
            Self::New(_, files, _) => {
                files.iter().find(|(name, _)| *name == file).map(|(_, text)| text.as_bytes())
            }
            Self::Disk(path) => return read_within(&on_disk(path, file), limit).map(Cow::Owned),
            Self::Upload(_, bundle) => return bundle.read(file, limit).map(Cow::Owned),
        };
        held.map(Cow::Borrowed).ok_or_else(|| ErrorKind::NotFound.into())
    }

    /// A file's text, less any BOM.
    pub(crate) fn read(&self, file: &str, faults: &mut Faults) -> Option<Cow<'_, str>> {
        let text = match self.bytes(file) {
            Ok(Cow::Borrowed(bytes)) => utf8(bytes).map(Cow::Borrowed),
            Ok(Cow::Owned(bytes)) => utf8(&bytes).map(|text| text.to_owned().into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let advice = match self.has(&format!("{file}.txt")) {
                    true => format!(" Rename {file}.txt, to which an editor has added \".txt\"."),
                    false => String::new(),
                };
                Err((Place::File, format!("this file is missing.{advice}")))
            }
            Err(error) => Err((Place::File, format!("this file cannot be read: {error}."))),
        };
        text.map_err(|(place, message)| faults.add(&self.label(file), place, message)).ok()
    }
}

fn on_disk(folder: &Path, file: &str) -> PathBuf {
    folder.join(Listings::of(folder).find(file).as_deref().unwrap_or(file))
}
