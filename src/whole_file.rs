//! Writes a file whole or not at all.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::store::sync_folder;

const PREFIX: &str = "guessd-";
const SUFFIX: &str = ".part";

/// A new file beside the one that it will replace. On Unix only its owner can read it. It is
/// deleted if it is dropped.
pub struct WholeFile {
    file: NamedTempFile,
    target: PathBuf,
}

impl WholeFile {
    pub fn of(target: &Path) -> io::Result<Self> {
        // Without these checks, the rename would replace a link or a device itself.
        let target = match target.metadata() {
            Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
            Ok(_) if target.is_symlink() => target.canonicalize()?,
            _ => std::path::absolute(target)?,
        };
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?;
        Ok(Self { file, target })
    }

    /// Deletes the unfinished files that a killed process has left in `folder`. Nothing else may be
    /// writing a `WholeFile` there.
    pub fn remove_leftovers(folder: &Path) -> io::Result<()> {
        let is_leftover = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        for entry in folder.read_dir()?.flatten() {
            if entry.file_name().to_str().is_some_and(is_leftover) {
                std::fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    pub fn put_in_place(self) -> io::Result<()> {
        self.file.as_file().sync_all()?;
        self.file.persist(&self.target)?;
        self.target.parent().map_or(Ok(()), sync_folder)
    }
}
