//! Puts what version 1 stored on the lists that it did not have: standings, groups' members, and
//! challenges' results. Each is written before its record is rewritten, so a kill loses none.

use futures_util::future::try_join_all;
use jiff::ToSpan;
use jiff::tz::TimeZone;
use uuid::Uuid;

use crate::calendar;
use crate::clock::Moment;
use crate::format::{SavedGame, ids, scores};
use crate::play::Storage;
use crate::player::{Leaderboard, Placing, Player};
use crate::refusal::Result;
use crate::store::{Id, Store};

/// It also gives the player their totals.
pub async fn list_player(
    Storage { records, .. }: &Storage,
    id: Id,
    player: &mut Player,
) -> Result<()> {
    let stale_before = player.stale_leaderboards.len();
    add_totals(player);
    player.extend_memberships(records.now());
    let mut new = player.stale_leaderboards.split_off(stale_before);
    new.retain(|on| !matches!(on, Leaderboard::Winners { .. }));
    let write = |on: &Leaderboard| {
        let score = scores::of_player(player, on);
        records.set_score(ids::leaderboard(on), Uuid::from_bytes(id), score, on.kept_until())
    };
    try_join_all(new.iter().map(write)).await.map(drop)
}

/// A game that a crash kept out of its challenge's totals is marked, so that its next request counts it.
pub async fn list_game(
    Storage { records, tallies, .. }: &Storage,
    id: Id,
    SavedGame { state, unsettled }: &mut SavedGame,
    expires_at: Moment,
) -> Result<()> {
    let Some(link) = state.origin.challenge().filter(|_| state.finished_at.is_some()) else {
        return Ok(());
    };
    match records.store.score(ids::challenge(&link.code), id).await? {
        Some(_) => tallies.count_in_challenge(Uuid::from_bytes(id), state).await?,
        None => _ = unsettled.get_or_insert(expires_at),
    }
    Ok(())
}

/// Gives the player the totals of every win that their record still has.
fn add_totals(player: &mut Player) {
    for stats in player.stats.iter_mut().filter(|stats| stats.is_daily) {
        stats.totals.clear();
        for &Placing { day, guesses, millis, is_struck } in &player.placings {
            // A day is named by a hash. In any zone, its date is one of the last few before it is final.
            let dates = calendar::date_at(day.final_at, &TimeZone::UTC).series(-1.day()).take(3);
            let mut own =
                dates.filter(|&date| ids::day(&stats.pack, &stats.preset, date) == day.id);
            if let Some(date) = own.next().filter(|_| !is_struck) {
                stats.add_to_totals(date, guesses, millis);
            }
        }
    }
    player.outdate_results();
}
