//! The files of a disk store, beside the database itself.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{access, stamp};
use crate::store::error::{Damaged, StoreError, Stored, Unavailable};
use crate::store::model::FORMAT_VERSION;

pub const DATABASE: &str = "db";
const FORMAT: &str = "format";
/// How much `check_room` writes: enough that the store's own writes will not fail again at once.
const ROOM_NEEDED: usize = 1024 * 1024;

/// A store's folder, locked until this is dropped.
pub struct LockedFolder {
    pub path: PathBuf,
    /// Holds the lock, and the newest version that has been written to the store.
    format: File,
    has_this_format: AtomicBool,
}

impl LockedFolder {
    /// Makes the folder if need be, and checks its format.
    pub fn claim(path: &Path) -> Stored<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(path).map_err(|it| access::no_access(path, path, &it))?;
        std::path::absolute(path)?.parent().map_or(Ok(()), sync_folder)?;

        let (name, mut text) = (path.join(FORMAT), Vec::new());
        // Not opened to append, since Windows cannot shorten a file through such a handle.
        let format =
            OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&name);
        let mut format = locked(format.map_err(|error| access::no_access(path, &name, &error))?)?;
        for own in [stamp::FILE, DATABASE] {
            access::check_writable(path, &path.join(own))?;
        }
        format.read_to_end(&mut text)?;
        let version = match String::from_utf8_lossy(&text).trim() {
            "" => Ok(0),
            digits => digits.parse::<u64>(),
        };
        let unreadable =
            |_| Damaged(format!("{} holds no version number; empty that file", name.display()));
        match version.map_err(unreadable)? {
            newer if newer > u64::from(FORMAT_VERSION) => Err(Unavailable(format!(
                "{} says that {}. If no later release has used it, that file is damaged; empty it",
                name.display(),
                StoreError::newer_format(newer)
            ))),
            version => {
                let has_this_format = AtomicBool::new(version == u64::from(FORMAT_VERSION));
                Ok(Self { path: path.to_owned(), format, has_this_format })
            }
        }
    }

    /// Call it before each write, and not on opening, so that the old release can still open a store
    /// after a start that was refused.
    pub fn mark_as_this_format(&self) -> io::Result<()> {
        if !self.has_this_format.load(Relaxed) {
            let (mut file, line) = (&self.format, format!("{FORMAT_VERSION}\n"));
            file.rewind()?;
            file.write_all(line.as_bytes())?;
            file.set_len(line.len() as u64)?;
            file.sync_all()?;
            self.has_this_format.store(true, Relaxed);
        }
        Ok(())
    }
}

fn locked(file: File) -> Stored<File> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(access::in_use()),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// Takes the lock without writing anything.
pub fn lock_if_there(folder: &Path) -> Stored<Option<File>> {
    File::open(folder.join(FORMAT)).ok().map(locked).transpose()
}

/// Makes the names in `folder` outlast a power cut, where the system has a way to. Windows has
/// none, nor have some shared folders.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, ReadOnlyFilesystem, Unsupported};
    if cfg!(windows) {
        return Ok(());
    }
    File::open(folder).and_then(|folder| folder.sync_all()).or_else(|error| match error.kind() {
        InvalidInput | PermissionDenied | ReadOnlyFilesystem | Unsupported => Ok(()),
        _ => Err(error),
    })
}

/// Whether the disk takes writes again.
pub fn check_room(folder: &Path) -> io::Result<()> {
    let path = folder.join("probe");
    let written = File::create(&path)
        .and_then(|mut file| file.write_all(&vec![1; ROOM_NEEDED]).and_then(|()| file.sync_data()));
    _ = fs::remove_file(path);
    written
}
