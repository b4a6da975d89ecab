//! How a player has fared with one preset, either in its dailies or outside them.

use jiff::civil::Date;
use minicbor::{Decode, Encode};
use strum::VariantArray;

use super::leaderboard::Season;
use super::open_game::OpenGame;
use super::tally::Tally;
use crate::calendar::{Period, Span, number_of};
use crate::cbor;

/// A date's result comes within three days of it, so older runs can no longer grow.
const RUNS_KEPT: usize = 4;
/// Packs come and go, and a player's record must not grow without end.
const MAX_STATS: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Stats {
    #[n(0)]
    pub pack: String,
    #[n(1)]
    pub preset: String,
    #[n(2)]
    pub is_daily: bool,
    #[n(3)]
    pub tally: Tally,
    #[n(4)]
    pub best_streak: u32,
    /// Outside dailies: the wins since the last game that was not won.
    #[n(5)]
    pub streak: u32,
    /// The latest runs, oldest first. A date may be won after the next, and so join two runs.
    #[n(6)]
    pub runs: Vec<Run>,
    #[cbor(n(7), with = "cbor")]
    pub last_loss: Option<Date>,
    /// Of dailies: one for each period with a win whose standings are still kept.
    #[n(8)]
    pub totals: Vec<Total>,
    /// Nobody has checked these, so they are kept apart from all that a list shows.
    #[n(9)]
    pub imported: Option<Box<ImportedStats>>,
}

/// A player's dailies on another site.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ImportedStats {
    #[n(0)]
    pub tally: Tally,
    #[n(1)]
    pub best_streak: u32,
    /// Their last streak there, and the dates won here that join it.
    #[n(2)]
    pub run: Option<Run>,
}

/// The ranked, unassisted wins of one period.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Total {
    #[n(0)]
    pub period: Period,
    #[n(1)]
    pub won: u16,
    #[n(2)]
    pub guesses: u32,
    #[n(3)]
    pub millis: u64,
}

impl Total {
    pub(super) fn periods_of(date: Date) -> impl Iterator<Item = Period> {
        Span::VARIANTS.iter().map(move |&span| Period::holding(date, span))
    }
}

/// Dates in a row whose dailies were all won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
pub struct Run {
    #[cbor(n(0), with = "cbor")]
    pub first: Date,
    #[cbor(n(1), with = "cbor")]
    pub last: Date,
}

impl Run {
    fn length(&self) -> u32 {
        number_of(self.last, self.first).unwrap_or(0)
    }

    /// Takes in `other` if no date lies between the two, and says whether it did.
    fn absorb(&mut self, other: Self) -> bool {
        let reaches =
            |one: Self, later: Self| one.last.tomorrow().is_ok_and(|it| it >= later.first);
        let joins = reaches(*self, other) && reaches(other, *self);
        if joins {
            *self = Self { first: self.first.min(other.first), last: self.last.max(other.last) };
        }
        joins
    }
}

#[derive(Clone, Copy)]
pub(super) enum GameResult {
    WonIn(u8),
    /// Lost, resigned or assisted.
    NotWon,
    /// Never finished.
    Abandoned,
}

impl GameResult {
    pub(super) fn won_in(self) -> Option<u8> {
        if let Self::WonIn(guesses) = self { Some(guesses) } else { None }
    }
}

