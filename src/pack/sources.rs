//! The packs that a server offers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::fault::{Faults, Place};
use super::folder::{Folder, MANIFEST};
use super::manifest;
use super::unread::unread_files;
use crate::refusal::{Code, Refusal};
use crate::rules::Pack;
use crate::text::{either, near_names, quoted};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");

fn builtin_folders() -> impl Iterator<Item = Folder<'static>> {
    DATA.dirs().map(Folder::Builtin)
}

/// The ids of the built-in packs to serve.
#[derive(Clone, Debug)]
pub struct BuiltinPacks(Vec<String>);

impl BuiltinPacks {
    pub fn all() -> Self {
        Self(builtin_folders().map(|folder| folder.id()).collect())
    }
}

impl FromStr for BuiltinPacks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Self(known) = Self::all();
        let ids: Vec<String> = match text.trim() {
            "all" => return Ok(Self(known)),
            "none" => Vec::new(),
            ids => ids.split(',').map(|id| id.trim().to_owned()).collect(),
        };
        match ids.iter().find(|id| !known.contains(id)) {
            Some(id) => Err(format!(
                "no built-in pack is named {}; use all, none, or any of {}",
                quoted(id),
                either(known)
            )),
            None => Ok(Self(ids)),
        }
    }
}

/// The current revision of each pack, by id.
#[derive(Clone, Default)]
pub struct PackSet(BTreeMap<String, Arc<Pack>>);

/// Where a server's packs come from.
pub struct Sources {
    builtin: PackSet,
    /// Holds a folder for each of the operator's packs.
    folder: Option<PathBuf>,
}

impl Sources {
    pub fn new(builtin: &BuiltinPacks, folder: Option<PathBuf>) -> Result<Self, Faults> {
        Ok(Self { builtin: PackSet::builtin(builtin)?, folder })
    }

    /// The packs as they are now. One whose files have faults keeps its revision on `previous`.
    pub fn load(&self, previous: &PackSet) -> (PackSet, Faults) {
        let (mut packs, mut faults) = (self.builtin.clone(), Faults::default());
        match self.folder.as_deref().map_or(Ok(Vec::new()), pack_folders) {
            Ok(paths) => {
                paths.iter().for_each(|path| packs.add(&Folder::Disk(path), previous, &mut faults))
            }
            Err(faults) => return (previous.clone(), faults),
        }
        (packs, faults)
    }
}

/// Hidden folders are passed over: an import in progress, `.git`, and a ConfigMap's `..data`.
fn pack_folders(parent: &Path) -> Result<Vec<PathBuf>, Faults> {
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
    let is_hidden = |id: String| id.starts_with('.') || id == "lost+found" || id == "__MACOSX";
    paths.retain(|path| path.is_dir() && !is_hidden(Folder::Disk(path).id()));
    paths.sort();
    Ok(paths)
}

#[derive(Default)]
pub struct Checked {
    /// Those with no fault.
    pub packs: PackSet,
    pub faults: Faults,
    pub warnings: Vec<String>,
}

/// The pack in `path`, or each pack in its subfolders.
pub fn check(path: &Path) -> Checked {
    let mut checked = Checked::default();
    let paths = match pack_folders(path) {
        Ok(paths) if !paths.is_empty() => paths,
        Err(faults) if !path.is_dir() => return Checked { faults, ..checked },
        _ => vec![path.to_owned()],
    };
    for path in paths {
        let folder = Folder::Disk(&path);
        checked.packs.add(&folder, &PackSet::default(), &mut checked.faults);
        let kind = checked.packs.0.get(&folder.id()).map(|pack| pack.kind.name());
        checked.warnings.extend(kind.into_iter().flat_map(|kind| unread_files(&path, kind)));
    }
    checked
}

impl PackSet {
    pub fn builtin(chosen: &BuiltinPacks) -> Result<Self, Faults> {
        let (mut packs, mut faults) = (Self::default(), Faults::default());
        for folder in builtin_folders().filter(|folder| chosen.0.contains(&folder.id())) {
            packs.add(&folder, &Self::default(), &mut faults);
        }
        faults.or(packs)
    }

    fn add(&mut self, folder: &Folder, previous: &Self, faults: &mut Faults) {
        let read = manifest::read(folder).map_err(|found| faults.append(found));
        let pack = read.ok().map(Arc::new).or_else(|| previous.0.get(&folder.id()).cloned());
        self.0.extend(pack.map(|pack| (folder.id(), pack)));
    }

    /// In order of id.
    pub fn packs(&self) -> impl Iterator<Item = &Arc<Pack>> {
        self.0.values()
    }

    pub fn get(&self, id: &str) -> Result<&Arc<Pack>, Refusal> {
        self.0.get(id).ok_or_else(|| {
            let ids = || self.0.keys().map(String::as_str);
            let detail = format!("There is no pack {}. Use {}.", quoted(id), either(ids()));
            Refusal::new(Code::PackNotFound, detail).suggesting(near_names(id, ids()))
        })
    }
}
