//! Typed records over the store's bytes, and the one loop that changes them.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use uuid::Uuid;

use super::capacity::Capacity;
use super::tenancy::Tenancy;
use crate::bill;
use crate::clock::{Clock, Moment};
use crate::format::{self, Loadable, Storable};
use crate::refusal::{Code, Facts, Refusal, Result};
use crate::store::{
    Cap, Id, Key, Metered, NewScore, Record, Score, Store, StoreError, Stored, Swap, Table,
};

/// A swap fails only when another has succeeded, so this many means that the record is flooded.
const MAX_ATTEMPTS: usize = 1000;
const ROOM_QUEUES: usize = 256;

#[derive(Clone)]
pub struct Records {
    /// For what is no typed record: files, revisions, leaderboards and announcements.
    pub store: Arc<Metered>,
    clock: Arc<dyn Clock>,
    tenancy: Arc<Tenancy>,
    capacity: Arc<Capacity>,
    /// Fifty members may change one room at once, and each swap would fail all the others'. So requests
    /// that have lost a swap take turns. Only rooms do this: changes to other records can nest, and so
    /// must not wait.
    room_queues: Arc<[Mutex<()>; ROOM_QUEUES]>,
    cap: Cap,
}

pub struct Loaded<R> {
    pub value: R,
    pub expires_at: Moment,
}

/// What to do with a record, and what to answer once that is done.
pub enum Decision<T> {
    Leave(T),
    Write(Record, T),
    Delete(T),
}

impl<T> Decision<T> {
    pub fn write(value: &impl Storable, expires_at: Moment, answer: T) -> Result<Self> {
        Ok(Self::Write(Record { bytes: format::encode(value)?, expires_at }, answer))
    }

    /// Bills a write that makes a game or a room expire `later`, where one lives for `lifetime`.
    pub fn renewing(self, later: Duration, lifetime: Duration) -> Self {
        if let Self::Write(record, _) = &self {
            bill::renewed(record.bytes.len(), later.div_duration_f64(lifetime));
        }
        self
    }

    pub fn answering<U>(self, answer: U) -> Decision<U> {
        match self {
            Self::Leave(_) => Decision::Leave(answer),
            Self::Write(record, _) => Decision::Write(record, answer),
            Self::Delete(_) => Decision::Delete(answer),
        }
    }
}

fn decode<R: Loadable>(record: &Record) -> Result<Loaded<R>> {
    Ok(Loaded { value: format::decode(&record.bytes)?, expires_at: record.expires_at })
}

fn store_full(table: Table) -> Refusal {
    let records: &str = table.into();
    let detail =
        format!("The server holds as many {records} as it may. Try again once some have expired.");
    Refusal::of(Facts::StoreFull { records }, detail).retry_after(60)
}

impl Records {
    pub fn new(store: Arc<Metered>, clock: Arc<dyn Clock>, tenancy: Arc<Tenancy>) -> Self {
        let room_queues = Arc::new(std::array::from_fn(|_| Mutex::default()));
        Self { store, clock, tenancy, capacity: Arc::default(), room_queues, cap: Cap::Applies }
    }

    /// The same records, where even a full store takes a new one.
    pub fn past_cap(&self) -> Self {
        self.past_cap_if(true)
    }

    pub fn past_cap_if(&self, is_waived: bool) -> Self {
        Self { cap: if is_waived { Cap::Waived } else { self.cap }, ..self.clone() }
    }

    /// Refuses if the store would refuse a new record in `table`.
    pub async fn require_room_in(&self, table: Table) -> Result<()> {
        if self.store.has_room(table).await? { Ok(()) } else { Err(store_full(table)) }
    }

    pub async fn warn_if_nearly_full(&self) {
        self.capacity.warn_if_nearly_full(&*self.store, self.clock.monotonic()).await;
    }

    /// Marks the store as ours unless it is already, or says why it cannot be used.
    pub async fn claim(&self) -> Stored<()> {
        self.tenancy.claim().await
    }

    /// Call it before making anything that depends on no stored record, since a shared store may
    /// have been emptied at any time.
    pub async fn confirm_claim(&self) -> Stored<()> {
        if self.store.is_shared() { Box::pin(self.claim()).await } else { Ok(()) }
    }

    /// Wakes the other replicas' upkeep, which follows the packs, the site and the daily zone.
    pub async fn announce_uploads(&self) {
        if let Err(cause) = self.store.announce(format::ids::SHELF).await {
            tracing::warn!(%cause, "other replicas may learn of this change some minutes late");
        }
    }

    /// An id of the store's contents. It changes when the store is found to have been emptied.
    pub fn contents(&self) -> Id {
        self.tenancy.contents()
    }

