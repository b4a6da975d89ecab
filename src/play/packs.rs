//! The packs that are served, and the past revisions that stored records still name.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use dashmap::DashMap;
use moka::future::Cache;
use moka::policy::EvictionPolicy;

use super::records::Records;
use crate::clock::{DAY, Moment};
use crate::format::{ids, revision};
use crate::game::Setup;
use crate::pack::PackSet;
use crate::refusal::{Code, Refusal, Result};
use crate::rules::{Pack, Revision, RuleChanges};
use crate::store::{Key, Record, Store, Table};
use crate::text::quoted;

const CACHED_PAST_REVISIONS: u64 = 16;
/// A store may lose its data, so what it once promised is trusted only this long.
const LEASE_TRUSTED_FOR: Duration = Duration::from_secs(60);

/// The game that a request asks for.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub pack: String,
    pub preset: Option<String>,
    pub rules: RuleChanges,
}

pub struct Chosen {
    pub pack: Arc<Pack>,
    pub setup: Setup,
}

pub struct Packs {
    records: Records,
    current: RwLock<Arc<PackSet>>,
    past: Cache<Revision, Arc<Pack>>,
    leases: DashMap<Revision, Lease>,
}

/// The store's promise to keep a revision.
struct Lease {
    taken_at: Moment,
    kept_until: Moment,
}

fn key_of(revision: Revision) -> Key {
    Key { table: Table::Revisions, id: ids::revision(revision) }
}

impl Packs {
    pub(super) fn new(records: Records, current: PackSet) -> Self {
        let past = Cache::builder().eviction_policy(EvictionPolicy::lru());
        let past = past.max_capacity(CACHED_PAST_REVISIONS).build();
        Self { records, current: RwLock::new(Arc::new(current)), past, leases: DashMap::new() }
    }

    pub fn current(&self) -> Arc<PackSet> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Games that have begun keep their revision.
    pub fn replace(&self, packs: PackSet) {
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(packs);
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

    pub(super) fn choose(&self, choice: &Choice) -> Result<Chosen> {
        let pack = self.current().get(&choice.pack).map_err(|refusal| refusal.at("/pack"))?.clone();
        let preset = pack.find_preset(choice.preset.as_deref())?;
        let rules = pack.rules(preset, &choice.rules)?;
        Ok(Chosen { setup: Setup { revision: pack.revision, preset, rules }, pack })
    }

    /// The pack that a stored set-up names, if its preset and rules fit that pack.
    pub(super) async fn of_setup(&self, setup: &Setup) -> Result<Arc<Pack>> {
        let Setup { revision, preset, rules } = setup;
        let lost =
            || Refusal::internal(format_args!("the store has lost pack revision {revision}"));
        let pack = self.find(*revision).await?.ok_or_else(lost)?;
        match pack.about.presets.get(usize::from(*preset)) {
            Some(preset) if preset.rules == *rules || rules.fit(&*pack.kind) => Ok(pack),
            _ => Err(Refusal::internal("a record is damaged: its rules do not fit its pack")),
        }
    }

    async fn find(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        if let Some(pack) = self.current().packs().find(|pack| pack.revision == revision) {
            return Ok(Some(pack.clone()));
        }
        // The cache keeps no error, so a revision that is missing travels as one.
        match Box::pin(self.past.try_get_with(revision, self.read_back(revision))).await {
            Err(refusal) if refusal.code == Code::PackNotFound => Ok(None),
            found => found.map(Some).map_err(Arc::unwrap_or_clone),
        }
    }

    async fn read_back(&self, name: Revision) -> Result<Arc<Pack>> {
        let record = self.records.store.get(key_of(name), self.records.now()).await?;
        let record = record.ok_or_else(|| Refusal::new(Code::PackNotFound, ""))?;
        // On another thread, since a large pack takes a while to index.
        let decoded = tokio::task::spawn_blocking(move || revision::decode(name, &record.bytes));
        let damaged = || Refusal::internal(format_args!("stored pack revision {name} is damaged"));
        decoded.await.map_err(Refusal::internal)?.map(Arc::new).ok_or_else(damaged)
    }

    /// Call this before storing a record that names `pack` and lives until `until`.
    pub(super) async fn keep(&self, pack: &Pack, until: Moment, now: Moment) -> Result<()> {
        if self.leases.get(&pack.revision).is_some_and(|lease| lease.kept_until >= until) {
            return Ok(());
        }
        let (key, kept_until) = (key_of(pack.revision), until + DAY);
        while !self.records.store.prolong(key, kept_until, now).await? {
            let bytes = revision::encode(pack).map_err(Refusal::internal)?.into();
            let record = Record { bytes, expires_at: kept_until };
            if self.records.swap(key, None, Some(record), now).await? {
                break;
            }
        }
        self.leases.insert(pack.revision, Lease { taken_at: now, kept_until });
        Ok(())
    }

    pub(super) fn forget_stale_leases(&self, now: Moment) {
        self.leases.retain(|_, lease| now - lease.taken_at < LEASE_TRUSTED_FOR);
    }
}
