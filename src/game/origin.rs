//! The pack and rules of a game, where it comes from, and what it shares with other games.

use jiff::civil::Date;
use minicbor::{Decode, Encode};
use uuid::Uuid;

use crate::calendar::RESULTS_KEPT_FOR;
use crate::cbor;
use crate::clock::Moment;
use crate::rules::{Revision, Rules};
use crate::secret::{ClueDraw, Encrypted, Sealed, Spelling};

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Setup {
    #[n(0)]
    pub revision: Revision,
    /// A position in the pack's presets.
    #[n(1)]
    pub preset: u8,
    #[n(2)]
    pub rules: Rules,
    /// `None` where the clues are drawn as the game's origin says.
    #[n(3)]
    pub clue_draw: Option<Box<ClueDraw>>,
}

impl Setup {
    pub fn new(revision: Revision, preset: u8, rules: Rules) -> Self {
        Self { revision, preset, rules, clue_draw: None }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
pub enum Origin {
    #[n(0)]
    Free,
    #[n(1)]
    Challenge(#[n(0)] ChallengeLink),
    #[n(2)]
    Daily(#[n(0)] DailyLink),
    #[n(3)]
    Room(#[n(0)] RoomLink),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct RoomLink {
    #[n(0)]
    pub code: String,
    #[cbor(n(1), with = "cbor")]
    pub round: Uuid,
    #[n(2)]
    pub ends_at: Moment,
    /// Each member has a game of their own. Otherwise all share this one.
    #[n(3)]
    pub is_race: bool,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ChallengeLink {
    #[n(0)]
    pub code: String,
    #[n(1)]
    pub expires_at: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct DailyLink {
    #[cbor(n(0), with = "cbor")]
    pub date: Date,
    #[n(1)]
    pub number: u32,
    /// Whether the game counts on that date's leaderboards.
    #[n(2)]
    pub is_ranked: bool,
    /// Whether it was begun on that date, by a player or not, and so is no archive game.
    #[n(3)]
    pub is_on_its_date: bool,
    #[n(4)]
    pub day: Day,
}

/// The daily of one pack, preset and date.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Day {
    #[cbor(n(0), with = "cbor")]
    pub id: [u8; 16],
    /// When its ranked games that are still open are lost.
    #[n(1)]
    pub final_at: Moment,
}

/// One secret for many games: a challenge's, or a daily's.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SharedSecret {
    #[n(0)]
    pub setup: Setup,
    /// One for each board.
    #[n(1)]
    pub sealed: Vec<Sealed>,
}

/// Fixes a date's secret, so that no edit of the pack changes it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct DailySecret {
    #[n(0)]
    pub secret: SharedSecret,
    /// One for each board. They outlast the revision that `secret` names.
    #[n(1)]
    pub spellings: Encrypted<Vec<Spelling>>,
    /// A game was begun on it before it was final. From then on, the operator cannot choose another.
    #[n(2)]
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

    /// All games of one daily, challenge or round get the same draw.
    pub(super) fn clue_draw(&self, game: Uuid) -> ClueDraw {
        ClueDraw::named(match self {
            Self::Free => game.as_bytes(),
            Self::Challenge(link) => link.code.as_bytes(),
            Self::Daily(link) => &link.day.id,
            Self::Room(link) => link.round.as_bytes(),
        })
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
