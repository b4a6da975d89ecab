//! All that is true of a game, and what follows from it. It holds neither a secret nor a salt.

use minicbor::{Decode, Encode};
use smallvec::SmallVec;

use super::event::{Ending, Progress, Status};
use super::origin::{Origin, Setup};
use super::viewer::Handle;
use crate::cbor;
use crate::clock::Moment;
use crate::rules::{Item, Mark, Turn};
use crate::secret::{Commitment, Sealed};

pub type Turns = SmallVec<[Turn; 8]>;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct State {
    #[n(0)]
    pub setup: Setup,
    #[n(1)]
    pub origin: Origin,
    /// One for each secret, and never none.
    #[n(2)]
    pub boards: Vec<Board>,
    #[cbor(n(3), with = "cbor")]
    pub guesses: SmallVec<[Item; 8]>,
    #[n(4)]
    pub created_at: Moment,
    #[cbor(n(5), with = "cbor")]
    pub owner: Option<Handle>,
    #[n(6)]
    pub finished_at: Option<Moment>,
    #[cbor(n(7), skip_if = "cbor::is_default")]
    pub has_resigned: bool,
    #[cbor(n(8), skip_if = "cbor::is_default")]
    pub is_assisted: bool,
    /// In a game that a room shares, who made each guess. Otherwise empty.
    #[cbor(n(9), with = "cbor", skip_if = "cbor::is_default")]
    pub guessers: Vec<Handle>,
}

/// One secret, and what each guess has earned against it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Board {
    #[n(0)]
    pub commitment: Commitment,
    /// One for each guess, up to the one that solved it.
    #[cbor(n(1), with = "cbor")]
    pub marks: SmallVec<[Mark; 8]>,
    /// `None` where the secret is drawn from the game's id, or is the adversary's.
    #[n(2)]
    pub sealed: Option<Sealed>,
}

impl Board {
    pub fn is_solved(&self) -> bool {
        self.marks.last().is_some_and(|mark| mark.won())
    }

    /// `guesses` are those of its game.
    pub fn turns(&self, guesses: &[Item]) -> Turns {
        guesses.iter().zip(&self.marks).map(|(&guess, &mark)| Turn { guess, mark }).collect()
    }
}

impl State {
    /// A game that is still open is lost, as of `deadline`.
    pub fn run_out_of_time(&mut self, deadline: Moment) {
        self.finished_at.get_or_insert(deadline);
    }

    pub(super) fn is_solved(&self) -> bool {
        self.boards.iter().all(Board::is_solved)
    }

    pub(super) fn guesses_left(&self) -> usize {
        usize::from(self.setup.rules.max_guesses).saturating_sub(self.guesses.len())
    }

    pub(super) fn status(&self) -> Status {
        match self.finished_at {
            None => Status::Playing,
            Some(_) if self.is_solved() => Status::Won,
            Some(_) if self.has_resigned => Status::Resigned,
            Some(_) => Status::Lost,
        }
    }

    pub fn progress(&self) -> Progress {
        let ending = self.finished_at.map(|at| Ending {
            at,
            took: at - self.created_at,
            status: self.status(),
            guesses: self.guesses.len() as u8,
            is_assisted: self.is_assisted,
        });
        let is_touched = !self.guesses.is_empty() || self.is_assisted || ending.is_some();
        Progress { counts_as_played: is_touched || self.origin.ranked_day().is_some(), ending }
    }
}
