//! The current revision of each pack that a server offers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::builtin::{Builtin, BuiltinPacks};
use super::manifest::LoadedPack;
use crate::refusal::{Facts, Refusal};
use crate::rules::{Pack, Revision};
use crate::text::{either, excerpt, near_names, quoted};

/// Where packs share an id, a folder's hides an upload, and either hides a built-in pack.
#[derive(Clone, Default)]
pub struct PackSet {
    pub in_folders: BTreeMap<String, LoadedPack>,
    pub uploaded: BTreeMap<String, LoadedPack>,
    builtin: Vec<&'static Builtin>,
}

/// Where a served pack comes from. Only an upload can be edited on the server.
#[derive(Clone, Copy, PartialEq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PackOrigin {
    Folder,
    Upload,
    Builtin,
}

impl PackSet {
    pub fn builtin(chosen: &BuiltinPacks) -> Self {
        Self { builtin: chosen.chosen().collect(), ..Self::default() }
    }

    pub fn ids(&self) -> BTreeSet<&str> {
        let builtin = self.builtin.iter().map(|builtin| &builtin.id);
        self.in_folders.keys().chain(self.uploaded.keys()).chain(builtin).map(|id| &**id).collect()
    }

    /// `id` must be that of a pack that is served.
    pub fn origin_of(&self, id: &str) -> PackOrigin {
        match (self.in_folders.contains_key(id), self.uploaded.contains_key(id)) {
            (true, _) => PackOrigin::Folder,
            (_, true) => PackOrigin::Upload,
            _ => PackOrigin::Builtin,
        }
    }

    pub fn has_builtin(&self, id: &str) -> bool {
        self.builtin.iter().any(|builtin| builtin.id == id)
    }

    pub fn get(&self, id: &str) -> Result<&Arc<Pack>, Refusal> {
        if let Some(loaded) = self.in_folders.get(id).or_else(|| self.uploaded.get(id)) {
            return Ok(&loaded.pack);
        }
        let builtin = self.builtin.iter().find(|builtin| builtin.id == id).ok_or_else(|| {
            let detail = format!("There is no pack {}. Use {}.", quoted(id), either(self.ids()));
            Refusal::of(Facts::PackNotFound { pack: excerpt(id) }, detail)
                .suggesting(near_names(id, self.ids()))
        })?;
        Ok(&builtin.load()?.pack)
    }

    /// The packs on offer that are not built in.
    pub fn of_the_operator(&self) -> impl Iterator<Item = &Arc<Pack>> {
        let uploaded = self.uploaded.iter().filter(|(id, _)| !self.in_folders.contains_key(*id));
        uploaded.chain(&self.in_folders).map(|(_, loaded)| &loaded.pack)
    }

    /// The packs whose files this server has: a folder's, and the built-in ones that have been read.
    pub fn own(&self) -> impl Iterator<Item = &LoadedPack> {
        self.in_folders.values().chain(self.builtin.iter().filter_map(|it| it.if_loaded()))
    }

    pub fn own_at(&self, revision: Revision) -> Option<&LoadedPack> {
        self.own().find(|own| own.pack.revision == revision)
    }

    /// Passes over any built-in pack that has not been read yet.
    pub fn at_revision(&self, revision: Revision) -> Option<&LoadedPack> {
        self.own().chain(self.uploaded.values()).find(|loaded| loaded.pack.revision == revision)
    }
}
