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
use crate::store::{Id, Key, Record, Store, Table};
use crate::text::quoted;

/// Of past revisions as they are stored. In memory a pack is about three times as large.
const CACHED_BYTES: usize = 128 * 1024 * 1024;
const LEAST_WEIGHT: usize = 64 * 1024;
const CACHED_FOR: Duration = Duration::from_secs(60 * 60);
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
    past: Cache<Revision, Past>,
    /// Those under way, so that all the requests that need one wait for the same.
    uploads: Cache<Revision, ()>,
    leases: DashMap<Revision, Lease>,
}

#[derive(Clone)]
struct Past {
    pack: Arc<Pack>,
    stored_bytes: usize,
}

/// The store's promise to keep a revision.
struct Lease {
    taken_at: Moment,
    kept_until: Moment,
    /// It is void once the store has been emptied.
    contents: Id,
}

fn key_of(revision: Revision) -> Key {
    Key { table: Table::Revisions, id: ids::revision(revision) }
}

impl Packs {
    pub(super) fn new(records: Records, current: PackSet) -> Self {
        let past = Cache::builder().eviction_policy(EvictionPolicy::lru()).time_to_idle(CACHED_FOR);
        // One that weighed more than the whole cache would be read again for every request.
        let weight =
            |_: &_, past: &Past| past.stored_bytes.clamp(LEAST_WEIGHT, CACHED_BYTES) as u32;
        let past = past.weigher(weight).max_capacity(CACHED_BYTES as u64).build();
        let (current, uploads) = (RwLock::new(Arc::new(current)), Cache::builder().build());
        Self { records, current, past, uploads, leases: DashMap::new() }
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

    pub(super) fn choose(&self, choice: &Choice) -> Result<PackSetup> {
        let pack = self.current().get(&choice.pack).map_err(|refusal| refusal.at("/pack"))?.clone();
        let preset = pack.find_preset(choice.preset.as_deref())?;
        let rules = pack.rules(preset, &choice.rules)?;
        Ok(PackSetup { setup: Setup { revision: pack.revision, preset, rules }, pack })
    }

    /// The pack that a stored set-up names, if its preset and rules fit that pack.
    pub(super) async fn of_setup(&self, setup: &Setup) -> Result<Arc<Pack>> {
        let Setup { revision, preset, rules } = setup;
        let lost = || Refusal::damage(format_args!("the store has lost pack revision {revision}"));
        let pack = self.find(*revision).await?.ok_or_else(lost)?;
        match pack.about.presets.get(usize::from(*preset)) {
            Some(preset) if preset.rules == *rules || rules.fit(&*pack.kind) => Ok(pack),
            _ => Err(Refusal::damage("a record is damaged: its rules do not fit its pack")),
        }
    }

    async fn find(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        if let Some(pack) = self.current().packs().find(|pack| pack.revision == revision) {
            return Ok(Some(pack.clone()));
        }
        // A missing revision comes as an error, so that the cache does not remember it.
        match Box::pin(self.past.try_get_with(revision, self.read_back(revision))).await {
            Ok(past) => Ok(Some(past.pack)),
            Err(refusal) if refusal.code == Code::PackNotFound => Ok(None),
            Err(refusal) => Err(Arc::unwrap_or_clone(refusal)),
        }
    }

    async fn read_back(&self, name: Revision) -> Result<Past> {
        let record = self.records.store.get(key_of(name), self.records.now()).await?;
        let record = record.ok_or_else(|| Refusal::new(Code::PackNotFound, ""))?;
        let stored_bytes = record.bytes.len();
        // On another thread, since a large pack takes a while to index.
        let decoded = tokio::task::spawn_blocking(move || revision::decode(name, &record.bytes));
        let damaged = || Refusal::damage(format_args!("stored pack revision {name} is damaged"));
        let pack = decoded.await.map_err(Refusal::internal)?.ok_or_else(damaged)?;
        Ok(Past { pack: Arc::new(pack), stored_bytes })
    }

    /// Call this before storing a new record that names `pack` and lives until `until`.
    pub(super) async fn keep(&self, pack: &Arc<Pack>, until: Moment, now: Moment) -> Result<()> {
        self.records.tenancy.confirm().await?;
        self.keep_longer(pack, until, now).await
    }

    /// The same, for a record that is stored already.
    pub(super) async fn keep_longer(
        &self,
        pack: &Arc<Pack>,
        until: Moment,
        now: Moment,
    ) -> Result<()> {
        let (name, contents) = (pack.revision, self.records.tenancy.contents());
        if self
            .leases
            .get(&name)
            .is_some_and(|it| it.kept_until >= until && it.contents == contents)
        {
            return Ok(());
        }
        let kept_until = until + DAY;
        while !self.records.store.prolong(key_of(name), kept_until, now).await? {
            let upload = self.uploads.try_get_with(name, self.upload(pack, kept_until, now));
            Box::pin(upload).await.map_err(Arc::unwrap_or_clone)?;
            self.uploads.invalidate(&name).await;
        }
        self.leases.insert(name, Lease { taken_at: now, kept_until, contents });
        Ok(())
    }

    async fn upload(&self, pack: &Arc<Pack>, expires_at: Moment, now: Moment) -> Result<()> {
        let (key, pack) = (key_of(pack.revision), Arc::clone(pack));
        // Another upload may have ended since this request found the revision missing.
        if self.records.store.prolong(key, expires_at, now).await? {
            return Ok(());
        }
        let encoded = tokio::task::spawn_blocking(move || revision::encode(&pack)).await;
        let bytes = encoded.map_err(Refusal::internal)?.map_err(Refusal::internal)?.into();
        self.records.swap(key, None, Some(Record { bytes, expires_at }), now).await.map(drop)
    }

    pub(super) async fn sweep(&self, now: Moment) {
        self.leases.retain(|_, lease| now - lease.taken_at < LEASE_TRUSTED_FOR);
        self.past.run_pending_tasks().await;
    }
}
