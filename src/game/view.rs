//! The one way out for a game: what may be seen of it is decided here and nowhere else.

use std::sync::Arc;

use uuid::Uuid;

use super::event::Status;
use super::origin::Origin;
use super::state::{Board, Turns};
use super::step::Game;
use super::viewer::{Handle, Viewer};
use crate::clock::Moment;
use crate::refusal::{Code, Refusal};
use crate::rules::{Clue, ClueRule, ClueValue, MediaFile, Pack, Preset, Puzzle};
use crate::secret::{Commitment, Reveal, Secret, ServerKey};
use crate::text::{counted, quoted};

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
    boards: Vec<BoardView>,
    preset: u8,
    owner: Option<Handle>,
    viewer: Viewer,
}

pub struct BoardView {
    pub turns: Turns,
    pub commitment: Commitment,
    /// A person chose the secret, so it may be one that no draw gives.
    pub is_chosen: bool,
    pub reveal: Option<Reveal>,
}

pub struct ClueView {
    pub clue: Clue,
    pub after: u8,
    /// `None` while it is locked.
    pub value: Option<ClueValue>,
}

impl Game {
    /// It may reveal the secrets, so call it only once the game is stored as it stands.
    pub fn view(self, viewer: Viewer, key: &ServerKey) -> Result<View, Refusal> {
        let Self { id, pack, state, puzzle } = self;
        let has_ended = state.finished_at.is_some();
        let secret_if = |may_see: bool, Board { sealed, commitment, .. }: &Board| {
            may_see
                .then(|| Secret::recover(key, id, &puzzle, sealed.as_ref(), *commitment))
                .transpose()
        };
        let board = |board: &Board| {
            Ok(BoardView {
                turns: board.turns(&state.guesses),
                commitment: board.commitment,
                is_chosen: board.sealed.as_ref().is_some_and(|sealed| sealed.is_chosen),
                reveal: secret_if(has_ended, board)?.map(|secret| secret.reveal(key, id)),
            })
        };
        let clue = |&ClueRule { source, after }| {
            let is_open = has_ended || state.guesses.len() >= usize::from(after);
            let value =
                secret_if(is_open, &state.boards[0])?.and_then(|it| it.clue(&puzzle, source));
            let clue = pack.kind.describe_clue(source);
            Ok(ClueView {
                clue: clue.ok_or_else(|| Refusal::damage("a clue is lost"))?,
                after,
                value,
            })
        };
        Ok(View {
            clues: puzzle.rules().clues.iter().map(clue).collect::<Result<_, Refusal>>()?,
            boards: state.boards.iter().map(board).collect::<Result<_, Refusal>>()?,
            status: state.status(),
            guesses_left: state.guesses_left(),
            is_assisted: state.is_assisted,
            created_at: state.created_at,
            finished_at: state.finished_at,
            preset: state.setup.preset,
            owner: state.owner,
            origin: state.origin,
            id,
            pack,
            puzzle,
            viewer,
        })
    }
}

impl View {
    pub fn first_board(&self) -> &BoardView {
        &self.boards[0]
    }

    pub fn preset(&self) -> &Preset {
        self.pack.preset(self.preset)
    }

    /// The file of the open clue named `key`.
    pub fn clue_file(&self, key: &str) -> Result<MediaFile, Refusal> {
        let found = self.clues.iter().find(|view| view.clue.key == key);
        let (code, detail) = match found {
            Some(ClueView { value: Some(ClueValue::File(file)), .. }) => return Ok(*file),
            Some(ClueView { value: None, after, .. }) => {
                let turns = counted((*after).into(), "turn");
                (Code::ClueLocked, format!("This clue opens once the game has {turns}."))
            }
            Some(_) => (Code::ClueNotFound, "This clue has no file. The game has its text.".into()),
            None => (Code::ClueNotFound, format!("This game has no clue {}.", quoted(key))),
        };
        Err(Refusal::new(code, detail))
    }

    /// Refuses unless the viewer could make a guess now.
    pub fn require_playable(&self) -> Result<(), Refusal> {
        self.viewer.require_right(self.owner).and(self.status.require_playing())
    }

    /// Refuses `what` while the game is in play.
    pub fn require_finished(&self, what: &str) -> Result<(), Refusal> {
        let detail =
            || format!("{what} needs a finished game. Play this one to its end, or resign.");
        self.finished_at.map(drop).ok_or_else(|| Refusal::new(Code::GameNotOver, detail()))
    }
}
