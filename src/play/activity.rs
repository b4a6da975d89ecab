//! How many games were begun on each date, and by how many players: two numbers, and no names.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::future::try_join_all;
use jiff::civil::Date;
use minicbor::{Decode, Encode};

use super::caller::Identity;
use super::site::Zones;
use super::storage::{Decision, Loaded, Records};
use crate::clock::Moment;
use crate::format::{Storable, ids};
use crate::refusal::Result;
use crate::store::Table;

#[derive(Clone, Copy, Default, Encode, Decode)]
pub struct DayCounts {
    #[n(0)]
    pub games: u64,
    #[n(1)]
    pub players: u64,
}

impl Storable for DayCounts {
    const TABLE: Table = Table::Totals;
}

pub struct Activity {
    records: Records,
    zones: Arc<Zones>,
    /// Counted here first, so that no game waits for a write.
    unwritten: Mutex<HashMap<Date, DayCounts>>,
}

impl Activity {
    pub(super) fn new(records: Records, zones: Arc<Zones>) -> Self {
        Self { records, zones, unwritten: Mutex::default() }
    }

    /// In the daily zone, or else in UTC.
    pub fn today(&self) -> Date {
        self.zones.current().today(self.records.now(), None)
    }

    fn unwritten(&self) -> MutexGuard<'_, HashMap<Date, DayCounts>> {
        self.unwritten.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count_game(&self) {
        self.unwritten().entry(self.today()).or_default().games += 1;
    }

    /// Call it for a player's first game on `date`.
    pub(super) fn count_player(&self, date: Date) {
        self.unwritten().entry(date).or_default().players += 1;
    }

    /// Adds the unwritten counts to the store. Call it every few seconds, and before the server stops.
    /// A write that fails may have landed, so it is not tried again.
    pub async fn write(&self) -> Result<()> {
        let unwritten = std::mem::take(&mut *self.unwritten());
        for (date, more) in unwritten {
            let decide = async |loaded: Option<Loaded<DayCounts>>, _| {
                let DayCounts { games, players } = loaded.map(|it| it.value).unwrap_or_default();
                let sum = DayCounts { games: games + more.games, players: players + more.players };
                Decision::write(&sum, Moment::NEVER, ())
            };
            self.records.past_cap().update(ids::activity(date), decide).await?;
        }
        Ok(())
    }

    pub async fn on(&self, identity: Identity, dates: &[Date]) -> Result<Vec<DayCounts>> {
        identity.require_operator("Reading the counts")?;
        // A store that takes no writes can still be read.
        _ = self.write().await;
        let read = |&date: &Date| self.records.load_or_default(ids::activity(date));
        try_join_all(dates.iter().map(read)).await
    }
}
