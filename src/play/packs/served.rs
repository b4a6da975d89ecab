//! The packs that are served, and any revision of them that is still in use.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use dashmap::DashMap;

use super::files::{Files, OpenFile};
use super::revisions::Revisions;
use crate::clock::{DAY, Moment};
use crate::game::Setup;
use crate::pack::{LoadedPack, PackSet};
use crate::play::records::{Records, unless_damaged};
use crate::play::work::bill_for_pool;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{MediaFile, Pack, Revision, RuleChanges};
use crate::store::Id;
use crate::text::quoted;

/// A store may lose its data, so what it once promised is trusted only this long.
const LEASE_TRUSTED_FOR: Duration = Duration::from_secs(60);

/// The game that a request asks for.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub pack: String,
    pub preset: Option<String>,
    pub rules: RuleChanges,
}

pub struct PackSetup {
    pub pack: Arc<Pack>,
    pub setup: Setup,
}

pub struct Packs {
    records: Records,
    current: RwLock<Arc<PackSet>>,
    pub(super) revisions: Revisions,
    pub(super) files: Files,
    leases: DashMap<Revision, Lease>,
}

/// The store's promise to keep a revision and its files.
struct Lease {
    taken_at: Moment,
    kept_until: Moment,
    /// It is void once the store has been emptied.
    contents: Id,
}

impl Packs {
    pub(in crate::play) fn new(records: Records, current: PackSet) -> Self {
        Self {
            current: RwLock::new(Arc::new(current)),
            revisions: Revisions::new(records.clone()),
            files: Files::new(records.clone()),
            leases: DashMap::new(),
            records,
        }
    }

    pub fn current(&self) -> Arc<PackSet> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Serves `packs` in place of all but the uploaded ones, once the store has their files. Games
    /// that have begun keep their revision.
    pub async fn replace(&self, mut packs: PackSet) -> Result<()> {
        self.keep_files_of(&packs).await?;
        let mut current = self.current.write().unwrap_or_else(PoisonError::into_inner);
        packs.uploaded.clone_from(&current.uploaded);
        *current = Arc::new(packs);
        Ok(())
    }

    pub(super) fn replace_uploaded(&self, uploaded: BTreeMap<String, LoadedPack>) {
        let mut current = self.current.write().unwrap_or_else(PoisonError::into_inner);
        Arc::make_mut(&mut current).uploaded = uploaded;
    }

    /// A folder's files are stored before any game needs them, since it may be edited at any time.
    pub async fn keep_files_of(&self, packs: &PackSet) -> Result<()> {
        for LoadedPack { pack, media } in packs.in_folders.values() {
            unless_damaged(self.files.keep(pack, media, self.records.now() + DAY).await.map(Some))?;
        }
        Ok(())
    }

    /// The pack `id` as it is now, or as it was at `revision`.
    pub async fn get(&self, id: &str, revision: Option<&str>) -> Result<Arc<Pack>> {
        let Some(revision) = revision else { return self.current().get(id).cloned() };
        if let Ok(named) = revision.parse()
            && let Some(pack) = self.find(named).await?.filter(|pack| pack.about.id == id)
        {
            return Ok(pack);
        }
        self.current().get(id)?;
        let detail = format!(
            "Pack {} has no revision {}. Use the `revision` of a game, or leave it out.",
            quoted(id),
            quoted(revision)
        );
        Err(Refusal::new(Code::PackNotFound, detail).at("revision"))
    }

    pub(in crate::play) fn choose(&self, choice: &Choice) -> Result<PackSetup> {
        let pack = self.current().get(&choice.pack).map_err(|refusal| refusal.at("/pack"))?.clone();
        let preset = pack.find_preset(choice.preset.as_deref())?;
        bill_for_pool(&pack, choice.rules.pool.as_ref().map_or(0, |filters| filters.len()));
        let rules = pack.rules(preset, &choice.rules)?;
        Ok(PackSetup { setup: Setup { revision: pack.revision, preset, rules }, pack })
    }

    /// The pack that a stored set-up names, if its preset and rules fit that pack.
    pub(in crate::play) async fn of_setup(&self, setup: &Setup) -> Result<Arc<Pack>> {
        let Setup { revision, preset, rules } = setup;
        let lost = || Refusal::damage(format_args!("the store has lost pack revision {revision}"));
        let pack = self.find(*revision).await?.ok_or_else(lost)?;
        if pack.about.presets.iter().all(|preset| preset.rules.pool != rules.pool) {
            bill_for_pool(&pack, rules.pool.len());
        }
        match pack.about.presets.get(usize::from(*preset)) {
            Some(preset) if preset.rules == *rules || rules.fit(&*pack.kind) => Ok(pack),
            _ => Err(Refusal::damage("a record is damaged: its rules do not fit its pack")),
        }
    }

    pub(in crate::play) async fn find(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        let current = self.current();
        if let Some(loaded) = current.at_revision(revision) {
            return Ok(Some(Arc::clone(&loaded.pack)));
        }
        match Box::pin(self.revisions.find(revision)).await {
            Ok(Some(pack)) => Ok(Some(pack)),
            // It may be a built-in pack that has not been read yet.
            failed => {
                let mut all = current.ids().into_iter().filter_map(|id| current.get(id).ok());
                all.find(|pack| pack.revision == revision).map_or(failed, |it| Ok(Some(it.clone())))
            }
        }
    }

    /// An image of any revision of `pack` that is still in use, by the name in its URL.
    pub async fn picture(&self, pack: &str, name: &str) -> Result<OpenFile> {
        let detail = "This pack has no such picture. Use a URL from an entry's `images`.";
        self.files
            .open(pack, true, name)
            .await?
            .ok_or_else(|| Refusal::new(Code::MediaNotFound, detail))
    }

    /// `file` comes from a game's view.
    pub async fn clue(&self, pack: &Pack, file: MediaFile) -> Result<OpenFile> {
        let (id, name) = (&pack.about.id, file.name());
        let lost =
            || Refusal::damage(format_args!("the store has lost a clue's file of pack {id}"));
        self.files.open(id, false, &name).await?.ok_or_else(lost)
    }

    /// Call this before storing a new record that names `pack` and lives until `until`.
    pub(in crate::play) async fn keep(
        &self,
        pack: &Arc<Pack>,
        until: Moment,
        now: Moment,
    ) -> Result<()> {
        self.records.tenancy.confirm().await?;
        self.keep_longer(pack, until, now).await
    }

    /// The same, for a record that is stored already.
    pub(in crate::play) async fn keep_longer(
        &self,
        pack: &Arc<Pack>,
        until: Moment,
        now: Moment,
    ) -> Result<()> {
        let (name, contents) = (pack.revision, self.records.tenancy.contents());
        let is_enough = |lease: &Lease| lease.kept_until >= until && lease.contents == contents;
        if self.leases.get(&name).is_some_and(|lease| is_enough(&lease)) {
            return Ok(());
        }
        let kept_until = until + DAY;
        let media = self.current().at_revision(name).map(|it| it.media.clone()).unwrap_or_default();
        // A game can go on without a picture.
        unless_damaged(Box::pin(self.files.keep(pack, &media, kept_until)).await.map(Some))?;
        Box::pin(self.revisions.keep(pack, kept_until, now)).await?;
        self.leases.insert(name, Lease { taken_at: now, kept_until, contents });
        Ok(())
    }

    pub(in crate::play) async fn sweep(&self, now: Moment) {
        self.leases.retain(|_, lease| now - lease.taken_at < LEASE_TRUSTED_FOR);
        self.revisions.sweep().await;
    }
}
