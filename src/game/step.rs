//! How a game begins, and the one function that changes it.

use std::sync::Arc;

use smallvec::SmallVec;
use uuid::Uuid;

use super::event::{Event, Events, Progress};
use super::keeper::Keeper;
use super::origin::{Origin, Setup};
use super::state::{Board, State};
use super::viewer::{Handle, Viewer};
use crate::clock::Moment;
use crate::refusal::{Code, Refusal};
use crate::rules::{Pack, Puzzle, Typed};
use crate::secret::{Sealed, ServerKey};

/// A state, with the pack that gives it meaning.
pub struct Game {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    pub state: State,
    pub(super) puzzle: Puzzle,
}

pub struct NewGame {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    pub setup: Setup,
    pub origin: Origin,
    /// The secrets of its challenge or daily. Any other game has none.
    pub sealed: Vec<Sealed>,
}

#[derive(Clone, Copy)]
pub enum Command<'a> {
    /// Only lets time pass, which may end a ranked daily. Anyone may give it.
    Look,
    Guess(&'a Typed),
    /// A guess that is taken only as the turn of this number.
    GuessAsTurn(&'a Typed, u8),
    Resign,
    /// Records that the solver has helped.
    Assist,
}

/// A game, and the events that brought it here.
pub struct Stepped {
    pub game: Game,
    pub events: Events,
}

impl Game {
    pub fn begin(
        NewGame { id, pack, setup, origin, sealed }: NewGame,
        owner: Option<Handle>,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Stepped, Refusal> {
        let puzzle = pack.puzzle(setup.rules.clone());
        let keeper = Keeper::new(key, id, &puzzle, sealed.iter())?;
        let board = |at: u8| Board {
            sealed: sealed.get(usize::from(at)).cloned(),
            commitment: keeper.commitment(at),
            marks: SmallVec::new(),
        };
        let boards = (0..setup.rules.boards).map(board).collect();
        let state = State {
            setup,
            origin,
            owner,
            boards,
            guesses: SmallVec::new(),
            created_at: now,
            finished_at: None,
            has_resigned: false,
            is_assisted: false,
        };
        Ok(Self { id, pack, state, puzzle }.after(Some(Event::Began), Progress::default()))
    }

    /// Takes up a stored game. Its set-up must be known to fit `pack`.
    pub fn resume(id: Uuid, pack: Arc<Pack>, state: State) -> Result<Self, Refusal> {
        let puzzle = pack.puzzle(state.setup.rules.clone());
        let State { boards, guesses, .. } = &state;
        let fits = |board: &Board| {
            (board.marks.len() == guesses.len()
                || board.marks.len() < guesses.len() && board.is_solved())
                && board.marks.iter().all(|&mark| puzzle.is_mark(mark))
        };
        let has_each_board = boards.len() == usize::from(puzzle.rules().boards);
        if !(has_each_board
            && boards.iter().all(fits)
            && guesses.iter().all(|&it| puzzle.holds(it)))
        {
            return Err(Refusal::damage("a game is damaged: a turn does not fit its rules"));
        }
        Ok(Self { id, pack, state, puzzle })
    }

    pub fn step(
        mut self,
        command: Command,
        by: Viewer,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Stepped, Refusal> {
        if !matches!(command, Command::Look) {
            by.require_right(self.state.owner)?;
        }
        let before = self.state.progress();
        let deadline = self.state.origin.ranked_day().map(|day| day.final_at);
        self.state.finished_at = self.state.finished_at.or(deadline.filter(|&at| at <= now));

        let event = match command {
            Command::Guess(typed) => Some(self.guess(typed, None, key, now)?),
            Command::GuessAsTurn(typed, turn) => Some(self.guess(typed, Some(turn), key, now)?),
            Command::Resign if self.state.finished_at.is_none() => {
                (self.state.has_resigned, self.state.finished_at) = (true, Some(now));
                None
            }
            Command::Resign | Command::Look => None,
            Command::Assist => {
                self.state.status().require_playing()?;
                (!std::mem::replace(&mut self.state.is_assisted, true)).then_some(Event::Assisted)
            }
        };
        Ok(self.after(event, before))
    }

    fn after(self, event: Option<Event>, before: Progress) -> Stepped {
        let events = event.into_iter().chain(self.state.progress().since(before)).collect();
        Stepped { game: self, events }
    }

    /// A repeat is answered even once the game is over, so that a retry is always safe.
    fn guess(
        &mut self,
        typed: &Typed,
        turn: Option<u8>,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Event, Refusal> {
        let Self { id, state, puzzle, .. } = self;
        let parsed = puzzle.parse(typed);
        if let Some(earlier) = state.guesses.iter().position(|guess| parsed.as_ref() == Ok(guess)) {
            return Ok(Event::Repeated(earlier));
        }
        state.status().require_playing()?;
        let next = state.guesses.len() + 1;
        if turn.is_some_and(|turn| usize::from(turn) != next) {
            let detail = format!("This game's next turn is {next}. Read it again, and then guess.");
            return Err(Refusal::new(Code::OutOfTurn, detail).at("/turn"));
        }
        let guess = parsed.map_err(|refusal| refusal.at("/guess"))?;
        let keeper = Keeper::recover(key, *id, puzzle, &state.boards)?;
        for (at, board) in (0..).zip(&mut state.boards).filter(|(_, board)| !board.is_solved()) {
            let turns = board.turns(&state.guesses);
            puzzle.check_mode(&turns, guess).map_err(|refusal| refusal.at("/guess"))?;
            board.marks.push(keeper.answer(at, &turns, guess)?);
        }
        state.guesses.push(guess);
        if state.is_solved() || state.guesses_left() == 0 {
            state.finished_at = Some(now);
        }
        Ok(Event::Guessed(state.guesses.len() - 1))
    }
}
