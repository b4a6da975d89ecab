//! A pack's files, wherever they are kept.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use include_dir::Dir;

use super::fault::{Faults, Place};
use crate::text::nfc;

pub const MANIFEST: &str = "pack.toml";
pub const MEBIBYTE: u64 = 1024 * 1024;
/// Room for the largest import, which may grow threefold on its way to UTF-8.
const MAX_FILE_BYTES: u64 = 256 * MEBIBYTE;
const MAX_MANIFEST_BYTES: u64 = 4 * MEBIBYTE;

pub enum Folder<'a> {
    Builtin(&'a Dir<'a>),
    Disk(&'a Path),
    /// An id, and the name and text of each file.
    Files(&'a str, &'a [(&'a str, &'a str)]),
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
            Self::Files(id, _) => (*id).to_owned(),
        }
    }

    /// How faults name one of its files.
    pub fn label(&self, file: &str) -> String {
        match self {
            Self::Builtin(_) => format!("data/{}/{file}", self.id()),
            Self::Disk(path) => path.join(file).display().to_string(),
            Self::Files(..) => file.to_owned(),
        }
    }

    pub fn has(&self, file: &str) -> bool {
        match self {
            Self::Disk(path) => path.join(file).symlink_metadata().is_ok(),
            _ => self.bytes(file).is_ok(),
        }
    }

    fn bytes(&self, file: &str) -> io::Result<Cow<'_, [u8]>> {
        let held = match self {
            Self::Builtin(dir) => dir.get_file(dir.path().join(file)).map(|file| file.contents()),
            Self::Files(_, files) => {
                files.iter().find(|(name, _)| *name == file).map(|(_, text)| text.as_bytes())
            }
            Self::Disk(path) => {
                let limit = if file == MANIFEST { MAX_MANIFEST_BYTES } else { MAX_FILE_BYTES };
                return read_within(&path.join(file), limit).map(Cow::Owned);
            }
        };
        held.map(Cow::Borrowed).ok_or_else(|| ErrorKind::NotFound.into())
    }

    /// A file's text, less any BOM.
    pub fn read(&self, file: &str, faults: &mut Faults) -> Option<Cow<'_, str>> {
        let text = match self.bytes(file) {
            Ok(Cow::Borrowed(bytes)) => utf8(bytes).map(Cow::Borrowed),
            Ok(Cow::Owned(bytes)) => utf8(&bytes).map(|text| text.to_owned().into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err((Place::File, "this file is missing.".to_owned()))
            }
            Err(error) => Err((Place::File, format!("this file cannot be read: {error}."))),
        };
        text.map_err(|(place, message)| faults.add(&self.label(file), place, message)).ok()
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, (Place, String)> {
    let advice = "Save the file as UTF-8 (in Excel: \"CSV UTF-8\").";
    let text = str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        (Place::after(&before), format!("this is not UTF-8. {advice}"))
    })?;
    if text.contains('\0') {
        return Err((Place::File, format!("this holds NUL bytes, as UTF-16 does. {advice}")));
    }
    Ok(text.trim_start_matches('\u{feff}'))
}

/// Refuses a file over `limit` before reading it, or a pipe once it has given that much.
pub fn read_within(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(io::Error::other(format!("it is over the limit of {} MiB", limit / MEBIBYTE)));
    }
    Ok(bytes)
}
