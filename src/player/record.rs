//! All that is kept of one player. It is one record, so each change to it is atomic.

use std::time::Duration;

use uuid::Uuid;

use super::open_game::OpenGame;
use super::stats::Stats;
use crate::clock::{DAY, Moment};
use crate::game::{Day, Handle};
use crate::refusal::{Code, Refusal};
use crate::secret::Credential;

pub const LONGEST_LIFETIME: Duration = DAY.saturating_mul(400);
const LIFETIME_WITH_NO_GAME: Duration = DAY.saturating_mul(7);
const MAX_GROUPS: usize = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Life {
    #[default]
    Active,
    /// Deleted, and not yet off every leaderboard.
    Erasing,
    /// Only `tries` is left.
    Erased,
}

#[derive(Debug, Default)]
pub struct Player {
    pub life: Life,
    pub handle: Handle,
    pub token: Option<Credential>,
    pub external_id: Option<String>,
    pub name: Option<String>,
    pub created_at: Moment,
    pub has_finished_a_game: bool,
    pub groups: Vec<Membership>,
    /// Their latest games, oldest first.
    pub recent: Vec<Uuid>,
    /// The games that their stats will count, and have not counted yet, oldest first.
    pub open: Vec<OpenGame>,
    pub tries: Vec<DailyTry>,
    /// Their wins whose leaderboards are still kept.
    pub placings: Vec<Placing>,
    /// Those that may not yet show the player as this record does.
    pub stale_leaderboards: Vec<Leaderboard>,
    pub stats: Vec<Stats>,
}

#[derive(Clone, Debug)]
pub struct Membership {
    pub group: String,
    pub joined_at: Moment,
}

/// A daily that they have begun, remembered until its date is final.
#[derive(Debug)]
pub struct DailyTry {
    pub day: Day,
    pub is_ranked: bool,
    /// They have been deleted since, so the game is no longer theirs.
    pub is_spent: bool,
}

/// A ranked win with no help.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    pub day: Day,
    pub guesses: u8,
    pub millis: u32,
}

/// A day's winners: everyone's, or a group's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leaderboard {
    pub day: Day,
    pub group: Option<String>,
}

impl Player {
    pub fn new(handle: Handle, now: Moment) -> Self {
        Self { handle, created_at: now, ..Self::default() }
    }

    /// When the record would expire if it were stored now.
    pub fn expiry(&self, now: Moment) -> Moment {
        match self.life {
            Life::Erased => self.tries.iter().map(|tried| tried.day.final_at).max().unwrap_or(now),
            _ if self.has_finished_a_game => now + LONGEST_LIFETIME,
            _ => now + LIFETIME_WITH_NO_GAME,
        }
    }

    pub fn forget_past_days(&mut self, now: Moment) {
        self.tries.retain(|tried| now < tried.day.final_at);
        self.placings.retain(|placing| now < placing.day.kept_until());
    }

    /// Their result on `leaderboard`, if they belong on it.
    pub fn placing_on(&self, Leaderboard { day, group }: &Leaderboard) -> Option<Placing> {
        let placing = self.placings.iter().find(|placing| placing.day.id == day.id)?;
        let is_in = |group| self.groups_on(placing.day).any(|joined| joined == group);
        group.as_ref().is_none_or(is_in).then_some(*placing)
    }

    /// A group has a member's results of the dates that were not final when they joined.
    fn groups_on(&self, day: Day) -> impl Iterator<Item = &String> {
        let in_time = self.groups.iter().filter(move |joined| joined.joined_at < day.final_at);
        in_time.map(|membership| &membership.group)
    }

    /// Every leaderboard that a win on `day` belongs on.
    pub(super) fn leaderboards_of(&self, day: Day) -> Vec<Leaderboard> {
        let groups = self.groups_on(day).cloned().map(Some).chain([None]);
        groups.map(|group| Leaderboard { day, group }).collect()
    }

    pub fn set_membership(&mut self, group: &str, is_in: bool, now: Moment) -> Result<(), Refusal> {
        let joined_at = match self.groups.iter().position(|joined| joined.group == group) {
            Some(at) if !is_in => self.groups.remove(at).joined_at,
            None if is_in && self.groups.len() >= MAX_GROUPS => {
                let detail =
                    format!("A player is in at most {MAX_GROUPS} groups. Leave one first.");
                return Err(Refusal::new(Code::InvalidRequest, detail).at("group"));
            }
            None if is_in => {
                self.groups.push(Membership { group: group.to_owned(), joined_at: now });
                now
            }
            _ => return Ok(()),
        };
        let days = self.placings.iter().map(|won| won.day).filter(|day| joined_at < day.final_at);
        self.stale_leaderboards
            .extend(days.map(|day| Leaderboard { day, group: Some(group.into()) }));
        Ok(())
    }

    /// What is left of a deleted player until they are off every leaderboard. The token stays, so
    /// that its next use completes an erasure that a crash cut short.
    pub fn erasing(mut self, now: Moment) -> Self {
        let mut stale_leaderboards = std::mem::take(&mut self.stale_leaderboards);
        stale_leaderboards
            .extend(self.placings.iter().flat_map(|won| self.leaderboards_of(won.day)));
        // Only someone with an external id can come back as the same person.
        self.tries.retain(|_| self.token.is_none());
        self.tries.iter_mut().for_each(|tried| tried.is_spent = true);
        Self {
            life: Life::Erasing,
            token: self.token,
            tries: self.tries,
            stale_leaderboards,
            has_finished_a_game: true,
            ..Self::new(self.handle, now)
        }
    }
}
