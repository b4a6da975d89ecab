//! The one way out for a game: what may be seen of it is decided here and nowhere else.

use std::sync::Arc;

use uuid::Uuid;

use super::clues::{ClueFile, ClueView};
use super::event::Status;
use super::keeper::{Keeper, Reveal};
use super::origin::{Origin, Setup, SharedSecret};
use super::rights::Rights;
use super::state::{Board, Turns};
use super::step::Game;
use super::viewer::Viewer;
use crate::clock::Moment;
use crate::refusal::{Code, Facts, Refusal};
use crate::rules::{ClueRule, Item, Pack, Preset, Puzzle, Turn};
use crate::secret::{ClueDraw, Commitment, Secrets, ServerKey};
use crate::solver::{self, Case, OpenClue};
use crate::text::{excerpt, quoted};

pub struct View {
    pub id: Uuid,
    pub pack: Arc<Pack>,
    pub puzzle: Puzzle,
    pub origin: Origin,
    pub status: Status,
    pub guesses_left: usize,
    pub is_assisted: bool,
    pub created_at: Moment,
    pub finished_at: Option<Moment>,
    pub clues: Vec<ClueView>,
    /// Every guess, with its hint on the first board, even once that is solved.
    pub turns: Turns,
    /// Never none.
    pub boards: Vec<BoardView>,
    /// During a race, what opens its clues' files to a request with no credential.
    pub clue_ticket: Option<Uuid>,
    preset: u8,
    /// `None` in a game with no clues.
    clue_draw: Option<Box<ClueDraw>>,
    rights: Rights,
}

pub struct BoardView {
    /// Up to the one that solved it.
    pub turns: Turns,
    pub commitment: Commitment,
    /// A person chose the secret, so it may be one that no draw gives.
    pub is_chosen: bool,
    pub reveal: Option<Reveal>,
}

impl Game {
    /// It may reveal the secrets, so call it only once the game is stored as it stands.
    pub fn view(self, viewer: Viewer, key: &ServerKey) -> Result<View, Refusal> {
        let Self { id, pack, state, puzzle, round } = self;
        let rights = Rights::new(viewer, &state, round);
        rights.to_look()?;
        let tells_all = state.finished_at.is_some() && !rights.is_in_race;
        let is_open = |clue: &ClueRule| tells_all || state.guesses.len() >= usize::from(clue.after);
        let keeper = (tells_all || puzzle.rules().clues.iter().any(is_open))
            .then(|| Keeper::recover(key, id, &puzzle, &state.boards))
            .transpose()?;
        let board = |(at, board): (u8, &Board)| {
            let turns = board.turns(&state.guesses);
            let reveal = keeper.as_ref().filter(|_| tells_all).map(|it| it.reveal(at, &turns));
            Ok(BoardView {
                reveal: reveal.transpose()?,
                commitment: board.commitment,
                is_chosen: board.sealed.as_ref().is_some_and(|sealed| sealed.is_chosen),
                turns,
            })
        };
        let clue_draw = (!puzzle.rules().clues.is_empty()).then(|| {
            state.setup.clue_draw.clone().unwrap_or_else(|| state.origin.clue_draw(id).into())
        });
        let clue = |(position, rule): (usize, &ClueRule)| {
            let clue = pack.kind.describe_clue(rule.source);
            let clue = clue.ok_or_else(|| Refusal::damage("a clue is lost"))?;
            let mut view = ClueView::locked(clue, rule, puzzle.rules().max_guesses);
            if let Some((keeper, draw)) = keeper.as_ref().zip(clue_draw.as_deref())
                && is_open(rule)
            {
                let turns = (!tells_all).then_some(state.guesses.len());
                view.open(&keeper.clues(rule.source), turns, (draw, key, position))?;
            }
            Ok(view)
        };
        Ok(View {
            clues: puzzle
                .rules()
                .clues
                .iter()
                .enumerate()
                .map(clue)
                .collect::<Result<_, Refusal>>()?,
            clue_draw,
            boards: (0..).zip(&state.boards).map(board).collect::<Result<_, Refusal>>()?,
            turns: every_turn(&puzzle, &state.boards[0], &state.guesses),
            status: state.status(),
            guesses_left: state.guesses_left(),
            is_assisted: state.is_assisted,
            created_at: state.created_at,
            finished_at: state.finished_at,
            preset: state.setup.preset,
            clue_ticket: rights.is_in_race.then(|| clue_ticket(key, id)),
            origin: state.origin,
            id,
            pack,
            puzzle,
            rights,
        })
    }
}

