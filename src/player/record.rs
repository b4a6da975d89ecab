//! All that is kept of one player. It is one record, so each change to it is atomic.

use std::time::Duration;

use uuid::Uuid;

use super::leaderboard::Leaderboard;
use super::open_game::OpenGame;
use super::stats::Stats;
use crate::clock::{DAY, Moment};
use crate::game::{Day, Handle};
use crate::secret::Credential;

pub const LONGEST_LIFETIME: Duration = DAY.saturating_mul(400);
const LIFETIME_WITH_NO_GAME: Duration = DAY.saturating_mul(7);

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
    pub is_banned: bool,
    /// The codes of the latest rooms that they have joined, oldest first.
    pub rooms: Vec<String>,
    pub stale_rooms: Vec<String>,
    /// The last year whose lists of members have them.
    pub listed_through: i16,
    /// Version 1 stored them, so their stats have no totals yet.
    pub lacks_totals: bool,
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
    /// The operator has taken it off the leaderboards.
    pub is_struck: bool,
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
        for stats in &mut self.stats {
            stats.totals.retain(|total| now < total.period.kept_until());
        }
    }

    /// What is left of a deleted player until nothing shows them. The token stays, so that its next
    /// use completes an erasure that a crash cut short.
    pub fn erasing(mut self, now: Moment) -> Self {
        self.outdate_everything(now);
        // Only someone with an external id can come back as the same person.
        self.tries.retain(|_| self.external_id.is_some());
        self.tries.iter_mut().for_each(|tried| tried.is_spent = true);
        Self {
            life: Life::Erasing,
            token: self.token,
            tries: self.tries,
            stale_leaderboards: self.stale_leaderboards,
            stale_rooms: self.stale_rooms,
            has_finished_a_game: true,
            ..Self::new(self.handle, now)
        }
    }
}
