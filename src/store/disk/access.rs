//! Whether this process may use a folder, and what its operator can do if not.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::files::listing::children;
use crate::store::error::{StoreError, Stored, Unavailable};

const OR_ANOTHER: &str = "choose another folder with --store";

/// By number on Unix, since a container's user has no name outside it.
fn our_user() -> String {
    #[cfg(unix)]
    return rustix::process::geteuid().as_raw().to_string();
    #[cfg(not(unix))]
    return std::env::var("USERNAME").unwrap_or_else(|_| "unknown".into());
}

/// Explains `error`, which came from `file` of the store in `folder`.
pub fn no_access(folder: &Path, file: &Path, error: &io::Error) -> StoreError {
    let (user, folder) = (our_user(), std::path::absolute(folder).unwrap_or(folder.into()));
    let remedy = match error.kind() {
        ErrorKind::PermissionDenied if cfg!(unix) => format!(
            "As root, run: mkdir -p {folder:?} && chown -R {user} {folder:?} && chmod -R u+rwX {folder:?}"
        ),
        ErrorKind::PermissionDenied => "Give that user full control of the folder".into(),
        ErrorKind::ReadOnlyFilesystem => "Mount a volume there that can be written".into(),
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "A file is where a folder should be, so move it".into()
        }
        _ => "Check the disk".into(),
    };
    Unavailable(format!(
        "guessd runs as user {user}, and cannot use {}: {error}. {remedy}; or {OR_ANOTHER}",
        file.display()
    ))
}

pub fn in_use() -> StoreError {
    Unavailable(format!(
        "another process is using it. This one runs as user {}. Stop the other guessd, or {OR_ANOTHER}; replicas need Redis",
        our_user()
    ))
}

/// Fails if we may not write to `path`, or to anything in it. Without this check, a file that root once
/// left there would be taken for damage, or would make writes fail hours later.
pub fn check_writable(folder: &Path, path: &Path) -> Stored<()> {
    let inside = match path.is_dir() {
        true => tempfile::tempfile_in(path).and_then(|_| children(path)),
        false => File::options().read(true).write(true).open(path).map(|_| Vec::new()),
    };
    match inside {
        Ok(inside) => inside.iter().try_for_each(|child| check_writable(folder, child)),
        Err(error) if is_refusal(&error) => Err(no_access(folder, path, &error)),
        // A missing file and a full disk have messages of their own.
        Err(_) => Ok(()),
    }
}

fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
}
