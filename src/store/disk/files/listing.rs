//! Tells the database's own files from those that other programs leave among them.

use std::io;
use std::path::{Path, PathBuf};

/// What file managers, archivers and file servers put in any folder that they touch.
pub fn is_litter(path: &Path) -> bool {
    const NAMES: [&str; 8] = [
        ".DS_Store",
        ".AppleDouble",
        "__MACOSX",
        "Icon\r",
        "Thumbs.db",
        "desktop.ini",
        ".directory",
        "@eaDir",
    ];
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("._")
        || name.ends_with("Zone.Identifier")
        || NAMES.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Keyspaces and tables are named by numbers.
pub fn is_numbered(path: &Path) -> bool {
    path.file_name().and_then(|name| name.to_str()).is_some_and(|name| name.parse::<u64>().is_ok())
}

pub fn is_journal(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "jnl") && is_numbered(&path.with_extension(""))
}

pub fn children_and_litter(folder: &Path) -> io::Result<Vec<PathBuf>> {
    folder.read_dir()?.map(|entry| Ok(entry?.path())).collect()
}

pub fn children(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(children_and_litter(folder)?.into_iter().filter(|path| !is_litter(path)).collect())
}

pub fn keyspaces(database: &Path) -> io::Result<Vec<PathBuf>> {
    let children = children(&database.join("keyspaces"))?;
    Ok(children.into_iter().filter(|path| is_numbered(path) && path.is_dir()).collect())
}

/// None where the keyspace has no folder of tables.
pub fn tables(keyspace: &Path) -> Vec<PathBuf> {
    let children = children(&keyspace.join("tables")).unwrap_or_default();
    children.into_iter().filter(|path| is_numbered(path)).collect()
}

/// Oldest first.
pub fn journals(database: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = children(database)?;
    paths.retain(|path| is_journal(path));
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(paths)
}
