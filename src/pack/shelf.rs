//! The packs that a server offers.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::fault::Faults;
use super::folder::Folder;
use super::{Pack, manifest};
use crate::refusal::{Code, Refusal};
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
pub struct Shelf(BTreeMap<String, Arc<Pack>>);

impl Shelf {
    pub fn builtin(chosen: &BuiltinPacks) -> Result<Self, Faults> {
        let (mut shelf, mut faults) = (Self::default(), Faults::default());
        for folder in builtin_folders().filter(|folder| chosen.0.contains(&folder.id())) {
            match manifest::read(&folder) {
                Ok(pack) => drop(shelf.0.insert(folder.id(), Arc::new(pack))),
                Err(found) => faults.append(found),
            }
        }
        if faults.is_empty() { Ok(shelf) } else { Err(faults) }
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
