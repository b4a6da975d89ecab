//! What the store keeps of a game. It holds neither the secret nor the salt.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Status;
use super::boards::Day;
use super::challenges::ChallengeLink;
use super::records::Kept;
use super::tally::NOT_WON;
use crate::clock::Moment;
use crate::pack::Revision;
use crate::rules::{Rules, Turn};
use crate::secret::{Commitment, Sealed};
use crate::store::{Id, Table};

#[derive(Serialize, Deserialize)]
pub struct GameRecord {
    pub revision: Revision,
    pub preset: u8,
    pub rules: Rules,
    pub commitment: Commitment,
    pub origin: Origin,
    pub owner: Option<Owner>,
    pub created_at: Moment,
    pub finished_at: Option<Moment>,
    pub resigned: bool,
    pub assisted: bool,
    pub turns: SmallVec<[Turn; 8]>,
}

impl Kept for GameRecord {
    const TABLE: Table = Table::Games;
}

/// Where a game's secret comes from.
#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    Drawn,
    Challenge(Sealed, ChallengeLink),
    Daily(Sealed, DailyLink),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct DailyLink {
    pub date: Date,
    pub number: u32,
    pub is_ranked: bool,
    pub(super) day: Day,
}

#[derive(Serialize, Deserialize)]
pub struct Owner {
    pub handle: Id,
    /// Set while the player's record may lag behind the game. The store then keeps the game far
    /// longer, and this is the expiry that clients see.
    pub unsettled: Option<Moment>,
}

/// All that a player's record needs to follow of their game.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stage {
    counts_as_played: bool,
    is_finished: bool,
}

impl Origin {
    pub fn sealed(&self) -> Option<&Sealed> {
        match self {
            Self::Drawn => None,
            Self::Challenge(sealed, _) | Self::Daily(sealed, _) => Some(sealed),
        }
    }
}

impl GameRecord {
    pub fn status(&self) -> Status {
        match self.finished_at {
            None => Status::Playing,
            Some(_) if self.turns.last().is_some_and(|turn| turn.mark.won()) => Status::Won,
            Some(_) if self.resigned => Status::Resigned,
            Some(_) => Status::Lost,
        }
    }

    /// Where it stands on a board.
    pub fn band(&self) -> u8 {
        if self.status() == Status::Won { self.turns.len() as u8 } else { NOT_WON }
    }

    pub fn daily(&self) -> Option<DailyLink> {
        if let Origin::Daily(_, link) = self.origin { Some(link) } else { None }
    }

    pub fn ranked_day(&self) -> Option<Day> {
        self.daily().filter(|daily| daily.is_ranked).map(|daily| daily.day)
    }

    pub fn counts_as_played(&self) -> bool {
        !self.turns.is_empty()
            || self.assisted
            || self.finished_at.is_some()
            || self.ranked_day().is_some()
    }

    pub fn stage(&self) -> Stage {
        Stage { counts_as_played: self.counts_as_played(), is_finished: self.finished_at.is_some() }
    }

    pub fn is_unsettled(&self) -> bool {
        self.owner.as_ref().is_some_and(|owner| owner.unsettled.is_some())
    }

    pub fn expiry(&self, stored_until: Moment) -> Moment {
        self.owner.as_ref().and_then(|owner| owner.unsettled).unwrap_or(stored_until)
    }

    /// When it finished or ran out of time, if it has.
    pub fn ended_at(&self, stored_until: Moment, now: Moment) -> Option<Moment> {
        let deadline = self.ranked_day().map_or(self.expiry(stored_until), |day| day.final_at);
        self.finished_at.or((deadline <= now).then_some(deadline))
    }
}
