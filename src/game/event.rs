//! What happens in a game, as stats, leaderboards and metrics learn of it.

use std::time::Duration;

use minicbor::{Decode, Encode};
use serde::Serialize;
use smallvec::SmallVec;
use strum::{Display, EnumString};
use utoipa::ToSchema;

use crate::clock::Moment;
use crate::refusal::{Facts, Refusal};

/// `lost`: the guesses ran out, a ranked daily's date became final, or a room's round ended.
/// `resigned`: the player gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, Display, EnumString)]
#[derive(Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cbor(index_only)]
pub enum Status {
    #[n(0)]
    Playing,
    #[n(1)]
    Won,
    #[n(2)]
    Lost,
    #[n(3)]
    Resigned,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Began,
    /// The guess or skip took this position among the game's turns.
    Guessed(usize),
    /// The guess or skip was made before, at this position. No other event leaves the state unchanged.
    Repeated(usize),
    Assisted,
    ModeChanged,
    /// From now on the game counts as played, even if it is never finished.
    Counted,
    Ended(Ending),
}

pub type Events = SmallVec<[Event; 3]>;

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Ending {
    #[n(0)]
    pub at: Moment,
    #[n(1)]
    pub took: Duration,
    #[n(2)]
    pub status: Status,
    #[n(3)]
    pub guesses: u8,
    #[n(4)]
    pub is_assisted: bool,
}

/// What a game's `Counted` and `Ended` events have said so far. A crash may lose an event, so
/// whatever must not miss one reads this, which follows from the state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub counts_as_played: bool,
    pub ending: Option<Ending>,
}

impl Status {
    pub(super) fn require_playing(self) -> Result<(), Refusal> {
        if self == Self::Playing {
            return Ok(());
        }
        let detail = format!("This game is over: it was {self}. Start a new one.");
        Err(Refusal::of(Facts::GameOver { status: self.to_string() }, detail))
    }
}

impl Event {
    pub fn changes_state(self) -> bool {
        !matches!(self, Self::Repeated(_))
    }

    pub fn is_progress(self) -> bool {
        matches!(self, Self::Counted | Self::Ended(_))
    }
}

impl Ending {
    /// How many guesses it took, if it is a win.
    pub fn won_in(self) -> Option<u8> {
        (self.status == Status::Won).then_some(self.guesses)
    }
}

impl Progress {
    /// The events that lead from `earlier` to this.
    pub(super) fn since(self, earlier: Self) -> impl Iterator<Item = Event> {
        let counted =
            (self.counts_as_played && !earlier.counts_as_played).then_some(Event::Counted);
        let ended = self.ending.filter(|_| earlier.ending.is_none()).map(Event::Ended);
        counted.into_iter().chain(ended)
    }
}
