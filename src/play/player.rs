//! All that is kept of one player. It is one record, so each change to it is atomic.

use std::time::Duration;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::Result;
use super::boards::Day;
use super::records::{Decision, Kept, encode};
use super::stats::Stats;
use crate::clock::{DAY, Moment};
use crate::secret::Credential;
use crate::store::{Id, Score, Table};

pub const LONGEST_LIFETIME: Duration = DAY.saturating_mul(400);
const LIFETIME_WITH_NO_GAME: Duration = DAY.saturating_mul(7);
/// Packs come and go, and the record must not grow without end.
const MAX_STATS: usize = 1000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Life {
    Active,
    /// Deleted, and not yet off every board.
    Erasing,
    /// Only `tries` is left.
    Erased,
}

#[derive(Serialize, Deserialize)]
pub struct PlayerRecord {
    pub life: Life,
    pub handle: Id,
    pub token: Option<Credential>,
    pub external_id: Option<String>,
    pub name: Option<String>,
    pub created_at: Moment,
    pub has_finished_a_game: bool,
    pub groups: Vec<Membership>,
    /// Their latest games, oldest first.
    pub recent: Vec<Id>,
    /// The games that their stats will count, and have not counted yet.
    pub open: Vec<OpenGame>,
    pub tries: Vec<Try>,
    /// Their wins whose leaderboards are still kept.
    pub placings: Vec<(Day, Score)>,
    /// The leaderboards, by day and group, that may not yet agree with this record.
    pub chores: Vec<(Day, Option<String>)>,
    pub stats: Vec<Stats>,
}

impl Kept for PlayerRecord {
    const TABLE: Table = Table::Players;
}

/// Leads from a game's handle to its player's id.
#[derive(Serialize, Deserialize)]
pub struct OwnerRecord(pub Id);

impl Kept for OwnerRecord {
    const TABLE: Table = Table::Owners;
}

#[derive(Serialize, Deserialize)]
pub struct Membership {
    pub group: String,
    pub joined_at: Moment,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OpenGame {
    pub game: Id,
    pub pack: String,
    pub preset: String,
    pub date: Option<Date>,
    /// Whether it counts as played even if it expires.
    pub counts: bool,
    /// It is listed before it is stored. If it is not in the store by then, it never will be.
    pub stored_by: Moment,
}

/// A daily that they have begun, kept until its date is final.
#[derive(Serialize, Deserialize)]
pub struct Try {
    pub day: Day,
    pub is_ranked: bool,
    /// They have been deleted since, so the game is no longer theirs.
    pub is_spent: bool,
}

impl PlayerRecord {
    pub fn new(now: Moment) -> Self {
        Self {
            life: Life::Active,
            handle: rand::random(),
            token: None,
            external_id: None,
            name: None,
            created_at: now,
            has_finished_a_game: false,
            groups: Vec::new(),
            recent: Vec::new(),
            open: Vec::new(),
            tries: Vec::new(),
            placings: Vec::new(),
            chores: Vec::new(),
            stats: Vec::new(),
        }
    }

    pub fn expiry(&self, now: Moment) -> Moment {
        match self.life {
            Life::Erased => self.tries.iter().map(|tried| tried.day.final_at).max().unwrap_or(now),
            _ if self.has_finished_a_game => now + LONGEST_LIFETIME,
            _ => now + LIFETIME_WITH_NO_GAME,
        }
    }

    /// Drops what has run out, and renews the record.
    pub fn save<T>(&mut self, now: Moment, answer: T) -> Result<Decision<T>> {
        self.tries.retain(|tried| now < tried.day.final_at);
        self.placings.retain(|(day, _)| now < day.kept_until());
        Ok(match self.expiry(now) {
            expiry if expiry <= now => Decision::Delete(answer),
            expiry => Decision::Write(encode(self, expiry)?, answer),
        })
    }

    /// Their score on a day's leaderboard, if they belong on it. A group has the results of the
    /// dates that were not final when they joined.
    pub fn score_on(&self, day: Day, group: Option<&str>) -> Option<Score> {
        let &(day, score) = self.placings.iter().find(|(placed, _)| placed.id == day.id)?;
        group.is_none_or(|group| self.groups_on(day).any(|joined| joined == group)).then_some(score)
    }

    fn groups_on(&self, day: Day) -> impl Iterator<Item = &String> {
        self.groups
            .iter()
            .filter(move |membership| membership.joined_at < day.final_at)
            .map(|membership| &membership.group)
    }

    /// Every leaderboard that a win on `day` belongs on.
    pub fn boards_on(&self, day: Day) -> Vec<(Day, Option<String>)> {
        self.groups_on(day).cloned().map(Some).chain([None]).map(|group| (day, group)).collect()
    }

    pub fn count(&mut self, game: &OpenGame, band: u8) {
        let is_its = |stats: &Stats| {
            (&stats.pack, &stats.preset, stats.is_daily)
                == (&game.pack, &game.preset, game.date.is_some())
        };
        if !self.stats.iter().any(is_its) && self.stats.len() < MAX_STATS {
            self.stats.push(Stats::new(&game.pack, &game.preset, game.date.is_some()));
        }
        if let Some(stats) = self.stats.iter_mut().find(|stats| is_its(stats)) {
            stats.count(band, game.date);
        }
    }
}
