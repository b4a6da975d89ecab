//! Puts old records on the lists that their version did not have: standings, rosters, groups' members,
//! and challenges' results. A list is written before the record is rewritten, so a migration that is
//! killed leaves nothing off a list.

use futures_util::future::try_join_all;
use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use uuid::Uuid;

use crate::calendar::{self, Period, Span};
use crate::clock::Moment;
use crate::format::{SavedGame, ids};
use crate::game::Day;
use crate::play::{Storage, write_place};
use crate::player::{Leaderboard, Placing, Player, Stats, Total};
use crate::refusal::Result;
use crate::store::{Id, Store};

/// Counts as the time of each win where none is known, so that such wins break no tie in their favour.
const UNKNOWN_MILLIS: u64 = 1_000_000;

/// Puts the player on the new lists, after giving them the totals that they lack.
pub async fn list_player(
    Storage { records, .. }: &Storage,
    id: Id,
    player: &mut Player,
    has_totals: bool,
) -> Result<()> {
    let stale_before = player.stale_leaderboards.len();
    if !has_totals {
        add_totals(player);
    }
    player.extend_memberships(records.now());
    player.outdate_directory(records.now());
    add_all_time_totals(player);
    let mut new = player.stale_leaderboards.split_off(stale_before);
    // A join that a crash cut short is left for the player's next request, as it was.
    let is_due_later = |on: &Leaderboard| {
        matches!(on, Leaderboard::Members { .. }) && player.stale_leaderboards.contains(on)
    };
    new.retain(|on| !matches!(on, Leaderboard::Winners { .. }) && !is_due_later(on));
    let write = |on| write_place(records, on, Uuid::from_bytes(id), Some(player));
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
            if let Some(date) = date_of(day, stats).filter(|_| !is_struck) {
                stats.add_to_totals(date, guesses, millis);
            }
        }
    }
    player.outdate_results();
}

/// The stats have every ranked win with no help. They do not say which were struck, or how long they took.
fn add_all_time_totals(player: &mut Player) {
    for stats in player.stats.iter_mut().filter(|stats| stats.is_daily) {
        let wins = stats.tally.distribution.iter();
        let mut guesses: u64 = wins.map(|(&guesses, wins)| u64::from(guesses) * wins).sum();
        let mut won = stats.tally.won();
        for win in
            player.placings.iter().filter(|it| it.is_struck && date_of(it.day, stats).is_some())
        {
            (won, guesses) = (won.saturating_sub(1), guesses.saturating_sub(win.guesses.into()));
        }
        let years = || stats.totals.iter().filter(|total| total.period.span == Span::Year);
        let timed_wins: u64 = years().map(|total| u64::from(total.won)).sum();
        let timed_millis: u64 = years().map(|total| total.millis).sum();
        let mean_millis = timed_millis.checked_div(timed_wins).unwrap_or(UNKNOWN_MILLIS);
        stats.totals.retain(|total| total.period != Period::ALL_TIME);
        stats.totals.extend((won > 0).then(|| Total {
            period: Period::ALL_TIME,
            won: won.try_into().unwrap_or(u16::MAX),
            guesses: guesses.try_into().unwrap_or(u32::MAX),
            millis: mean_millis.saturating_mul(won),
        }));
    }
    player.outdate_all_time_standings();
}

/// `None` if `day` is of another pack or preset than `stats`.
pub fn date_of(day: Day, stats: &Stats) -> Option<Date> {
    // A day is named by a hash. In any zone, its date is one of the last few before it is final.
    let mut dates = calendar::date_at(day.final_at, &TimeZone::UTC).series(-1.day()).take(3);
    dates.find(|&date| ids::day(&stats.pack, &stats.preset, date) == day.id)
}
