//! A player's record with one preset.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Tally;
use super::tally::NOT_WON;

/// A date's result comes within three days of it, so older runs can no longer grow.
const RUNS_KEPT: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
pub struct Stats {
    pub pack: String,
    pub preset: String,
    pub is_daily: bool,
    pub tally: Tally,
    pub best_streak: u32,
    /// Outside dailies: the wins since the last game that was not won.
    streak: u32,
    /// The first and last date of each recent run of wins, oldest first. A later date may be won
    /// before an earlier one, and so join two runs.
    runs: Vec<(Date, Date)>,
    last_loss: Option<Date>,
}

fn length(&(first, last): &(Date, Date)) -> u32 {
    super::calendar::number_of(last, first).unwrap_or(0)
}

impl Stats {
    pub(super) fn new(pack: &str, preset: &str, is_daily: bool) -> Self {
        let (pack, preset) = (pack.to_owned(), preset.to_owned());
        Self {
            pack,
            preset,
            is_daily,
            tally: Tally::default(),
            best_streak: 0,
            streak: 0,
            runs: Vec::new(),
            last_loss: None,
        }
    }

    pub(super) fn count(&mut self, band: u8, date: Option<Date>) {
        self.tally.count(band);
        match (date, band == NOT_WON) {
            (None, true) => self.streak = 0,
            (None, false) => self.streak += 1,
            (Some(_), true) => self.last_loss = self.last_loss.max(date),
            (Some(date), false) => {
                self.runs.push((date, date));
                self.runs.sort_unstable();
                self.runs.dedup_by(|later, earlier| {
                    let joins = earlier.1.tomorrow().is_ok_and(|next| next >= later.0);
                    earlier.1 = if joins { earlier.1.max(later.1) } else { earlier.1 };
                    joins
                });
                self.runs.drain(..self.runs.len().saturating_sub(RUNS_KEPT));
            }
        }
        self.best_streak =
            self.runs.iter().map(length).fold(self.best_streak.max(self.streak), u32::max);
    }

    /// A run of dates lapses once a later date is lost, or the next is final.
    pub(super) fn current_streak(&self, is_final: impl Fn(Date) -> bool) -> u32 {
        let is_alive = |&&(_, last): &&(Date, Date)| {
            self.last_loss < Some(last) && !last.tomorrow().is_ok_and(&is_final)
        };
        self.runs.last().filter(is_alive).map_or(self.streak, length)
    }
}
