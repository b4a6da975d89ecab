//! All that is kept of one player. It is one record, so each change to it is atomic.

use std::time::Duration;

use jiff::civil::Date;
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
const MAX_TOKENS: usize = 10;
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
    /// Only `tries` and the traces of a link are left.
    #[n(2)]
    Erased,
}

#[derive(Debug, Default, Encode, Decode)]
pub struct Player {
    #[n(0)]
    pub life: Life,
    #[cbor(n(1), with = "cbor")]
    pub handle: Handle,
    /// Oldest first.
    #[n(2)]
    pub tokens: Vec<Credential>,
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
    /// The leaderboards that may not yet show the player as this record does.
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
    /// The last year whose rosters, lists of members and all-time standings have them.
    #[n(17)]
    pub listed_through: i16,
    #[cbor(n(18), skip_if = "cbor::is_default")]
    pub history: HistoryIndex,
    /// The player who takes, or has taken, this one's place. `play/players/links.rs` has the steps.
    #[cbor(n(19), with = "cbor", skip_if = "Option::is_none")]
    pub successor: Option<Uuid>,
    /// Once they are linked to an account, the id of the record that leads from it to them.
    #[cbor(n(20), with = "cbor", skip_if = "Option::is_none")]
    pub account: Option<Uuid>,
    #[cbor(n(21), skip_if = "cbor::is_default")]
    pub signs_in_by_jwt: bool,
    /// The date on which they last counted as a player, so that they count once on each date.
    #[cbor(n(22), with = "cbor", skip_if = "Option::is_none")]
    pub last_played: Option<Date>,
}

#[derive(Clone, Debug, Encode, Decode)]
pub struct Membership {
    #[n(0)]
    pub group: String,
    #[n(1)]
    pub joined_at: Moment,
}

/// A daily that they have begun, remembered until its date is final.
#[derive(Clone, Copy, Debug, Encode, Decode)]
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
            _ if self.successor.is_some() => now + LONGEST_LIFETIME,
            Life::Erased => self.tries.iter().map(|tried| tried.day.final_at).max().unwrap_or(now),
            _ => now + lifetime(self.has_finished_a_game),
        }
    }

    /// Whether they can come back as the same person once they are deleted.
    pub fn has_account(&self) -> bool {
        self.external_id.is_some() || self.signs_in_by_jwt
    }

    pub fn add_token(&mut self, token: Credential) {
        self.tokens.push(token);
        self.tokens.drain(..self.tokens.len().saturating_sub(MAX_TOKENS));
    }

    pub fn forget_past_days(&mut self, now: Moment) {
        self.tries.retain(|tried| now < tried.day.final_at);
        self.placings.retain(|placing| now < placing.day.kept_until());
        for stats in &mut self.stats {
            stats.totals.retain(|total| now < total.period.kept_until());
        }
    }

    /// What is left of a deleted player until nothing shows them. The tokens stay, so that their
    /// next use completes an erasure that a crash cut short.
    pub fn erasing(mut self, now: Moment) -> Self {
        self.outdate_everything(now);
        self.history.unfiled.clear();
        if !self.has_account() {
            self.tries.clear();
        }
        self.tries.iter_mut().for_each(|tried| tried.is_spent = true);
        Self {
            life: Life::Erasing,
            tokens: self.tokens,
            successor: self.successor,
            account: self.account,
            tries: self.tries,
            stale_leaderboards: self.stale_leaderboards,
            stale_rooms: self.stale_rooms,
            has_finished_a_game: true,
            history: self.history,
            ..Self::new(self.handle, now)
        }
    }

    /// What is left once nothing shows them.
    pub fn erased(self) -> Self {
        let Self { tries, successor, account, .. } = self;
        Self { life: Life::Erased, tries, successor, account, ..Self::default() }
    }
}