    /// Safe to repeat. `None` takes `member` off the leaderboard, which is kept `until` then.
    pub async fn set_score(
        &self,
        on: Id,
        member: Uuid,
        score: Option<Score>,
        until: Moment,
    ) -> Result<()> {
        let now = self.now();
        if now < until {
            let new =
                NewScore { leaderboard: on, member: member.into_bytes(), score, expires_at: until };
            self.store.set_score(new, now).await?;
        }
        Ok(())
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    pub async fn load_bytes<R: Loadable>(&self, id: Id) -> Result<Option<Record>> {
        Ok(self.store.get(Key { table: R::TABLE, id }, self.now()).await?)
    }

    pub async fn load<R: Loadable>(&self, id: Id) -> Result<Option<Loaded<R>>> {
        self.load_bytes::<R>(id).await?.as_ref().map(decode).transpose()
    }

    pub async fn load_or_default<R: Loadable + Default>(&self, id: Id) -> Result<R> {
        Ok(self.load(id).await?.map(|loaded| loaded.value).unwrap_or_default())
    }

    /// Loads, decides and swaps until no other request has come in between. `decide` may run
    /// several times, and only the answer of the run that was stored leaves this function.
    pub fn update<R: Loadable, T>(
        &self,
        id: Id,
        decide: impl AsyncFnMut(Option<Loaded<R>>, Moment) -> Result<Decision<T>>,
    ) -> impl Future<Output = Result<T>> {
        self.update_from(id, None, decide)
    }

    /// As `update`, but the first try uses `seen`, the record as it was earlier in this request, and so
    /// saves a load. A swap proves that `seen` was still current. An answer with no swap is given only
    /// once a fresh load agrees with `seen`.
    pub async fn update_from<R: Loadable, T>(
        &self,
        id: Id,
        mut seen: Option<Record>,
        mut decide: impl AsyncFnMut(Option<Loaded<R>>, Moment) -> Result<Decision<T>>,
    ) -> Result<T> {
        let (key, mut turn) = (Key { table: R::TABLE, id }, None);
        for attempt in 0..MAX_ATTEMPTS {
            if attempt > 0 && turn.is_none() && key.table == Table::Rooms {
                let queue = &self.room_queues[crc32fast::hash(&id) as usize % ROOM_QUEUES];
                turn = Some(Box::pin(queue.lock()).await);
            }
            let (now, may_be_stale) = (self.now(), seen.is_some());
            let current = match seen.take() {
                None => self.store.get(key, now).await?,
                seen => seen,
            };
            let (new, answer) = match decide(current.as_ref().map(decode).transpose()?, now).await {
                Ok(Decision::Write(record, answer)) => (Some(record), answer),
                Ok(Decision::Delete(answer)) => (None, answer),
                // A second try would double the wait in an outage.
                Err(refusal) if refusal.code == Code::StoreUnavailable => return Err(refusal),
                _ if may_be_stale && self.store.get(key, self.now()).await? != current => continue,
                Ok(Decision::Leave(answer)) => return Ok(answer),
                Err(refusal) => return Err(refusal),
            };
            if self.swap(key, current.as_ref().map(|record| &*record.bytes), new, now).await? {
                return Ok(answer);
            }
        }
        Err(Refusal::new(Code::Busy, "Too many requests are changing this at once. Try again.")
            .retry_after(1))
    }

    pub async fn remove<R: Loadable>(&self, id: Id) -> Result<()> {
        self.update(id, async |_: Option<Loaded<R>>, _| Ok(Decision::Delete(()))).await
    }

    /// Deletes a record of any size or layout, if `is_unwanted` says so of its bytes. A damaged one
    /// cannot be swapped, and stays.
    pub async fn remove_if(&self, key: Key, is_unwanted: impl Fn(&[u8]) -> bool) -> Result<()> {
        let now = self.now();
        let held = unless_damaged(self.store.get(key, now).await.map_err(Refusal::from))?;
        match held.filter(|held| is_unwanted(&held.bytes)) {
            Some(held) => self.swap(key, Some(&held.bytes), None, now).await.map(drop),
            None => Ok(()),
        }
    }

    /// Deletes a record that cannot be read, for a caller who is about to replace all of it.
    pub async fn remove_if_damaged<R: Loadable>(&self, id: Id) -> Result<()> {
        let key = Key { table: R::TABLE, id };
        match self.load_bytes::<R>(id).await {
            Err(refusal) if refusal.is_damage => Ok(self.store.discard_damaged(key).await?),
            Ok(Some(held)) if decode::<R>(&held).is_err() => {
                self.swap(key, Some(&held.bytes), None, self.now()).await.map(drop)
            }
            read => read.map(drop),
        }
    }

    /// Stores a new record. False if `id` is taken.
    pub async fn insert<R: Storable>(
        &self,
        id: Id,
        value: &R,
        expires_at: Moment,
        now: Moment,
    ) -> Result<bool> {
        let record = Record { bytes: format::encode(value)?, expires_at };
        self.swap(Key { table: R::TABLE, id }, None, Some(record), now).await
    }

    pub async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Result<bool> {
        if expected.is_none() && key.table.is_capped() {
            self.capacity.note_new_record();
        }
        match self.store.swap(key, expected, new, now, self.cap).await? {
            Swap::Done => Ok(true),
            Swap::Conflict => Ok(false),
            Swap::Full => Err(store_full(key.table)),
        }
    }
}

/// For a record that the request can do without. Damage is logged, and the record taken as absent.
pub fn unless_damaged<T>(read: Result<Option<T>>) -> Result<Option<T>> {
    match read {
        Err(refusal) if refusal.is_damage => {
            tracing::error!(cause = refusal.cause, "passed over a damaged record");
            Ok(None)
        }
        read => read,
    }
}

impl From<StoreError> for Refusal {
    #[cold]
    fn from(cause: StoreError) -> Self {
        if cause.is_damage() {
            return Self::damage(cause);
        }
        let detail =
            "The store is not answering. A guess may have landed, and sending it again is safe.";
        Self::new(Code::StoreUnavailable, detail).retry_after(1).caused_by(cause)
    }
}
