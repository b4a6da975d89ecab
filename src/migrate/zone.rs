//! An older store has no record of its daily zone, but its games' deadlines show whether it ran without
//! one.

use std::cell::Cell;

use super::scan::for_each;
use crate::calendar;
use crate::clock::Moment;
use crate::daily_zone::DailyZone;
use crate::format::{self, SavedGame, ids};
use crate::play::Storage;
use crate::refusal::Result;
use crate::store::{Key, Record, Table};

/// Records that the store had no zone, if an open daily shows so. A `--daily-zone` that is first given
/// with the upgrade then counts as a change of zone, and makes no open date final sooner.
pub async fn record_if_none(Storage { records, .. }: &Storage) -> Result<()> {
    let (had_none, now) = (Cell::new(false), records.now());
    let note = async |_: Key, record: &Record| {
        let SavedGame { state, .. } = format::decode(&record.bytes)?;
        if let Some(daily) = state.origin.daily().filter(|it| now < it.day.final_at) {
            had_none
                .update(|had| had || daily.day.final_at == calendar::final_at(daily.date, None));
        }
        Ok(())
    };
    for_each(records, Table::Games, note).await?;
    if had_none.get() {
        records.insert(ids::DAILY_ZONE, &DailyZone::default(), Moment::NEVER, now).await?;
    }
    Ok(())
}
