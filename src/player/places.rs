//! Where a player is shown: on which leaderboards and with what result, and in which rooms.
//!
//! Their record has the last word. Each change to it marks as stale all that it outdates, and
//! whoever stores it then brings those up to date.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use super::leaderboard::{Leaderboard, Season, year_of};
use super::record::{Life, Membership, Placing, Player};
use super::stats::{Stats, Total};
use crate::clock::Moment;
use crate::game::Day;
use crate::refusal::{Facts, Refusal};
use crate::text::caseless;

const MAX_GROUPS: usize = 50;
/// A deletion must visit each room that may show its player, so their number is bounded.
const MAX_ROOMS: usize = 50;

/// The standings of `group`, or of everyone, in each season in which `stats` have a total.
fn standings_of(stats: &[Stats], group: &Option<String>) -> impl Iterator<Item = Leaderboard> {
    let seasons = stats.iter().flat_map(Stats::seasons);
    seasons.map(|(season, _)| Leaderboard::Standings { season, group: group.clone() })
}

impl Player {
    pub fn has_stale_places(&self) -> bool {
        !(self.stale_leaderboards.is_empty()
            && self.stale_rooms.is_empty()
            && self.history.unfiled.is_empty())
    }

    fn is_shown(&self) -> bool {
        self.life == Life::Active && !self.is_banned
    }

    pub fn joined_at(&self, group: &str) -> Option<Moment> {
        self.groups.iter().find(|it| it.group == group).map(|it| it.joined_at)
    }

    pub fn placing(&self, day: Day) -> Option<Placing> {
        self.placings.iter().find(|placing| placing.day.id == day.id).copied()
    }

    /// A group has a member's wins of the dates that were not final when they joined.
    pub fn placing_on(&self, day: Day, group: Option<&str>) -> Option<Placing> {
        let placing = self.placing(day).filter(|it| self.is_shown() && !it.is_struck)?;
        let is_in = |group| self.joined_at(group).is_some_and(|at| at < placing.day.final_at);
        group.is_none_or(is_in).then_some(placing)
    }

    pub fn daily_stats(&self, pack: &str, preset: &str) -> Option<&Stats> {
        self.stats.iter().find(|stats| stats.is_for_dailies_of(pack, preset))
    }

    /// A group has its present members' whole totals.
    pub fn total_on(&self, season: &Season, group: Option<&str>) -> Option<Total> {
        let totals = &self.daily_stats(&season.pack, &season.preset)?.totals;
        let is_on = self.is_shown() && group.is_none_or(|group| self.joined_at(group).is_some());
        totals.iter().find(|total| is_on && total.period == season.period).copied()
    }

    pub fn belongs_in(&self, room: &str) -> bool {
        self.is_shown() && self.rooms.iter().any(|code| code == room)
    }

    /// `None` first, for everyone, and then each of their groups.
    fn audiences(&self) -> Vec<Option<String>> {
        [None].into_iter().chain(self.groups.iter().map(|it| Some(it.group.clone()))).collect()
    }

    /// Marks all that shows a win on `day`, the `date` of this pack and preset.
    pub(super) fn outdate_win(&mut self, day: Day, pack: &str, preset: &str, date: Date) {
        for group in self.audiences() {
            self.stale_leaderboards.extend(Total::periods_of(date).map(|period| {
                let season = Season { pack: pack.into(), preset: preset.into(), period };
                Leaderboard::Standings { season, group: group.clone() }
            }));
            self.stale_leaderboards.push(Leaderboard::Winners { day, group });
        }
    }

    fn outdate_results_for(&mut self, group: Option<String>) {
        let joined_at = group.as_deref().and_then(|group| self.joined_at(group));
        let days = self.placings.iter().map(|won| won.day);
        let days = days.filter(|day| joined_at.is_none_or(|at| at < day.final_at));
        let winners = days.map(|day| Leaderboard::Winners { day, group: group.clone() });
        let standings = standings_of(&self.stats, &group);
        self.stale_leaderboards.extend(winners.chain(standings));
    }

    pub fn outdate_results(&mut self) {
        self.audiences().into_iter().for_each(|group| self.outdate_results_for(group));
    }

    fn outdate_membership(&mut self, group: &str, years: impl Iterator<Item = i16>) {
        let list = |year| Leaderboard::Members { group: group.to_owned(), year };
        self.stale_leaderboards.extend(years.map(list));
    }

    pub fn is_on_roster(&self, of_name: Option<&str>) -> bool {
        let is_named = |wanted| self.name.as_deref().is_some_and(|own| caseless(own) == wanted);
        self.life == Life::Active && of_name.is_none_or(is_named)
    }

