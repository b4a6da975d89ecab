//! How a game begins, and the one function that changes it.

use std::sync::Arc;

use smallvec::SmallVec;
use uuid::Uuid;

use super::event::{Event, Events, Progress};
use super::keeper::Keeper;
use super::origin::{Origin, Setup};
use super::rights::{Rights, RoundStatus};
use super::state::{Board, State};
use super::viewer::{Handle, Viewer};
use crate::clock::Moment;
use crate::refusal::{Code, Facts, Refusal};
use crate::rules::{Item, Pack, Puzzle, RuleChanges, Typed};
use crate::secret::{Sealed, ServerKey};

/// A state, with the pack that gives it meaning.
pub struct Game {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    /// Boxed, since it is large and a guess moves it often.
    pub state: Box<State>,
    pub puzzle: Puzzle,
    /// For a room's game, set it before each step and each view.
    pub round: RoundStatus,
}

pub struct NewGame {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    pub setup: Setup,
    pub origin: Origin,
    /// The secrets of its challenge, daily or round. Any other game has none.
    pub sealed: Vec<Sealed>,
}

#[derive(Clone, Copy)]
pub enum Command<'a> {
    /// Only lets time pass, which may end a ranked daily or a room's game. Anyone may give it.
    Look,
    /// With a number, it is taken only as that turn.
    Guess(&'a Typed, Option<u8>),
    /// Spends the turn of this number with no guess.
    Skip(u8),
    Resign,
    /// Records that the solver has helped.
    Assist,
    /// Takes the mode of this name, unless the game has a turn or has ended.
    SetMode(&'a str),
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
            guessers: Vec::new(),
            created_at: now,
            finished_at: None,
            has_resigned: false,
            is_assisted: false,
        };
        let game = Self { id, pack, state: Box::new(state), puzzle, round: RoundStatus::default() };
        Ok(game.after(Some(Event::Began), Progress::default()))
    }

    /// Takes up a stored game. Its set-up must be known to fit `pack`.
    pub fn resume(id: Uuid, pack: Arc<Pack>, state: Box<State>) -> Result<Self, Refusal> {
        let puzzle = pack.puzzle(state.setup.rules.clone());
        let State { boards, guesses, .. } = &*state;
        let fits = |board: &Board| {
            (board.marks.len() == guesses.len()
                || board.marks.len() < guesses.len() && board.is_solved())
                && board.marks.iter().all(|&mark| puzzle.is_mark(mark))
        };
        let has_each_board = boards.len() == usize::from(puzzle.rules().boards);
        let is_allowed = |&guess: &Item| {
            puzzle.holds(guess) || guess == Item::SKIP && puzzle.rules().allows_skips()
        };
        if !(has_each_board && boards.iter().all(fits) && guesses.iter().all(is_allowed)) {
            return Err(Refusal::damage("a game is damaged: a turn does not fit its rules"));
        }
        Ok(Self { id, pack, state, puzzle, round: RoundStatus::default() })
    }

    pub fn step(
        mut self,
        command: Command,
        by: Viewer,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Stepped, Refusal> {
        let rights = Rights::new(by, &self.state, self.round);
        match command {
            Command::Look => {}
            Command::Guess(..) | Command::Skip(_) | Command::SetMode(_) => rights.to_guess()?,
            Command::Resign => rights.to_give_in()?,
            Command::Assist => rights.to_give_in().and(rights.to_use_the_solver())?,
        }
        let before = self.state.progress();
        let final_at = self.state.origin.ranked_day().map(|day| day.final_at);
        if let Some(deadline) = final_at.filter(|&at| at <= now).or(self.round.over_at) {
            self.state.run_out_of_time(deadline);
        }

        let event = match command {
            Command::Guess(typed, turn) => Some(self.guess(typed, turn, by, key, now)?),
            Command::Skip(turn) => Some(self.skip(turn, by, key, now)?),
            Command::Resign if self.state.finished_at.is_none() => {
                (self.state.has_resigned, self.state.finished_at) = (true, Some(now));
                None
            }
            Command::Resign | Command::Look => None,
            Command::Assist => {
                self.state.status().require_playing()?;
                (!std::mem::replace(&mut self.state.is_assisted, true)).then_some(Event::Assisted)
            }
            Command::SetMode(mode) => self.set_mode(mode)?,
        };
        Ok(self.after(event, before))
    }

    fn after(self, event: Option<Event>, before: Progress) -> Stepped {
        let events = event.into_iter().chain(self.state.progress().since(before)).collect();
        Stepped { game: self, events }
    }

    fn set_mode(&mut self, mode: &str) -> Result<Option<Event>, Refusal> {
        let Self { pack, state, puzzle, .. } = self;
        if !state.guesses.is_empty() || state.finished_at.is_some() {
            return Ok(None);
        }
        let change = RuleChanges { mode: Some(mode.to_owned()), ..RuleChanges::default() };
        let rules = state.setup.rules.requested(&change, &*pack.kind)?;
        let has_changed = rules != state.setup.rules;
        *puzzle = pack.puzzle(rules.clone());
        state.setup.rules = rules;
        Ok(has_changed.then_some(Event::ModeChanged))
    }

    /// A repeat is answered even once the game is over, so that a retry is always safe.
    fn guess(
        &mut self,
        typed: &Typed,
        turn: Option<u8>,
        by: Viewer,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Event, Refusal> {
        let parsed = self.puzzle.parse(typed);
        if let Some(earlier) = self.state.guesses.iter().position(|it| parsed.as_ref() == Ok(it)) {
            return Ok(Event::Repeated(earlier));
        }
        self.require_next(turn)?;
        self.take_turn(parsed.map_err(|refusal| refusal.at("/guess"))?, by, key, now)
    }

    /// As with a guess, a repeat is answered even once the game is over.
    fn skip(
        &mut self,
        turn: u8,
        by: Viewer,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Event, Refusal> {
        if !self.puzzle.rules().allows_skips() {
            let detail = "This game has no clues, so a skip would earn nothing. Make a guess.";
            return Err(Refusal::new(Code::CannotSkip, detail));
        }
        let at = usize::from(turn.saturating_sub(1));
        if self.state.guesses.get(at) == Some(&Item::SKIP) {
            return Ok(Event::Repeated(at));
        }
        self.require_next(Some(turn))?;
        self.take_turn(Item::SKIP, by, key, now)
    }

    /// Refuses unless the game has a next turn, and that is `turn` where one is named.
    fn require_next(&self, turn: Option<u8>) -> Result<(), Refusal> {
        self.state.status().require_playing()?;
        let next = self.state.guesses.len() + 1;
        if turn.is_some_and(|turn| usize::from(turn) != next) {
            let detail = format!("This game's next turn is {next}. Read it again, and then play.");
            return Err(Refusal::of(Facts::OutOfTurn { expected: next }, detail).at("/turn"));
        }
        Ok(())
    }

    fn take_turn(
        &mut self,
        guess: Item,
        by: Viewer,
        key: &ServerKey,
        now: Moment,
    ) -> Result<Event, Refusal> {
        let Self { id, state, puzzle, .. } = self;
        let keeper = Keeper::recover(key, *id, puzzle, &state.boards)?;
        for (at, board) in (0..).zip(&mut state.boards).filter(|(_, board)| !board.is_solved()) {
            let turns = board.turns(&state.guesses);
            puzzle.check_mode(&turns, guess).map_err(|refusal| refusal.at("/guess"))?;
            board.marks.push(keeper.answer(at, &turns, guess)?);
        }
        state.guesses.push(guess);
        state.guessers.extend(by.handle().filter(|_| state.origin.is_shared()));
        if state.is_solved() || state.guesses_left() == 0 {
            state.finished_at = Some(now);
        }
        Ok(Event::Guessed(state.guesses.len() - 1))
    }
}
