//! The packs that are served, and any revision of them that is still in use.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use dashmap::DashMap;

use super::library::{AtHand, Library};
use crate::clock::Moment;
use crate::game::{Setup, Viewer};
use crate::pack::{LoadedPack, PackSet};
use crate::play::caller::Identity;
use crate::play::storage::{Records, unless_damaged};
use crate::play::work::bill_for_pool;
use crate::refusal::{Code, Facts, Refusal, Result};
use crate::rules::{Pack, Revision, RuleChanges};
use crate::shelf::{PackCopy, Shelf, Source, Stage};
use crate::store::Id;
use crate::text::{excerpt, quoted};

/// A store may lose its data, so what it once promised is trusted only this long.
const LEASE_TRUSTED_FOR: Duration = Duration::from_secs(60);

/// A revision is kept this much longer than a record needs, so that few requests write the shelf.
const SPARE: Duration = Duration::from_secs(5 * 60);
/// How long a folder's pack outlasts the last upkeep of a server that offers it.
const FOLDER_HELD_FOR: Duration = Duration::from_secs(2 * 60 * 60);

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
    library: Arc<Library>,
    leases: DashMap<Revision, Lease>,
}

/// The store's promise to keep a revision and its files.
struct Lease {
    taken_at: Moment,
    kept_until: Moment,
    /// The store's `Records::contents` at the time. The lease is void once the store has been emptied.
    contents: Id,
}