    fn outdate_rosters_of(&mut self, years: RangeInclusive<i16>) {
        for name in [None].into_iter().chain(self.name.as_deref().map(caseless).map(Some)) {
            let roster = |year| Leaderboard::Roster { name: name.clone(), year };
            self.stale_leaderboards.extend(years.clone().map(roster));
        }
    }

    fn outdate_rosters(&mut self, now: Moment) {
        self.outdate_rosters_of(year_of(now)..=self.listed_through);
    }

    /// Marks the lists that say who they are, and not how they did: the rosters, and their groups' members.
    pub fn outdate_directory(&mut self, now: Moment) {
        self.outdate_rosters(now);
        for group in self.audiences().into_iter().flatten() {
            // Last year's list is kept for some hours into this one.
            self.outdate_membership(&group, year_of(now) - 1..=self.listed_through);
        }
    }

    pub(super) fn outdate_everything(&mut self, now: Moment) {
        self.outdate_results();
        self.outdate_directory(now);
        self.stale_rooms.append(&mut self.rooms);
    }

    /// Puts the player on the rosters, their groups' lists and the all-time standings of each further
    /// year that their record may now live to see, by marking those lists as stale.
    pub fn extend_memberships(&mut self, now: Moment) {
        let years =
            year_of(now).max(self.listed_through.saturating_add(1))..=year_of(self.expiry(now));
        if !years.is_empty() {
            self.listed_through = *years.end();
            self.outdate_rosters_of(years.clone());
            for group in self.audiences().into_iter().flatten() {
                self.outdate_membership(&group, years.clone());
            }
            self.outdate_all_time_standings();
        }
    }

    pub fn outdate_all_time_standings(&mut self) {
        for group in self.audiences() {
            let standings = standings_of(&self.stats, &group);
            self.stale_leaderboards.extend(standings.filter(Leaderboard::is_for_all_time));
        }
    }

    pub fn set_membership(&mut self, group: &str, is_in: bool, now: Moment) -> Result<(), Refusal> {
        if is_in == self.joined_at(group).is_some() {
            return Ok(());
        }
        if is_in && self.groups.len() >= MAX_GROUPS {
            let detail = format!("A player is in at most {MAX_GROUPS} groups. Leave one first.");
            return Err(Refusal::of(Facts::TooManyGroups { max: MAX_GROUPS }, detail).at("group"));
        }
        self.groups.extend(is_in.then(|| Membership { group: group.to_owned(), joined_at: now }));
        self.outdate_results_for(Some(group.to_owned()));
        self.outdate_membership(group, year_of(now) - 1..=self.listed_through);
        self.groups.retain(|membership| is_in || membership.group != group);
        Ok(())
    }

    pub fn rename(&mut self, name: Option<String>, now: Moment) {
        if self.name != name {
            self.outdate_rosters(now);
            self.name = name;
            self.outdate_rosters(now);
            self.stale_rooms.extend_from_slice(&self.rooms);
        }
    }

    /// A ban also takes them out of their rooms, and lifting it does not put them back.
    pub fn set_banned(&mut self, is_banned: bool) {
        if std::mem::replace(&mut self.is_banned, is_banned) != is_banned {
            self.outdate_results();
            self.stale_rooms.append(&mut self.rooms);
        }
    }

    /// Takes a win off its day's leaderboards and out of the standings. Safe to repeat. False if
    /// they have no such win.
    pub fn strike(&mut self, day: Day, pack: &str, preset: &str, date: Date) -> bool {
        let Some(win) = self.placings.iter_mut().find(|it| it.day.id == day.id) else {
            return false;
        };
        if !std::mem::replace(&mut win.is_struck, true) {
            let stats = self.stats.iter_mut().find(|stats| stats.is_for_dailies_of(pack, preset));
            stats
                .into_iter()
                .for_each(|stats| stats.take_from_totals(date, win.guesses, win.millis));
            let day = win.day;
            self.outdate_win(day, pack, preset, date);
        }
        true
    }

    /// Call it before the room takes them in, so that their deletion can find it.
    pub fn enter_room(&mut self, code: &str) -> Result<(), Refusal> {
        if self.is_banned {
            return Err(Refusal::of(Facts::Banned, "A banned player can enter no room."));
        }
        self.rooms.retain(|other| other != code);
        self.rooms.push(code.to_owned());
        Ok(())
    }

    pub fn has_too_many_rooms(&self) -> bool {
        self.rooms.len() > MAX_ROOMS
    }

    /// Makes the room forget the player, unless another request has brought them under the limit
    /// meanwhile.
    pub fn give_up_room(&mut self, code: &str) {
        if self.has_too_many_rooms() {
            self.stale_rooms.extend(self.rooms.extract_if(.., |other| other == code));
        }
    }
}
