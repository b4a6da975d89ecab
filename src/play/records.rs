//! Typed records over the store's bytes, and the one loop that changes them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Play, Result};
use crate::clock::Moment;
use crate::refusal::{Code, Refusal};
use crate::secret::Mismatch;
use crate::store::{FORMAT_VERSION, Id, Key, Record, Store, Swap, Table, Unavailable};

/// A swap fails only when another has succeeded, so this many means that the record is flooded.
const MAX_ATTEMPTS: usize = 1000;

/// A record is the format version and then postcard. Postcard has no field names, so a change to
/// any type that a record holds needs a new version, and a reader for the old.
pub trait Kept: Serialize + DeserializeOwned {
    const TABLE: Table;
}

pub struct Held<R> {
    pub value: R,
    pub expires_at: Moment,
}

/// What to do with a record, and what to answer once that is done.
pub enum Decision<T> {
    Leave(T),
    Write(Record, T),
    Delete(T),
}

pub fn encode<R: Kept>(value: &R, expires_at: Moment) -> Result<Record> {
    let mut bytes = Vec::with_capacity(256);
    bytes.push(FORMAT_VERSION);
    let bytes = postcard::to_extend(value, bytes).map_err(Refusal::internal)?;
    Ok(Record { bytes: bytes.as_slice().into(), expires_at })
}

/// A record's bytes after its version.
pub fn payload(record: &Record) -> Result<&[u8]> {
    match record.bytes.split_first() {
        Some((&FORMAT_VERSION, payload)) => Ok(payload),
        _ => Err(Refusal::internal("a record has a format that this release cannot read")),
    }
}

fn decode<R: Kept>(record: &Record) -> Result<Held<R>> {
    let value = postcard::from_bytes(payload(record)?).map_err(|error| {
        Refusal::internal(format_args!("a record in {:?} is damaged: {error}", R::TABLE))
    })?;
    Ok(Held { value, expires_at: record.expires_at })
}

impl Play {
    pub(super) async fn load<R: Kept>(&self, id: Id) -> Result<Option<Held<R>>> {
        self.store
            .get(Key { table: R::TABLE, id }, self.now())
            .await?
            .as_ref()
            .map(decode)
            .transpose()
    }

    /// Loads, decides and swaps until no other request has come in between. `decide` may run
    /// several times, and only the answer of the run that was stored leaves this function.
    pub(super) async fn update<R: Kept, T>(
        &self,
        id: Id,
        mut decide: impl AsyncFnMut(Option<Held<R>>, Moment) -> Result<Decision<T>>,
    ) -> Result<T> {
        let key = Key { table: R::TABLE, id };
        for _ in 0..MAX_ATTEMPTS {
            let now = self.now();
            let current = self.store.get(key, now).await?;
            let (new, answer) = match decide(current.as_ref().map(decode).transpose()?, now).await?
            {
                Decision::Leave(answer) => return Ok(answer),
                Decision::Write(record, answer) => (Some(record), answer),
                Decision::Delete(answer) => (None, answer),
            };
            if self.swap(key, current.as_ref().map(|record| &*record.bytes), new, now).await? {
                return Ok(answer);
            }
        }
        Err(Refusal::new(Code::Busy, "Too many requests are changing this at once. Try again.")
            .retry_after(1))
    }

    pub(super) async fn remove<R: Kept>(&self, id: Id) -> Result<()> {
        self.update(id, async |_: Option<Held<R>>, _| Ok(Decision::Delete(()))).await
    }

    /// Stores a new record. False if `id` is taken.
    pub(super) async fn insert<R: Kept>(
        &self,
        id: Id,
        value: &R,
        expires_at: Moment,
        now: Moment,
    ) -> Result<bool> {
        self.swap(Key { table: R::TABLE, id }, None, Some(encode(value, expires_at)?), now).await
    }

    pub(super) async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Result<bool> {
        match self.store.swap(key, expected, new, now).await? {
            Swap::Done => Ok(true),
            Swap::Conflict => Ok(false),
            Swap::Full => {
                let table: &str = key.table.into();
                let detail = format!(
                    "The server holds as many {table} as it may. Try again once some have expired."
                );
                Err(Refusal::new(Code::StoreFull, detail).retry_after(60))
            }
        }
    }
}

impl From<Unavailable> for Refusal {
    fn from(cause: Unavailable) -> Self {
        let detail =
            "The store is not answering. A guess may have landed, and sending it again is safe.";
        Self::new(Code::StoreUnavailable, detail).retry_after(1).caused_by(cause)
    }
}

impl From<Mismatch> for Refusal {
    fn from(cause: Mismatch) -> Self {
        Self::internal(cause)
    }
}
