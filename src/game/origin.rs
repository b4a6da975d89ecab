//! The pack and rules of a game, where it comes from, and what it shares with other games.

use jiff::civil::Date;
use uuid::Uuid;

use crate::calendar::RESULTS_KEPT_FOR;
use crate::clock::Moment;
use crate::rules::{Revision, Rules};
use crate::secret::{Sealed, SealedSpelling};

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub revision: Revision,
    /// A position in the pack's presets.
    pub preset: u8,
    pub rules: Rules,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Free,
    Challenge(ChallengeLink),
    Daily(DailyLink),
    Room(RoomLink),
}

#[derive(Clone, Debug, PartialEq)]
pub struct RoomLink {
    pub code: String,
    pub round: Uuid,
    pub ends_at: Moment,
    /// Each member has a game of their own. Otherwise all share this one.
    pub is_race: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChallengeLink {
    pub code: String,
    pub expires_at: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DailyLink {
    pub date: Date,
    pub number: u32,
    /// Whether the game counts on that date's leaderboards.
    pub is_ranked: bool,
    /// Whether it was begun on that date, by a player or not, and so is no archive game.
    pub is_on_its_date: bool,
    pub day: Day,
}

/// The daily of one pack, preset and date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Day {
    pub id: [u8; 16],
    /// When its ranked games that are still open are lost.
    pub final_at: Moment,
}

/// One secret for many games: a challenge's, or a daily's.
#[derive(Clone, Debug, PartialEq)]
pub struct SharedSecret {
    pub setup: Setup,
    /// One for each board.
    pub sealed: Vec<Sealed>,
}

/// Fixes a date's secret, so that no edit of the pack changes it.
#[derive(Clone, Debug, PartialEq)]
pub struct DailySecret {
    pub secret: SharedSecret,
    /// Outlasts the revision that `secret` names. Version 1 stored none.
    pub spelling: Option<SealedSpelling>,
    /// From then on, the operator cannot choose another.
    pub has_begun: bool,
}

impl SharedSecret {
    pub fn is_chosen(&self) -> bool {
        self.sealed.iter().any(|sealed| sealed.is_chosen)
    }
}

impl Origin {
    pub fn daily(&self) -> Option<DailyLink> {
        if let Self::Daily(link) = self { Some(*link) } else { None }
    }

    pub fn challenge(&self) -> Option<&ChallengeLink> {
        if let Self::Challenge(link) = self { Some(link) } else { None }
    }

    pub fn room(&self) -> Option<&RoomLink> {
        if let Self::Room(link) = self { Some(link) } else { None }
    }

    /// Whether the game is a whole room's, and so no one player's.
    pub fn is_shared(&self) -> bool {
        self.room().is_some_and(|link| !link.is_race)
    }

    pub fn ranked_day(&self) -> Option<Day> {
        self.daily().filter(|daily| daily.is_ranked).map(|daily| daily.day)
    }
}

impl Day {
    pub fn kept_until(self) -> Moment {
        self.final_at + RESULTS_KEPT_FOR
    }
}
