//! Keeps the daily zone in the store, so that every replica and every later start knows its past.

use std::sync::{Arc, PoisonError, RwLock};

use jiff::tz::TimeZone;

use crate::clock::Moment;
use crate::daily_zone::DailyZone;
use crate::format::ids;
use crate::play::storage::{Decision, Loaded, Records};
use crate::refusal::Result;

pub struct Zones {
    records: Records,
    /// `--daily-zone`, which outranks a site's.
    flag: Option<TimeZone>,
    current: RwLock<Arc<DailyZone>>,
}

impl Zones {
    pub(in crate::play) fn new(records: &Records, flag: Option<TimeZone>) -> Self {
        let current = RwLock::new(Arc::new(DailyZone::new(flag.clone())));
        Self { records: records.past_cap(), flag, current }
    }

    pub fn current(&self) -> Arc<DailyZone> {
        Arc::clone(&self.current.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// Changes the store's zone to the flag's, or else to a site's. It says whether that wrote anything.
    pub(super) async fn choose(&self, of_site: Option<TimeZone>) -> Result<bool> {
        self.settle(Some(self.flag.clone().or(of_site))).await
    }

    /// Takes the store's zone, which another replica may have changed. It says whether that wrote
    /// anything.
    pub(super) async fn follow(&self) -> Result<bool> {
        self.settle(None).await
    }

    /// A store that has no record of its zone is given this server's. Having no zone is recorded too,
    /// so that a later `--daily-zone` is known to be a change.
    async fn settle(&self, chosen: Option<Option<TimeZone>>) -> Result<bool> {
        let decide = async |stored: Option<Loaded<DailyZone>>, now| {
            let stored = stored.map(|stored| stored.value);
            let mut zone = stored.clone().unwrap_or_else(|| DailyZone::clone(&self.current()));
            if let Some(chosen) = &chosen {
                zone = zone.changed_to(chosen.clone(), now);
            }
            match stored.as_ref() == Some(&zone) {
                true => Ok(Decision::Leave((zone, false))),
                false => Decision::write(&zone, Moment::NEVER, (zone.clone(), true)),
            }
        };
        let (zone, has_written) = self.records.update(ids::DAILY_ZONE, decide).await?;
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(zone);
        Ok(has_written)
    }
}
