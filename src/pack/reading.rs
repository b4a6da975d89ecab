//! Reading a file that someone else made: no more than a limit, and never from outside its folder.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::fault::Place;
use crate::text::nfc;

pub const MEBIBYTE: u64 = 1024 * 1024;

pub fn over_limit(limit: u64) -> io::Error {
    io::Error::other(format!("it is over the limit of {} MiB", limit / MEBIBYTE))
}

pub(super) fn leads_out() -> io::Error {
    io::Error::other("its path or a link leads out of the folder")
}

/// Refuses a file over `limit` before reading it, or a pipe once it has given that much.
pub fn read_within(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(over_limit(limit));
    }
    Ok(bytes)
}

/// `path` in one spelling, with `/` between its steps. `None` unless it stays inside its folder.
pub fn inside_path(path: &str) -> Option<String> {
    let steps: Vec<&str> =
        path.split(['/', '\\']).filter(|&it| it != "." && !it.is_empty()).collect();
    let is_absolute = path.starts_with(['/', '\\']) || path.get(1..2) == Some(":");
    (!is_absolute && !steps.contains(&"..")).then(|| nfc(&steps.join("/")).into_owned())
}

/// Where the plain file at `path` really is, if that is inside `folder` once links are followed.
pub fn resolve_inside(folder: &Path, path: &Path) -> io::Result<PathBuf> {
    let resolved = folder.join(path).canonicalize()?;
    if !resolved.starts_with(folder.canonicalize()?) {
        return Err(leads_out());
    }
    resolved.is_file().then_some(resolved).ok_or_else(|| io::Error::other("it is no plain file"))
}

pub fn utf8(bytes: &[u8]) -> Result<&str, (Place, String)> {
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
