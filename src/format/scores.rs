//! Results as the store's leaderboards keep them. A day's win has its guesses as points.

use std::collections::BTreeMap;

use crate::calendar::Span;
use crate::clock::Moment;
use crate::game::{Ending, Status};
use crate::player::{Leaderboard, Placing, Player, Tally, Total};
use crate::store::Score;

const NOT_WON: u8 = u8::MAX;

/// For a leaderboard that only counts its members.
pub const BEGUN: Score = Score { points: 0, tiebreak: 0 };

/// What a leaderboard of finished games knows of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Brief {
    pub status: Status,
    pub guesses: u8,
    pub is_assisted: bool,
}

/// Nothing reads a leaderboard of finished games in order, so the tiebreak is free to hold the rest of
/// a `Brief`.
pub fn of_ending(ending: Ending) -> Score {
    let rest =
        [0, ending.is_assisted.into(), (ending.status == Status::Resigned).into(), ending.guesses];
    Score { points: ending.won_in().unwrap_or(NOT_WON), tiebreak: u32::from_be_bytes(rest) }
}

pub fn brief(Score { points, tiebreak }: Score) -> Brief {
    let [_, is_assisted, has_resigned, guesses] = tiebreak.to_be_bytes();
    let (status, guesses) = match points {
        NOT_WON if has_resigned == 1 => (Status::Resigned, guesses),
        NOT_WON => (Status::Lost, guesses),
        won_in => (Status::Won, won_in),
    };
    Brief { status, guesses, is_assisted: is_assisted == 1 }
}

/// `None` if `player` does not belong on `leaderboard`.
pub fn of_player(player: &Player, leaderboard: &Leaderboard) -> Option<Score> {
    let group = leaderboard.group();
    match leaderboard {
        Leaderboard::Winners { day, .. } => player.placing_on(*day, group).map(of_placing),
        Leaderboard::Standings { season, .. } => player.total_on(season, group).map(of_total),
        Leaderboard::Members { group, .. } => player.joined_at(group).map(oldest_first),
        Leaderboard::Roster { name, .. } => {
            player.is_on_roster(name.as_deref()).then(|| reversed(oldest_first(player.created_at)))
        }
    }
}

/// Hundredths of a second fit in a score for centuries.
fn oldest_first(at: Moment) -> Score {
    Score::from_number(at.0.unsigned_abs() / 10)
}

/// A score that sorts in the opposite order.
pub fn reversed(score: Score) -> Score {
    Score::from_number(!score.to_number())
}

pub fn of_placing(placing: Placing) -> Score {
    Score { points: placing.guesses, tiebreak: placing.millis }
}

/// Orders by most wins, then fewest guesses, then the fewest seconds for a mean win. The three have 9,
/// 17 and 14 bits, or in all-time standings 13, 17 and 10.
pub fn of_total(Total { period, won, guesses, millis }: Total) -> Score {
    let (win_bits, second_bits) = if period.span == Span::All { (13, 10) } else { (9, 14) };
    let capped = |value: u64, bits: u32| value.min((1 << bits) - 1);
    let seconds = millis / 1000 / u64::from(won.max(1));
    Score::from_number(
        ((1 << win_bits) - 1 - capped(won.into(), win_bits)) << (17 + second_bits)
            | capped(guesses.into(), 17) << second_bits
            | capped(seconds, second_bits),
    )
}

/// `counts` says how many finished games have each number of points.
pub fn tally(mut counts: BTreeMap<u8, u64>) -> Tally {
    let played = counts.values().sum();
    counts.remove(&NOT_WON);
    Tally { played, distribution: counts }
}