impl Packs {
    pub(in crate::play) fn new(records: Records, library: Arc<Library>, current: PackSet) -> Self {
        Self { records, current: RwLock::new(Arc::new(current)), library, leases: DashMap::new() }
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
    /// A built-in pack's are stored once it is played, since the next release may have others.
    pub(in crate::play) async fn keep_files_of(&self, packs: &PackSet) -> Result<()> {
        let shelf = self.hold_folders(packs).await?;
        for loaded in packs.own() {
            if let Some(copy) = shelf.copy_of(loaded.pack.revision) {
                unless_damaged(
                    self.library.store_files(copy, loaded, &AtHand::new()).await.map(Some),
                )?;
            }
        }
        Ok(())
    }

    /// Shelves each of the folder's packs that has files, and gives the shelf as it then is.
    pub(in crate::play) async fn hold_folders(&self, packs: &PackSet) -> Result<Shelf> {
        let mut shelf = self.library.shelf().await?;
        let now = self.records.now();
        let hold = |copy: &mut PackCopy| {
            copy.hold(now + FOLDER_HELD_FOR);
            copy.source = Source::Server;
        };
        for LoadedPack { pack, .. } in packs.in_folders.values().filter(|it| it.pack.has_files()) {
            let held_for = shelf.copy_of(pack.revision).map(|copy| copy.held_until - now);
            if held_for.is_none_or(|left| left < FOLDER_HELD_FOR / 2) {
                self.library.shelve(pack, hold).await?;
                shelf = self.library.shelf().await?;
            }
        }
        Ok(shelf)
    }

    /// The pack `id` as it is now, or as it was at a `revision` that is still played.
    pub async fn get(&self, id: &str, revision: Option<&str>) -> Result<Arc<Pack>> {
        self.get_if(id, revision, |copy, now| now < copy.played_until).await
    }

    /// As `get`, for showing the pack's entries. Those of a deleted upload are hidden at once.
    pub async fn get_with_entries(&self, id: &str, revision: Option<&str>) -> Result<Arc<Pack>> {
        self.get_if(id, revision, PackCopy::is_on_show).await
    }

    async fn get_if(
        &self,
        id: &str,
        revision: Option<&str>,
        is_served: impl Fn(&PackCopy, Moment) -> bool,
    ) -> Result<Arc<Pack>> {
        let current = self.current().get(id).cloned();
        let Some(revision) = revision else { return current };
        if let Ok(named) = revision.parse() {
            if current.as_ref().is_ok_and(|pack| pack.revision == named) {
                return current;
            }
            let shelf = self.library.shelf().await?;
            let now = self.records.now();
            if shelf.copy_of(named).is_some_and(|copy| copy.pack == id && is_served(copy, now))
                && let Some(pack) = self.find(named).await?
            {
                return Ok(pack);
            }
        }
        current?;
        let detail = format!(
            "Pack {} has no revision {}. Use the `revision` of a game, or leave it out.",
            quoted(id),
            quoted(revision)
        );
        let facts = Facts::UnknownRevision { pack: excerpt(id), revision: excerpt(revision) };
        Err(Refusal::of(facts, detail).at("revision"))
    }

    /// False for a deleted upload, whose games in play go on and show only their own turns, and for
    /// a revision that the store no longer has.
    pub(in crate::play) async fn is_offered(&self, revision: Revision) -> Result<bool> {
        if self.current().at_revision(revision).is_some() {
            return Ok(true);
        }
        let shelf = self.library.shelf().await?;
        Ok(shelf.copy_of(revision).is_some_and(|copy| copy.source != Source::DeletedUpload))
    }

    /// Call it before anything that could show entries of `pack` that no game has shown yet.
    pub(in crate::play) async fn require_offered(&self, pack: &Pack) -> Result<()> {
        if self.is_offered(pack.revision).await? {
            return Ok(());
        }
        let id = quoted(&pack.about.id);
        let detail = format!("Pack {id} has been deleted. Only the games in play can be finished.");
        Err(Refusal::of(Facts::PackDeleted { pack: pack.about.id.clone() }, detail))
    }

    /// Call it before a free game, a challenge or a room's round on `setup`. Even where `setup` is of
    /// an older revision, the current one says which presets are only for dailies.
    pub(in crate::play) fn require_outside_dailies(
        &self,
        identity: Identity,
        pack: &Pack,
        setup: &Setup,
    ) -> Result<()> {
        if identity.viewer() == Viewer::Operator {
            return Ok(());
        }
        let current = self.current();
        let latest = current.get(&pack.about.id).map_or(&pack.about, |latest| &latest.about);
        latest.require_outside_dailies(pack.preset(setup.preset), &setup.rules)
    }

    /// A refused guess suggests entries' names, which a deleted upload no longer shows.
    pub(in crate::play) async fn censor(&self, refusal: Refusal, revision: Revision) -> Refusal {
        let names_entries = refusal.code == Code::UnknownEntry && !refusal.suggestions.is_empty();
        if !names_entries || self.is_offered(revision).await == Ok(true) {
            return refusal;
        }
        let detail = "That is not the whole name of one entry. Check the spelling.";
        Refusal::of(Facts::NotAWholeName, detail).with(|it| it.field = refusal.field.clone())
    }

    pub(in crate::play) fn choose(&self, choice: &Choice) -> Result<PackSetup> {
        let pack = self.current().get(&choice.pack).map_err(|refusal| refusal.at("/pack"))?.clone();
        let preset = pack.find_preset(choice.preset.as_deref())?;
        bill_for_pool(&pack, choice.rules.pool.as_ref().map_or(0, |filters| filters.len()));
        let rules = pack.rules(preset, &choice.rules)?;
        Ok(PackSetup { setup: Setup::new(pack.revision, preset, rules), pack })
    }

    /// The pack that a stored set-up names, if its preset and rules fit that pack.
    pub(in crate::play) async fn of_setup(&self, setup: &Setup) -> Result<Arc<Pack>> {
        let Setup { revision, preset, rules, .. } = setup;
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
        match Box::pin(self.library.find(revision)).await {
            Ok(Some(pack)) => Ok(Some(pack)),
            // It may be a built-in pack that has not been read yet.
            failed => {
                let mut all = current.ids().into_iter().filter_map(|id| current.get(id).ok());
                all.find(|pack| pack.revision == revision).map_or(failed, |it| Ok(Some(it.clone())))
            }
        }
    }

    /// Call this before storing a new record that names `pack` and lives until `until`.
    pub(in crate::play) async fn keep(
        &self,
        pack: &Arc<Pack>,
        until: Moment,
        now: Moment,
    ) -> Result<()> {
        self.records.confirm_claim().await?;
        self.keep_longer(pack, until, now).await
    }

    /// As `keep`, for a record that is stored already.
    pub(in crate::play) async fn keep_longer(
        &self,
        pack: &Arc<Pack>,
        until: Moment,
        now: Moment,
    ) -> Result<()> {
        let (name, contents) = (pack.revision, self.records.contents());
        let is_enough = |lease: &Lease| lease.kept_until >= until && lease.contents == contents;
        if self.leases.get(&name).is_some_and(|lease| is_enough(&lease)) {
            return Ok(());
        }
        let is_own = self.current().own_at(name).is_some();
        let keep = |copy: &mut PackCopy| {
            // The same pack may have been an upload before it moved to the folder.
            if is_own && copy.source == Source::DeletedUpload {
                copy.source = Source::Server;
            }
            if copy.played_until < until {
                copy.played_until = until + SPARE;
            }
        };
        // A game can go on while the shelf is damaged.
        let copy = unless_damaged(Box::pin(self.library.shelve(pack, keep)).await.map(Some))?;
        if copy.as_ref().is_some_and(|copy| copy.stage == Stage::Arriving) {
            self.library.wake_upkeep();
        }
        let kept_until = copy.map_or(until + SPARE, |copy| copy.played_until);
        self.leases.insert(name, Lease { taken_at: now, kept_until, contents });
        Ok(())
    }

    /// Keeps `pack` in the store without showing it, for a date that may come to be played on it.
    pub(in crate::play) async fn hold(&self, pack: &Arc<Pack>, until: Moment) -> Result<()> {
        self.records.confirm_claim().await?;
        if self.library.shelve(pack, |copy| copy.hold(until)).await?.stage == Stage::Arriving {
            self.library.wake_upkeep();
        }
        Ok(())
    }

    pub(in crate::play) async fn sweep(&self, now: Moment) {
        self.leases.retain(|_, lease| now - lease.taken_at < LEASE_TRUSTED_FOR);
        self.library.sweep().await;
    }
}
