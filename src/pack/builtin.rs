//! The packs that are compiled in. Each is read when it is first used.

use std::str::FromStr;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};

use super::fault::Faults;
use super::folder::Folder;
use super::manifest::{self, LoadedPack};
use crate::refusal::Refusal;
use crate::text::{either, quoted};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/data");
static ALL: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let builtin = |dir| Builtin { id: Folder::Builtin(dir).id(), dir, read: OnceLock::new() };
    DATA.dirs().map(builtin).collect()
});

pub(super) struct Builtin {
    pub id: String,
    dir: &'static Dir<'static>,
    read: OnceLock<Result<LoadedPack, Faults>>,
}

impl Builtin {
    pub fn load(&self) -> Result<&LoadedPack, Refusal> {
        let read = self.read.get_or_init(|| manifest::read(&Folder::Builtin(self.dir)));
        read.as_ref().map_err(Refusal::internal)
    }

    pub fn if_loaded(&self) -> Option<&LoadedPack> {
        self.read.get()?.as_ref().ok()
    }
}

/// The ids of the built-in packs to serve.
#[derive(Clone, Debug)]
pub struct BuiltinPacks(Vec<String>);

impl BuiltinPacks {
    pub fn all() -> Self {
        Self(ALL.iter().map(|builtin| builtin.id.clone()).collect())
    }

    pub(super) fn chosen(&self) -> impl Iterator<Item = &'static Builtin> {
        ALL.iter().filter(|builtin| self.0.contains(&builtin.id))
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
