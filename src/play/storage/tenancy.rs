//! Keeps the store marked as this key's, in this format.

use std::sync::{Arc, Mutex, PoisonError};

use strum::VariantArray;
use tokio::sync::mpsc::channel;

use crate::clock::{Clock, Moment};
use crate::format::claim::{self, Claim};
use crate::secret::ServerKey;
use crate::store::{
    Cap, Damaged, Id, Metered, Part, Record, Sink, Store, StoreError, Stored, Swap, Table,
    Unavailable,
};

const STILL_RESTORING: &str =
    "a restore into it has not finished; run the same guessd restore again, or empty the store";
const OUTDATED: &str = "it has an older format; start guessd again, to bring it up to date";

pub struct Tenancy {
    store: Arc<Metered>,
    clock: Arc<dyn Clock>,
    key: Arc<ServerKey>,
    contents: Mutex<Id>,
}

/// Whether a server has used this store before.
pub async fn is_claimed(store: &dyn Store, now: Moment) -> Stored<bool> {
    Ok(store.get(claim::KEY, now).await?.is_some())
}

/// Puts `new` in place of the record `old`. False if another has come in between.
pub async fn replace_claim(
    store: &dyn Store,
    key: &ServerKey,
    old: Option<&[u8]>,
    new: Claim,
    now: Moment,
) -> Stored<bool> {
    let record = Record { bytes: claim::encode(new, key), expires_at: Moment::NEVER };
    match store.swap(claim::KEY, old, Some(record), now, Cap::Applies).await? {
        Swap::Full => Err(Unavailable("it has no room".into())),
        swap => Ok(swap == Swap::Done),
    }
}

impl Tenancy {
    pub(in crate::play) fn new(
        store: Arc<Metered>,
        clock: Arc<dyn Clock>,
        key: Arc<ServerKey>,
    ) -> Self {
        Self { store, clock, key, contents: Mutex::default() }
    }

    /// Marks the store as ours unless it is already, or says why it cannot be used.
    pub async fn claim(&self) -> Stored<()> {
        loop {
            let now = self.clock.now();
            let found =
                self.store.get(claim::KEY, now).await.map_err(|error| self.advise(error))?;
            let found = found.map(|record| claim::decode(&record.bytes, &self.key)).transpose()?;
            let id = match found {
                Some(Claim::Serving(id)) => id,
                Some(Claim::Restoring(_)) => return Err(Unavailable(STILL_RESTORING.into())),
                Some(Claim::Outdated { .. }) => return Err(Unavailable(OUTDATED.into())),
                None => {
                    let id = rand::random();
                    let claim = Claim::Serving(id);
                    if !replace_claim(&*self.store, &self.key, None, claim, now).await? {
                        continue;
                    }
                    id
                }
            };
            *self.contents.lock().unwrap_or_else(PoisonError::into_inner) = id;
            return Ok(());
        }
    }

    /// Tells the operator to delete a damaged claim, which holds nothing that cannot be made again.
    fn advise(&self, error: StoreError) -> StoreError {
        match error {
            Damaged(cause) if self.store.is_shared() => Damaged(format!(
                "{cause}. It holds no game: delete the key guessd:meta:{} in Redis, and go on with the same secret key",
                hex::encode(claim::KEY.id)
            )),
            other => other,
        }
    }

    /// An id of the store's contents. It changes when the store is found to have been emptied.
    pub(in crate::play) fn contents(&self) -> Id {
        *self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A store can have records and no claim, as when a damaged claim has been deleted.
pub async fn is_empty(store: &dyn Store, now: Moment) -> Stored<bool> {
    let (sender, mut pages) = channel(1);
    let export_all = async move {
        let (sink, tables) = (Sink(sender), Table::VARIANTS.iter().copied().map(Part::Records));
        for part in tables.chain([Part::Leaderboards]) {
            store.export(part, now, &sink).await?;
        }
        Ok(())
    };
    let find_any = async move {
        while pages.recv().await?.is_empty() {}
        Some(())
    };
    let (exported, found) = tokio::join!(export_all, find_any);
    if found.is_some() { Ok(false) } else { exported.map(|()| true) }
}
