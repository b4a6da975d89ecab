//! Up to version 2 no history was kept. This puts together what the store still knows of each player's
//! dailies. A date keeps the first ranked result that it is given, so the fullest sources come first.

use std::collections::{BTreeMap, HashMap};

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use tokio::sync::Mutex;
use uuid::Uuid;

use super::lists::date_of;
use super::revisions::stored_pack;
use super::scan::for_each;
use crate::calendar;
use crate::format::{self, HandleLink, SavedGame, ids};
use crate::game::{Day, Handle, Setup, Status};
use crate::play::{Decision, Loaded, Records, Storage, file_results, keep_history};
use crate::player::{DailyResult, Life, OpenGame, Player, Stats};
use crate::refusal::{Refusal, Result};
use crate::rules::{About, Revision};
use crate::store::{Id, Key, Record, Table};

pub async fn write_all(storage @ Storage { records, .. }: &Storage) -> Result<()> {
    let abouts = AboutCache::default();
    let game = async |key: Key, record: &Record| from_game(records, &abouts, key.id, record).await;
    for_each(records, Table::Games, game).await?;
    let player = async |key: Key, record: &Record| from_player(storage, key.id, record).await;
    for_each(records, Table::Players, player).await
}

/// The `About` of each revision that has been read, so that none is read twice.
#[derive(Default)]
struct AboutCache(Mutex<HashMap<Revision, About>>);

impl AboutCache {
    /// The ids of the pack and the preset.
    async fn ids_of(&self, records: &Records, setup: &Setup) -> Result<(String, String)> {
        let mut known = self.0.lock().await;
        let about = match known.remove(&setup.revision) {
            Some(about) => about,
            None => stored_pack(records, setup.revision).await?.about,
        };
        let about = known.entry(setup.revision).or_insert(about);
        let preset = about.presets.get(usize::from(setup.preset));
        let preset = preset.ok_or_else(|| Refusal::damage("a game's pack lacks its preset"))?;
        Ok((about.id.clone(), preset.id.clone()))
    }
}

async fn from_game(records: &Records, abouts: &AboutCache, id: Id, record: &Record) -> Result<()> {
    let SavedGame { state, .. } = format::decode(&record.bytes)?;
    let Some((daily, handle)) = state.origin.daily().zip(state.owner) else { return Ok(()) };
    let Some(owner) = records.load::<HandleLink>(handle).await? else { return Ok(()) };
    let ((pack, preset), now) = (abouts.ids_of(records, &state.setup).await?, records.now());
    let is_overdue = daily.is_ranked && daily.day.final_at <= now;
    let status = state.progress().ending.map(|it| it.status).or(is_overdue.then_some(Status::Lost));
    let note = |player: &mut Player| match status {
        Some(status) => {
            let (guesses, is_assisted) = (state.guesses.len() as u8, state.is_assisted);
            let (date, is_ranked) = (daily.date, daily.is_ranked);
            let result = DailyResult { date, status, guesses, is_ranked, is_assisted };
            player.history.note(&pack, &preset, result);
        }
        None if daily.is_ranked => {}
        // Version 2 did not list an archive game as open, so its end would go unnoted.
        None => player.list_as_open(OpenGame {
            game: Uuid::from_bytes(id),
            pack: pack.clone(),
            preset: preset.clone(),
            date: Some(daily.date),
            counts: false,
            stored_by: now,
            later_wins: 0,
            is_archive: true,
            is_struck: false,
        }),
    };
    change(records, owner.value.0.into_bytes(), handle, note).await
}

async fn from_player(storage: &Storage, id: Id, record: &Record) -> Result<()> {
    let seen: Player = format::decode(&record.bytes)?;
    let mut found = Vec::new();
    for stats in seen.stats.iter().filter(|stats| stats.is_daily) {
        let mut results = wins(&seen, stats);
        add_other_ends(storage, &seen, stats, &mut results).await?;
        found.extend(results.into_values().map(|result| (stats, result)));
    }
    if found.is_empty() {
        return Ok(());
    }
    let note = |player: &mut Player| {
        for &(stats, result) in &found {
            player.history.note(&stats.pack, &stats.preset, result);
        }
    };
    change(&storage.records, id, seen.handle, note).await
}

/// The player's placings have their wins of the last 90 days. Their latest streaks reach further back,
/// but do not say how many guesses each win took.
fn wins(player: &Player, stats: &Stats) -> BTreeMap<Date, DailyResult> {
    let runs = stats.runs.iter();
    let dates = runs.flat_map(|run| run.first.series(1.day()).take_while(|&it| it <= run.last));
    let placed =
        player.placings.iter().filter_map(|it| Some((date_of(it.day, stats)?, it.guesses)));
    let win = |(date, guesses)| {
        (date, DailyResult { status: Status::Won, guesses, ..DailyResult::abandoned(date) })
    };
    dates.map(|date| (date, 0)).chain(placed).map(win).collect()
}

/// Adds the ranked games that `wins` did not find. Each day's totals remember those for 90 days, and
/// the stats have the date of the last loss.
async fn add_other_ends(
    Storage { records, tallies, key }: &Storage,
    player: &Player,
    stats: &Stats,
    results: &mut BTreeMap<Date, DailyResult>,
) -> Result<()> {
    let Some(last_loss) = stats.last_loss else { return Ok(()) };
    let mut unfound = stats.tally.played.saturating_sub(stats.tally.won());
    let earliest = calendar::date_at(player.created_at, &TimeZone::UTC).saturating_sub(1.day());
    for date in last_loss.series(-1.day()).take_while(|&date| date >= earliest) {
        let id = ids::day(&stats.pack, &stats.preset, date);
        let day = Day { id, final_at: calendar::final_at(date, None) };
        if unfound == 0 || day.kept_until() <= records.now() {
            break;
        }
        let is_open = player.open.iter().any(|it| stats.covers(it) && it.date == Some(date));
        if !is_open
            && !results.contains_key(&date)
            && let Some(game) =
                tallies.recall(day, ids::daily_game(key, player.handle, day)).await?
        {
            // A win with no placing had help.
            let is_assisted = game.is_assisted || game.status == Status::Won;
            let (status, guesses) = (game.status, game.guesses);
            results
                .insert(date, DailyResult { date, status, guesses, is_ranked: true, is_assisted });
            unfound -= 1;
        }
    }
    results.entry(last_loss).or_insert(DailyResult::abandoned(last_loss));
    Ok(())
}

/// Applies `note` to the player who has `handle`, and files their results. The player's record keeps
/// its expiry.
async fn change(
    records: &Records,
    id: Id,
    handle: Handle,
    note: impl Fn(&mut Player),
) -> Result<()> {
    let decide = async |loaded: Option<Loaded<Player>>, _| {
        let is_theirs =
            |it: &Loaded<Player>| it.value.life == Life::Active && it.value.handle == handle;
        let Some(Loaded { value: mut player, expires_at }) = loaded.filter(is_theirs) else {
            return Ok(Decision::Leave(()));
        };
        note(&mut player);
        keep_history(records, &mut player, expires_at).await?;
        file_results(records, &mut player).await?;
        Decision::write(&player, expires_at, ())
    };
    records.update(id, decide).await
}
