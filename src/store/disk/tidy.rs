//! Clears away what holds no data, but would stop fjall from opening its folder.

use std::fs;
use std::path::Path;

use super::files::{journal, listing};
use crate::store::error::{Stored, Unavailable};

/// fjall takes every `*.jnl` for a journal, every folder among the keyspaces for a keyspace, and
/// all that is among the tables for a table. It fails or panics if one has no number for a name.
pub fn remove_litter(database: &Path) -> Stored<()> {
    let has_journals_ending =
        |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jnl"));
    clear(database, |path| has_journals_ending(path) && !listing::is_journal(path))?;
    clear(&database.join("keyspaces"), |path| path.is_dir() && !listing::is_numbered(path))?;
    for keyspace in listing::keyspaces(database).unwrap_or_default() {
        clear(&keyspace.join("tables"), |path| !listing::is_numbered(path))?;
    }
    Ok(())
}

/// Only known litter is deleted. Anything else, such as a copy that a syncing tool made, may hold data.
fn clear(folder: &Path, is_in_the_way: impl Fn(&Path) -> bool) -> Stored<()> {
    let children = listing::children_and_litter(folder).unwrap_or_default();
    for path in children.iter().filter(|path| is_in_the_way(path)) {
        let remove = if path.is_dir() { fs::remove_dir_all } else { fs::remove_file };
        // macOS removes `._name` by itself along with `name`.
        let is_gone = listing::is_litter(path) && (remove(path).is_ok() || !path.exists());
        if !is_gone {
            let path = path.display();
            return Err(Unavailable(format!("{path} is no part of the store; move it elsewhere")));
        }
    }
    Ok(())
}

/// fjall makes an empty journal and then its version file, and cannot go on from a stop in between.
/// Call it only for a store that has answered no write.
pub fn undo_a_cut_creation(database: &Path) -> Stored<()> {
    let (version, journal) = (database.join("version"), database.join("0.jnl"));
    let is_blank = |bytes: Vec<u8>| journal::pieces(&bytes).next().is_none();
    if !version.metadata().is_ok_and(|file| file.len() > 0)
        && listing::keyspaces(database).is_ok_and(|keyspaces| keyspaces.is_empty())
        && fs::read(&journal).is_ok_and(is_blank)
    {
        _ = fs::remove_file(version);
        fs::remove_file(journal)?;
    }
    Ok(())
}
