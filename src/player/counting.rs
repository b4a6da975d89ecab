//! How a game enters its player's list, and leaves it for their stats and their history.

use std::collections::HashMap;

use uuid::Uuid;

use super::history::DailyResult;
use super::open_game::OpenGame;
use super::record::{Placing, Player};
use super::stats::{GameResult, Stats};
use crate::clock::Moment;
use crate::game::{Day, Ending, Progress, Status};

const SHOWN_RECENT: usize = 100;
/// With room for games that are listed and then refused by a full store.
const MAX_RECENT: usize = SHOWN_RECENT + 20;
/// Past this many games in play, a player's oldest counts as abandoned.
const MAX_OPEN: usize = 250;

/// What the store says of one of a player's open games.
#[derive(Clone, Copy)]
pub struct GameReport {
    pub progress: Progress,
    pub ranked_day: Option<Day>,
    pub expires_at: Moment,
    pub guesses: u8,
    pub is_assisted: bool,
}

impl GameReport {
    /// When it finished or ran out of time, if it has.
    fn ended_at(self, now: Moment) -> Option<Moment> {
        let deadline = self.ranked_day.map_or(self.expires_at, |day| day.final_at);
        self.progress.ending.map(|ending| ending.at).or((deadline <= now).then_some(deadline))
    }
}

impl OpenGame {
    /// Updates the listing from `report`, and gives `report` back unless it is about a later game: a
    /// ranked daily that has expired leaves its id to the archive game of its date.
    fn learn_from(&mut self, report: Option<GameReport>) -> Option<GameReport> {
        let report = report?;
        let is_archive = self.date.is_some() && report.ranked_day.is_none();
        if is_archive && self.counts {
            return None;
        }
        self.is_archive = is_archive;
        self.counts |= report.progress.counts_as_played && !is_archive;
        Some(report)
    }
}

impl Player {
    /// Newest first.
    pub fn latest_games(&self) -> impl Iterator<Item = Uuid> {
        self.recent.iter().rev().take(SHOWN_RECENT).copied()
    }

    /// `open` is given for a game that their stats or their history wait for. Safe to repeat.
    pub fn list_game(&mut self, id: Uuid, open: Option<OpenGame>) {
        if !self.recent.contains(&id) {
            self.recent.push(id);
            self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT));
        }
        open.into_iter().for_each(|open| self.list_as_open(open));
    }

    /// Safe to repeat.
    pub fn list_as_open(&mut self, game: OpenGame) {
        match self.open.iter_mut().find(|listed| listed.game == game.game) {
            // All of a player's games on one daily have one id, and the earlier one left nothing to count.
            Some(listed) if game.is_archive && !listed.counts => *listed = game,
            Some(_) => {}
            None => self.open.push(game),
        }
        if self.open.len() > MAX_OPEN
            && let Some(oldest) = self.open.iter().position(|open| !open.is_ranked_daily())
        {
            match self.open[oldest].counts {
                true => self.count(oldest, GameResult::Abandoned),
                false => _ = self.open.remove(oldest),
            }
        }
    }

    /// For a game that was never stored. A ranked daily stays open for another try.
    pub fn unlist_game(&mut self, id: Uuid) {
        self.recent.retain(|&game| game != id);
        self.open.retain(|open| open.game != id || open.is_ranked_daily());
    }

    /// Moves each game that has ended from `open` to the stats and the history, in the order of their ends.
    /// `reports` has the games that were looked for: `None` where the store has no such game. False
    /// if nothing changed.
    pub fn count_ended_games(
        &mut self,
        reports: &HashMap<Uuid, Option<GameReport>>,
        now: Moment,
    ) -> bool {
        let (mut ended, mut has_changed) = (Vec::new(), false);
        self.open.retain_mut(|open| {
            let Some(&report) = reports.get(&open.game) else { return true };
            let before = (open.counts, open.is_archive);
            let report = open.learn_from(report);
            let ended_at = match report {
                Some(report) => report.ended_at(now),
                None => (open.counts || now >= open.stored_by).then_some(Moment(i64::MIN)),
            };
            has_changed |= ended_at.is_some() || (open.counts, open.is_archive) != before;
            let is_counted = open.counts || report.is_some_and(|it| it.progress.ending.is_some());
            ended.extend(ended_at.filter(|_| is_counted).map(|at| (at, open.game, report)));
            ended_at.is_none() || is_counted
        });
        ended.sort_by_key(|&(at, ..)| at);
        for (_, game, report) in ended {
            self.count_ended(game, report);
        }
        has_changed
    }

    fn count_ended(&mut self, game: Uuid, report: Option<GameReport>) {
        let Some(at) = self.open.iter().position(|open| open.game == game) else { return };
        let ending = report.and_then(|report| report.progress.ending);
        let win = ending.filter(|ending| ending.won_in().is_some() && !ending.is_assisted);
        let miss = if ending.is_some() { GameResult::NotWon } else { GameResult::Abandoned };
        self.has_finished_a_game = true;
        let open = self.open[at].clone();
        if let Some(date) = open.date {
            let result = DailyResult {
                date,
                status: ending.map_or(Status::Lost, |ending| ending.status),
                guesses: report.map_or(0, |report| report.guesses),
                is_ranked: !open.is_archive,
                is_assisted: report.is_some_and(|report| report.is_assisted),
            };
            self.history.note(&open.pack, &open.preset, result);
        }
        if open.is_archive {
            self.open.remove(at);
            return;
        }
        self.count(at, win.map_or(miss, |win| GameResult::WonIn(win.guesses)));
        let day = report.and_then(|report| report.ranked_day);
        if let (Some(Ending { guesses, took, .. }), Some(day), Some(date)) = (win, day, open.date) {
            let millis = took.as_millis().try_into().unwrap_or(u32::MAX);
            self.placings.push(Placing { day, guesses, millis, is_struck: open.is_struck });
            let stats = self.stats.iter_mut().find(|stats| stats.covers(&open) && !open.is_struck);
            stats.into_iter().for_each(|stats| stats.add_to_totals(date, guesses, millis));
            self.outdate_win(day, &open.pack, &open.preset, date);
        }
    }

    /// Moves the game at this position in `open` to the stats.
    fn count(&mut self, at: usize, outcome: GameResult) {
        let game = self.open.remove(at);
        let kind = (&*game.pack, &*game.preset, game.date.is_some());
        let Some(stats) = Stats::find_or_add(&mut self.stats, kind).filter(|it| it.covers(&game))
        else {
            return;
        };
        stats.count(&game, outcome);
        let others = self.open.iter_mut().enumerate().filter(|(_, other)| stats.covers(other));
        for (position, other) in others {
            let is_a_later_win = position < at && outcome.won_in().is_some();
            other.later_wins = stats.streak.min(other.later_wins + u32::from(is_a_later_win));
        }
    }
}
