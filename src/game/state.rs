//! All that is true of a game, and what follows from it. It holds neither a secret nor a salt.

use smallvec::SmallVec;

use super::event::{Ending, Progress, Status};
use super::origin::{Origin, Setup};
use super::viewer::Handle;
use crate::clock::Moment;
use crate::rules::{Item, Mark, Turn};
use crate::secret::{Commitment, Sealed};

pub type Turns = SmallVec<[Turn; 8]>;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub setup: Setup,
    pub origin: Origin,
    pub owner: Option<Handle>,
    /// One for each secret, and never none.
    pub boards: Vec<Board>,
    pub guesses: SmallVec<[Item; 8]>,
    /// In a game that a room shares, who made each guess. Otherwise empty.
    pub guessers: Vec<Handle>,
    pub created_at: Moment,
    pub finished_at: Option<Moment>,
    pub has_resigned: bool,
    pub is_assisted: bool,
}

/// One secret, and what each guess has earned against it.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    /// `None` where the secret is drawn from the game's id, or is the adversary's.
    pub sealed: Option<Sealed>,
    pub commitment: Commitment,
    /// One for each guess, up to the one that solved it.
    pub marks: SmallVec<[Mark; 8]>,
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
