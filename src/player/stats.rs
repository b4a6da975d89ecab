//! A player's record with one preset.

use jiff::civil::Date;

use super::open_game::OpenGame;
use super::tally::Tally;
use crate::calendar::number_of;

/// A date's result comes within three days of it, so older runs can no longer grow.
const RUNS_KEPT: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stats {
    pub pack: String,
    pub preset: String,
    pub is_daily: bool,
    pub tally: Tally,
    pub best_streak: u32,
    /// Outside dailies: the wins since the last game that was not won.
    pub streak: u32,
    /// The latest runs, oldest first. A date may be won after the next, and so join two runs.
    pub runs: Vec<Run>,
    pub last_loss: Option<Date>,
}

/// Dates in a row whose dailies were all won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Run {
    pub first: Date,
    pub last: Date,
}

impl Run {
    fn length(&self) -> u32 {
        number_of(self.last, self.first).unwrap_or(0)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Outcome {
    WonIn(u8),
    /// Lost, resigned or assisted.
    NotWon,
    /// Never finished.
    Abandoned,
}

impl Outcome {
    pub(super) fn won_in(self) -> Option<u8> {
        if let Self::WonIn(guesses) = self { Some(guesses) } else { None }
    }
}

impl Stats {
    pub(super) fn covers(&self, game: &OpenGame) -> bool {
        (&self.pack, &self.preset, self.is_daily) == (&game.pack, &game.preset, game.date.is_some())
    }

    pub(super) fn count(&mut self, game: &OpenGame, outcome: Outcome) {
        self.tally.count(outcome.won_in());
        match (game.date, outcome) {
            (None, Outcome::NotWon) => self.streak = 0,
            (None, Outcome::Abandoned) => self.streak = self.streak.min(game.later_wins),
            (None, Outcome::WonIn(_)) => self.streak += 1,
            (Some(_), Outcome::NotWon | Outcome::Abandoned) => {
                self.last_loss = self.last_loss.max(game.date);
            }
            (Some(date), Outcome::WonIn(_)) => {
                self.runs.push(Run { first: date, last: date });
                self.runs.sort_unstable();
                self.runs.dedup_by(|later, earlier| {
                    let joins = earlier.last.tomorrow().is_ok_and(|next| next >= later.first);
                    earlier.last = if joins { earlier.last.max(later.last) } else { earlier.last };
                    joins
                });
                self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
            }
        }
        self.best_streak =
            self.runs.iter().map(Run::length).fold(self.best_streak.max(self.streak), u32::max);
    }

    /// A run lapses once a later date is lost, or the next is final.
    pub fn current_streak(&self, is_final: impl Fn(Date) -> bool) -> u32 {
        let is_alive = |run: &&Run| {
            self.last_loss < Some(run.last) && !run.last.tomorrow().is_ok_and(&is_final)
        };
        self.runs.last().filter(is_alive).map_or(self.streak, Run::length)
    }
}
