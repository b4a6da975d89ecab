//! The files of a disk store, beside the database itself.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::store::contract::{FORMAT_VERSION, Stored, Unavailable};

/// Enough that writing will not fail again at once.
const ROOM_NEEDED: usize = 1024 * 1024;

/// Makes the folder if need be, checks its format, and locks it for as long as the file is open.
pub fn claim(folder: &Path) -> Stored<File> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;

    let mut file =
        OpenOptions::new().read(true).append(true).create(true).open(folder.join("format"))?;
    file.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            Unavailable("another process is using it; for replicas, use Redis".into())
        }
        TryLockError::Error(error) => error.into(),
    })?;
    let mut version = String::new();
    file.read_to_string(&mut version)?;
    match version.trim().parse::<u64>() {
        Ok(version) if version <= FORMAT_VERSION.into() => {}
        Ok(newer) => return Err(Unavailable::newer_format(newer)),
        Err(_) if version.is_empty() => {
            writeln!(file, "{FORMAT_VERSION}")?;
            file.sync_all()?;
        }
        Err(_) => return Err(Unavailable("its file `format` holds no version number".into())),
    }
    Ok(file)
}

/// Whether the disk takes writes again.
pub fn check_room(folder: &Path) -> io::Result<()> {
    let path = folder.join("probe");
    let written = File::create(&path)
        .and_then(|mut file| file.write_all(&vec![1; ROOM_NEEDED]).and_then(|()| file.sync_data()));
    _ = fs::remove_file(path);
    written
}
