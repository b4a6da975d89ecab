//! Writes the pages of players' histories. `play/games/past_dailies.rs` reads them for requests.
//!
//! A result enters its player's record in the same swap that counts its game, and leaves the record
//! only once it is on its page. So a crash loses none.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::future::try_join_all;

use crate::bill;
use crate::clock::{DAY, Moment};
use crate::format::ids;
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::player::{DailyResult, HistoryPage, LONGEST_LIFETIME, Player};
use crate::refusal::Result;
use crate::store::{Id, Key, Store, Table};

/// Pages are kept this much longer than their player, so that few renewals have to visit them.
const SPARE: Duration = DAY.saturating_mul(90);
/// A page lives as long as a player does, so it counts against the limit on players, as this much of one.
const SHARE_OF_A_PLAYER: f64 = 0.1;

fn key(id: Id) -> Key {
    Key { table: Table::Histories, id }
}

pub(super) fn ids_of(player: &Player) -> Vec<Id> {
    player.history.pages().map(|name| ids::history_page(player.handle, &name)).collect()
}

/// Makes the player's pages last at least `until` then. Call it before storing the player.
pub async fn keep_history(records: &Records, player: &mut Player, until: Moment) -> Result<()> {
    if until <= player.history.kept_until || player.history.pages().next().is_none() {
        return Ok(());
    }
    let (until, now) = (until + SPARE, records.now());
    let prolong = async |id| unless_damaged(prolong_page(records, id, until, now).await.map(Some));
    let found = try_join_all(ids_of(player).into_iter().map(prolong)).await?;
    let pages = found.into_iter().filter(|&it| it == Some(true)).count() as f64;
    let lives = (until - player.history.kept_until).div_duration_f64(LONGEST_LIFETIME);
    bill::renewed_player(pages * lives * SHARE_OF_A_PLAYER);
    player.history.kept_until = until;
    Ok(())
}

async fn prolong_page(records: &Records, id: Id, until: Moment, now: Moment) -> Result<bool> {
    Ok(records.store.prolong(key(id), until, now).await?)
}

/// Moves the player's unfiled results to their pages. Safe to repeat.
pub async fn file_results(records: &Records, player: &mut Player) -> Result<()> {
    let mut by_page = BTreeMap::<Id, Vec<DailyResult>>::new();
    for (name, result) in player.history.unfiled.drain(..) {
        by_page.entry(ids::history_page(player.handle, &name)).or_default().push(result);
    }
    let until = player.history.kept_until;
    let file = |(id, results)| add_to_page(records, id, results, until);
    try_join_all(by_page.into_iter().map(file)).await.map(drop)
}

async fn add_to_page(
    records: &Records,
    id: Id,
    results: Vec<DailyResult>,
    until: Moment,
) -> Result<()> {
    let decide = async |loaded: Option<Loaded<HistoryPage>>, now| {
        let is_new = loaded.is_none();
        let Loaded { value: mut page, expires_at } =
            loaded.unwrap_or(Loaded { value: HistoryPage::default(), expires_at: now });
        let added = results.iter().filter(|&&result| page.add(result)).count();
        match added > 0 || expires_at < until {
            true => Decision::write(&page, expires_at.max(until), Some(is_new)),
            false => Ok(Decision::Leave(None)),
        }
    };
    // A full store lets games in play finish, so it must take their results too.
    if unless_damaged(records.past_cap().update(id, decide).await)? == Some(true) {
        bill::renewed_player(SHARE_OF_A_PLAYER);
    }
    Ok(())
}

pub(super) async fn delete(records: &Records, pages: &[Id]) -> Result<()> {
    try_join_all(pages.iter().map(|&id| records.remove_if(key(id), |_| true))).await.map(drop)
}
