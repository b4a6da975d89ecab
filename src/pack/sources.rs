//! Reads the operator's folder of packs.

use std::path::{Path, PathBuf};

use super::builtin::BuiltinPacks;
use super::fault::{Faults, Place};
use super::file_names::MANIFEST;
use super::folder::Folder;
use super::manifest;
use super::set::PackSet;

/// Where a server's own packs come from.
pub struct Sources {
    pub builtin: BuiltinPacks,
    /// Holds a folder for each of the operator's packs.
    pub folder: Option<PathBuf>,
}

impl Sources {
    /// The packs as they are now. One whose files have faults keeps the revision that it has in `previous`.
    pub fn load(&self, previous: &PackSet) -> (PackSet, Faults) {
        let (mut packs, mut faults) = (PackSet::builtin(&self.builtin), Faults::default());
        let paths = match self.folder.as_deref().map_or(Ok(Vec::new()), pack_folders) {
            Ok(paths) => paths,
            Err(faults) => return (previous.clone(), faults),
        };
        for folder in paths.iter().map(|path| Folder::Disk(path)) {
            let read = manifest::read(&folder).map_err(|found| faults.append(found));
            let loaded = read.ok().or_else(|| previous.in_folders.get(&folder.id()).cloned());
            packs.in_folders.extend(loaded.map(|loaded| (folder.id(), loaded)));
        }
        (packs, faults)
    }
}

/// Hidden folders are passed over: an import in progress, `.git`, and a ConfigMap's `..data`. So is
/// the default store, which `--packs .` would find.
pub fn pack_folders(parent: &Path) -> Result<Vec<PathBuf>, Faults> {
    let fault = |message: String| Faults::one(&parent.display().to_string(), Place::File, message);
    if Folder::Disk(parent).has(MANIFEST) {
        return Err(fault(
            "this folder is itself a pack. Give the folder that holds it.".to_owned(),
        ));
    }
    let paths =
        parent.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        paths.map_err(|error| fault(format!("this folder cannot be read: {error}.")))?;
    let is_hidden = |id: String| {
        id.starts_with('.') || ["lost+found", "__MACOSX", "guessd-data"].contains(&&*id)
    };
    paths.retain(|path| path.is_dir() && !is_hidden(Folder::Disk(path).id()));
    paths.sort();
    Ok(paths)
}