impl Stats {
    /// `kind` is a pack, a preset, and whether the stats are of dailies. `None` where `all` has no room
    /// for more.
    pub(super) fn find_or_add<'a>(
        all: &'a mut Vec<Self>,
        kind: (&str, &str, bool),
    ) -> Option<&'a mut Self> {
        let is_wanted = |it: &Self| (&*it.pack, &*it.preset, it.is_daily) == kind;
        if !all.iter().any(is_wanted) && all.len() < MAX_STATS {
            let (pack, preset, is_daily) = (kind.0.to_owned(), kind.1.to_owned(), kind.2);
            all.push(Self { pack, preset, is_daily, ..Self::default() });
        }
        all.iter_mut().find(|it| is_wanted(it))
    }

    pub fn covers(&self, game: &OpenGame) -> bool {
        !game.is_archive
            && (&self.pack, &self.preset, self.is_daily)
                == (&game.pack, &game.preset, game.date.is_some())
    }

    pub fn is_for_dailies_of(&self, pack: &str, preset: &str) -> bool {
        self.is_daily && self.pack == pack && self.preset == preset
    }

    pub fn seasons(&self) -> impl Iterator<Item = (Season, Total)> {
        let season =
            |period| Season { pack: self.pack.clone(), preset: self.preset.clone(), period };
        self.totals.iter().map(move |&total| (season(total.period), total))
    }

    pub fn add_to_totals(&mut self, date: Date, guesses: u8, millis: u32) {
        for period in Total::periods_of(date) {
            let at = self.totals.iter().position(|total| total.period == period);
            let mut total = at.map_or(Total { period, won: 0, guesses: 0, millis: 0 }, |at| {
                self.totals.remove(at)
            });
            total.won = total.won.saturating_add(1);
            total.guesses = total.guesses.saturating_add(guesses.into());
            total.millis = total.millis.saturating_add(millis.into());
            self.totals.push(total);
        }
    }

    pub(super) fn take_from_totals(&mut self, date: Date, guesses: u8, millis: u32) {
        let holds_it = |total: &&mut Total| Total::periods_of(date).any(|it| it == total.period);
        for total in self.totals.iter_mut().filter(holds_it) {
            total.won = total.won.saturating_sub(1);
            total.guesses = total.guesses.saturating_sub(guesses.into());
            total.millis = total.millis.saturating_sub(millis.into());
        }
        self.totals.retain(|total| total.won > 0);
    }

    pub(super) fn count(&mut self, game: &OpenGame, outcome: GameResult) {
        self.tally.count(outcome.won_in());
        match (game.date, outcome) {
            (None, GameResult::NotWon) => self.streak = 0,
            (None, GameResult::Abandoned) => self.streak = self.streak.min(game.later_wins),
            (None, GameResult::WonIn(_)) => self.streak += 1,
            (Some(_), GameResult::NotWon | GameResult::Abandoned) => {
                self.last_loss = self.last_loss.max(game.date);
            }
            (Some(date), GameResult::WonIn(_)) => self.add_run(Run { first: date, last: date }),
        }
        self.best_streak = self.best_streak.max(self.streak);
    }

    fn add_run(&mut self, run: Run) {
        self.runs.push(run);
        self.runs.sort_unstable();
        self.runs.dedup_by(|later, earlier| earlier.absorb(*later));
        self.best_streak = self.runs.iter().map(Run::length).fold(self.best_streak, u32::max);
        self.extend_imported_run();
        self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
    }

    pub(super) fn extend_imported_run(&mut self) {
        if let Some(imported) = self.imported.as_mut().and_then(|it| it.run.as_mut()) {
            self.runs.iter().for_each(|&run| _ = imported.absorb(run));
        }
    }

    /// The stats as their own player sees them, with the imported ones added.
    pub fn with_imported(mut self) -> Self {
        if let Some(imported) = self.imported.take() {
            self.tally.add(&imported.tally);
            self.best_streak = self.best_streak.max(imported.best_streak);
            imported.run.into_iter().for_each(|run| self.add_run(run));
        }
        self
    }

    /// A run lapses once a later date is lost, or the date after it can no longer be won. A date cannot
    /// be won once it is final. Where the player's `today` is known, neither can a date that has passed
    /// with no `open` game.
    pub fn current_streak(&self, first_open: Date, today: Option<Date>, open: &[OpenGame]) -> u32 {
        let is_begun = |date| open.iter().any(|game| self.covers(game) && game.date == Some(date));
        let can_be_won = |date| {
            date >= first_open && (today.is_none_or(|today| date >= today) || is_begun(date))
        };
        let is_alive = |run: &&Run| {
            self.last_loss < Some(run.last) && run.last.tomorrow().is_ok_and(can_be_won)
        };
        self.runs.last().filter(is_alive).map_or(self.streak, Run::length)
    }
}
