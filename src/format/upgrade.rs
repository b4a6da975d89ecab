//! What version 1 did not store of a player, worked out from what it did.

use jiff::ToSpan;
use jiff::tz::TimeZone;

use super::ids;
use crate::calendar;
use crate::player::{Placing, Player};

/// Gives the player the totals of every win that their record still has.
pub fn add_totals(player: &mut Player) {
    if !std::mem::take(&mut player.lacks_totals) {
        return;
    }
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