/// Opens the files of a game's clues during a race. Only those who may read the game are given it.
pub fn clue_ticket(key: &ServerKey, game: Uuid) -> Uuid {
    key.derive_id(&[b"clue", game.as_bytes()])
}

/// Once `board` is solved its secret is its last guess, so later hints tell nothing new.
fn every_turn(puzzle: &Puzzle, board: &Board, guesses: &[Item]) -> Turns {
    let mut turns = board.turns(guesses);
    if let Some(&Turn { guess: secret, .. }) = turns.last() {
        let later = guesses[turns.len()..].iter();
        turns.extend(later.map(|&guess| Turn { guess, mark: puzzle.score(guess, secret) }));
    }
    turns
}

impl BoardView {
    /// The number of the turn that solved it.
    pub fn solved_at(&self) -> Option<usize> {
        self.turns.last().is_some_and(|turn| turn.mark.won()).then_some(self.turns.len())
    }
}

impl View {
    pub fn first_board(&self) -> &BoardView {
        &self.boards[0]
    }

    pub fn preset(&self) -> &Preset {
        self.pack.preset(self.preset)
    }

    /// What is open of the clue named `key`: one `step`, or else as much as there is.
    pub fn clue_file(&self, key: &str, step: Option<u8>) -> Result<ClueFile, Refusal> {
        let detail = || format!("This game has no clue {}.", quoted(key));
        let unknown = || Refusal::of(Facts::ClueNotFound { key: excerpt(key) }, detail());
        self.clues.iter().find(|view| view.clue.key == key).ok_or_else(unknown)?.file(step)
    }

    /// Whether the solver helps with this game: by advice in play, and by an analysis at its end.
    pub fn can_assist(&self) -> bool {
        !self.rights.is_in_race
            && self.puzzle.rules().gives_hints()
            && !solver::is_too_large(&self.puzzle)
    }

    /// What its player knew while guessing, which is all that the solver is told.
    pub fn for_the_solver(&self) -> Result<Case, Refusal> {
        let rules = self.puzzle.rules();
        if !rules.gives_hints() {
            let detail = "Guesses earn no hint in this game, so the solver has nothing to go by.";
            return Err(Refusal::new(Code::NothingToSolve, detail));
        }
        let clues = (self.clues.iter())
            .filter(|shown| usize::from(shown.rule.after) <= self.turns.len())
            .filter_map(|shown| OpenClue::new(&shown.rule, &shown.values));
        Ok(Case {
            puzzle: self.puzzle.clone(),
            revision: self.pack.revision.0,
            is_chosen: self.first_board().is_chosen,
            boards: self.boards.iter().map(|board| board.turns.to_vec()).collect(),
            clues: clues.collect(),
        })
    }

    /// Refuses unless the viewer could take the solver's help now.
    pub fn require_assistable(&self) -> Result<(), Refusal> {
        self.rights.to_use_the_solver()?;
        self.rights.to_give_in().and(self.status.require_playing())
    }

    pub fn require_analysable(&self) -> Result<(), Refusal> {
        self.rights.to_use_the_solver().and(self.require_finished("An analysis"))
    }

    /// The game's own revision, rules, clues and secrets. It refuses unless the viewer has been shown them.
    pub fn for_a_challenge(&self, key: &ServerKey) -> Result<SharedSecret, Refusal> {
        let (rules, clue_draw) = (self.puzzle.rules().clone(), self.clue_draw.clone());
        self.rights.to_make_a_challenge()?;
        self.require_finished("A challenge")?;
        rules.require_secret()?;
        let reveals = self.boards.iter().flat_map(|board| &board.reveal);
        let secrets = Secrets::revealed(reveals.map(|reveal| reveal.secret));
        Ok(SharedSecret {
            setup: Setup { revision: self.pack.revision, preset: self.preset, rules, clue_draw },
            sealed: secrets.seal(key, self.first_board().is_chosen)?,
        })
    }

    /// Refuses `what` while the game is in play.
    pub(super) fn require_finished(&self, what: &str) -> Result<(), Refusal> {
        let detail =
            || format!("{what} needs a finished game. Play this one to its end, or resign.");
        self.finished_at.map(drop).ok_or_else(|| Refusal::new(Code::GameNotOver, detail()))
    }
}
