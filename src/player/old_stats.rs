//! A player's daily stats from another site: whether they add up, and taking them in.

use jiff::ToSpan;
use jiff::civil::Date;

use super::record::Player;
use super::stats::{ImportedStats, Run, Stats};
use super::tally::Tally;
use crate::refusal::{Code, Refusal, Result};

/// A daily for over 250 years.
const MAX_PLAYED: u32 = 100_000;

pub struct OldStats {
    pub played: u32,
    pub won: u32,
    /// The wins in 1, 2 and more guesses.
    pub distribution: Vec<u32>,
    pub current_streak: u32,
    pub best_streak: u32,
    pub last_won: Date,
}

impl OldStats {
    /// `latest` is the last date that may have been played.
    pub fn checked(&self, latest: Date) -> Result<ImportedStats> {
        let &Self { played, won, current_streak, best_streak, last_won, .. } = self;
        let wins: u64 = self.distribution.iter().copied().map(u64::from).sum();
        let faults = [
            (played > MAX_PLAYED, "played", format!("is at most {MAX_PLAYED}")),
            (won > played, "won", format!("is {won}, which is more than the {played} played")),
            (
                self.distribution.len() > usize::from(u8::MAX),
                "distribution",
                format!("has at most {} counts", u8::MAX),
            ),
            (
                wins != u64::from(won),
                "distribution",
                format!("adds up to {wins}, and `won` is {won}"),
            ),
            (
                best_streak > won,
                "best_streak",
                format!("is {best_streak}, which is more than the {won} won"),
            ),
            (
                current_streak > best_streak,
                "current_streak",
                format!("is {current_streak}, which is more than the best, {best_streak}"),
            ),
            (last_won > latest, "last_won", format!("is {last_won}, which is still to come")),
        ];
        if let Some((_, field, fault)) = faults.into_iter().find(|fault| fault.0) {
            let detail = format!("These stats do not add up: `{field}` {fault}.");
            return Err(Refusal::new(Code::InvalidRequest, detail).at(format!("/{field}")));
        }
        let counts = (1..=u8::MAX).zip(self.distribution.iter().copied().map(u64::from));
        let tally =
            Tally { played: played.into(), distribution: counts.filter(|it| it.1 > 0).collect() };
        let run = current_streak.checked_sub(1).map(|earlier_days| Run {
            first: last_won.saturating_sub(i64::from(earlier_days).days()),
            last: last_won,
        });
        Ok(ImportedStats { tally, best_streak, run })
    }
}

impl Player {
    pub fn import_stats(
        &mut self,
        pack: &str,
        preset: &str,
        imported: ImportedStats,
    ) -> Result<()> {
        let stats = Stats::find_or_add(&mut self.stats, (pack, preset, true)).ok_or_else(|| {
            Refusal::new(
                Code::InvalidRequest,
                "This player has stats for as many presets as one may.",
            )
        })?;
        if stats.imported.is_some() {
            let detail = format!("This player has imported stats for preset {preset} already.");
            return Err(Refusal::new(Code::AlreadyImported, detail));
        }
        stats.imported = Some(imported.into());
        stats.extend_imported_run();
        self.has_finished_a_game = true;
        Ok(())
    }
}
