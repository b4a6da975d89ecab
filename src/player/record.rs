//! All that is kept of one player. It is one record, so each change to it is atomic.

use std::time::Duration;

use minicbor::{Decode, Encode};
use uuid::Uuid;

use super::history::HistoryIndex;
use super::leaderboard::Leaderboard;
use super::open_game::OpenGame;
use super::stats::Stats;
use crate::cbor;
use crate::clock::{DAY, Moment};
use crate::game::{Day, Handle};
use crate::secret::Credential;

pub const LONGEST_LIFETIME: Duration = DAY.saturating_mul(400);
const LIFETIME_WITH_NO_GAME: Duration = DAY.saturating_mul(7);

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[cbor(index_only)]
pub enum Life {
    #[default]
    #[n(0)]
    Active,
    /// Deleted, and not yet off every leaderboard.
    #[n(1)]
    Erasing,
    /// Only `tries` is left.
    #[n(2)]
    Erased,
}

#[derive(Debug, Default, Encode, Decode)]
pub struct Player {
    #[n(0)]
    pub life: Life,
    #[cbor(n(1), with = "cbor")]
    pub handle: Handle,
    #[n(2)]
    pub token: Option<Credential>,
    #[n(3)]
    pub external_id: Option<String>,
    #[n(4)]
    pub name: Option<String>,
    #[n(5)]
    pub created_at: Moment,
    #[n(6)]
    pub has_finished_a_game: bool,
    #[n(7)]
    pub groups: Vec<Membership>,
    /// Their latest games, oldest first.
    #[cbor(n(8), with = "cbor")]
    pub recent: Vec<Uuid>,
    /// The games that their stats or their history still wait for, oldest first.
    #[n(9)]
    pub open: Vec<OpenGame>,
    #[n(10)]
    pub tries: Vec<DailyTry>,
    /// Their wins whose leaderboards are still kept.
    #[n(11)]
    pub placings: Vec<Placing>,
    /// Those that may not yet show the player as this record does.
    #[n(12)]
    pub stale_leaderboards: Vec<Leaderboard>,
    #[n(13)]
    pub stats: Vec<Stats>,
    #[n(14)]
    pub is_banned: bool,
    /// The codes of the rooms that may show them, oldest first. They may have left any of these.
    #[n(15)]
    pub rooms: Vec<String>,
    #[n(16)]
    pub stale_rooms: Vec<String>,
    /// The last year whose lists of members and all-time standings have them.
    #[n(17)]
    pub listed_through: i16,
    #[cbor(n(18), skip_if = "cbor::is_default")]
    pub history: HistoryIndex,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Membership {
    #[n(0)]
    pub group: String,
    #[n(1)]
    pub joined_at: Moment,
}

/// A daily that they have begun, remembered until its date is final.
#[derive(Debug, Encode, Decode)]
pub struct DailyTry {
    #[n(0)]
    pub day: Day,
    #[n(1)]
    pub is_ranked: bool,
    /// They have been deleted since, so the game is no longer theirs.
    #[n(2)]
    pub is_spent: bool,
}

/// A ranked win with no help.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Placing {
    #[n(0)]
    pub day: Day,
    #[n(1)]
    pub guesses: u8,
    #[n(2)]
    pub millis: u32,
    /// The operator has taken it off the leaderboards.
    #[n(3)]
    pub is_struck: bool,
}

pub(super) fn lifetime(has_finished_a_game: bool) -> Duration {
    if has_finished_a_game { LONGEST_LIFETIME } else { LIFETIME_WITH_NO_GAME }
}

impl Player {
    pub fn new(handle: Handle, now: Moment) -> Self {
        Self { handle, created_at: now, ..Self::default() }
    }

    /// When the record would expire if it were stored now.
    pub fn expiry(&self, now: Moment) -> Moment {
        match self.life {
            Life::Erased => self.tries.iter().map(|tried| tried.day.final_at).max().unwrap_or(now),
            _ => now + lifetime(self.has_finished_a_game),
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
        self.history.unfiled.clear();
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
            history: self.history,
            ..Self::new(self.handle, now)
        }
    }
}
