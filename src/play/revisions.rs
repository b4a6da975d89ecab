//! Keeps each revision of a pack in the store for as long as a record names it.

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use dashmap::DashMap;

use super::records::payload;
use super::{Play, Result};
use crate::clock::{DAY, Moment};
use crate::pack::{Pack, Revision, Shelf};
use crate::refusal::{Code, Refusal};
use crate::rules::Rules;
use crate::store::{FORMAT_VERSION, Key, Record, Store, Table};
use crate::text::quoted;

const CACHED_PAST_REVISIONS: usize = 16;
/// A store may lose its data, so what it once promised is trusted only this long.
const LEASE_TRUSTED_FOR: Duration = Duration::from_secs(60);

pub struct Revisions {
    shelf: RwLock<Arc<Shelf>>,
    /// Revisions read back from the store, the last used first.
    past: tokio::sync::Mutex<VecDeque<Arc<Pack>>>,
    leases: DashMap<Revision, Lease>,
}

struct Lease {
    taken_at: Moment,
    kept_until: Moment,
}

impl Revisions {
    pub fn new(shelf: Shelf) -> Self {
        Self {
            shelf: RwLock::new(Arc::new(shelf)),
            past: Default::default(),
            leases: DashMap::new(),
        }
    }

    pub fn forget_stale_leases(&self, now: Moment) {
        self.leases.retain(|_, lease| now - lease.taken_at < LEASE_TRUSTED_FOR);
    }
}

fn key_of(revision: Revision) -> Key {
    let mut id = [0; 16];
    id[..8].copy_from_slice(&revision.0);
    Key { table: Table::Revisions, id }
}

impl Play {
    pub fn shelf(&self) -> Arc<Shelf> {
        Arc::clone(&self.revisions.shelf.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Games that have begun keep their revision.
    pub fn replace_shelf(&self, shelf: Shelf) {
        *self.revisions.shelf.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(shelf);
    }

    /// The pack `id` as it is now, or as it was at `revision`.
    pub async fn pack(&self, id: &str, revision: Option<&str>) -> Result<Arc<Pack>> {
        let Some(revision) = revision else { return self.shelf().get(id).cloned() };
        let found = match revision.parse() {
            Ok(revision) => self.find_revision(revision).await?,
            Err(_) => None,
        };
        found.filter(|pack| pack.about.id == id).ok_or_else(|| {
            if let Err(no_such_pack) = self.shelf().get(id) {
                return no_such_pack;
            }
            let detail = format!(
                "Pack {} has no revision {}. Use the `revision` of a game, or leave it out.",
                quoted(id),
                quoted(revision)
            );
            Refusal::new(Code::PackNotFound, detail).at("revision")
        })
    }

    /// The revision that a live record names, with the record's preset and rules checked against it.
    pub(super) async fn revision(
        &self,
        revision: Revision,
        preset: u8,
        rules: &Rules,
    ) -> Result<Arc<Pack>> {
        let lost =
            || Refusal::internal(format_args!("the store has lost pack revision {revision}"));
        let pack = self.find_revision(revision).await?.ok_or_else(lost)?;
        match pack.about.presets.get(usize::from(preset)) {
            Some(preset) if preset.rules == *rules || rules.fit(&*pack.kind) => Ok(pack),
            _ => Err(Refusal::internal("a record is damaged: its rules do not fit its pack")),
        }
    }

    async fn find_revision(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        let current = self.shelf().packs().find(|pack| pack.revision == revision).cloned();
        if current.is_some() { Ok(current) } else { Box::pin(self.past_revision(revision)).await }
    }

    async fn past_revision(&self, revision: Revision) -> Result<Option<Arc<Pack>>> {
        // The lock is held while a pack is read, so that many requests at once build it once.
        let mut past = self.revisions.past.lock().await;
        let cached =
            past.iter().position(|pack| pack.revision == revision).and_then(|at| past.remove(at));
        let pack = match cached {
            Some(pack) => pack,
            None => match self.store.get(key_of(revision), self.now()).await? {
                Some(record) => decode(revision, record).await?,
                None => return Ok(None),
            },
        };
        past.push_front(Arc::clone(&pack));
        past.truncate(CACHED_PAST_REVISIONS);
        Ok(Some(pack))
    }

    /// Call this before storing a record that names `pack` and lives until `until`.
    pub(super) async fn keep_revision(
        &self,
        pack: &Pack,
        until: Moment,
        now: Moment,
    ) -> Result<()> {
        let leases = &self.revisions.leases;
        if leases.get(&pack.revision).is_some_and(|lease| lease.kept_until >= until) {
            return Ok(());
        }
        let (key, kept_until) = (key_of(pack.revision), until + DAY);
        while !self.store.prolong(key, kept_until, now).await? {
            let bytes = [&[FORMAT_VERSION], pack.encoded()].concat().into();
            if self.swap(key, None, Some(Record { bytes, expires_at: kept_until }), now).await? {
                break;
            }
        }
        leases.insert(pack.revision, Lease { taken_at: now, kept_until });
        Ok(())
    }
}

/// Off the HTTP worker, since a large pack takes a while to index.
async fn decode(revision: Revision, record: Record) -> Result<Arc<Pack>> {
    let decoding = tokio::task::spawn_blocking(move || {
        let damaged =
            || Refusal::internal(format_args!("stored pack revision {revision} is damaged"));
        Pack::decode(revision, payload(&record)?).map(Arc::new).ok_or_else(damaged)
    });
    decoding.await.map_err(Refusal::internal)?
}
