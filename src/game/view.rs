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
use crate::rules::{Pack, Preset, Puzzle};
use crate::secret::{Commitment, Reveal, Secret, ServerKey};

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

impl Game {
    /// It may reveal the secrets, so call it only once the game is stored as it stands.
    pub fn view(self, viewer: Viewer, key: &ServerKey) -> Result<View, Refusal> {
        let Self { id, pack, state, puzzle } = self;
        let board = |board: &Board| {
            let sealed = board.sealed.as_ref();
            let recover = |_| Secret::recover(key, id, &puzzle, sealed, board.commitment);
            Ok(BoardView {
                turns: board.turns(&state.guesses),
                commitment: board.commitment,
                is_chosen: sealed.is_some_and(|sealed| sealed.is_chosen),
                reveal: state.finished_at.map(recover).transpose()?.map(|it| it.reveal(key, id)),
            })
        };
        Ok(View {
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
