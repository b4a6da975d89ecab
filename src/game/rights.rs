//! What one viewer may do with one game.

use super::state::State;
use super::viewer::{Handle, Viewer};
use crate::clock::Moment;
use crate::refusal::{Facts, Refusal, Result};

/// What a game's room says of its round, and of one viewer. The default allows nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundStatus {
    pub over_at: Option<Moment>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Outsider,
    Guest,
    Host,
}

#[derive(Clone, Copy)]
pub(super) struct Rights {
    viewer: Viewer,
    owner: Option<Handle>,
    /// `None` outside a room.
    role: Option<Role>,
    /// The game is in a race that others may still be running.
    pub is_in_race: bool,
}

impl Rights {
    pub fn new(viewer: Viewer, game: &State, round: RoundStatus) -> Self {
        let room = game.origin.room();
        let is_in_race = room.is_some_and(|link| link.is_race) && round.over_at.is_none();
        Self { viewer, owner: game.owner, role: room.map(|_| round.role), is_in_race }
    }

    fn require(self, is_allowed: bool, facts: Facts, detail: &str) -> Result<()> {
        if is_allowed { Ok(()) } else { Err(self.viewer.refuse(facts, detail)) }
    }

    fn is_theirs(self) -> bool {
        self.viewer == Viewer::Operator
            || self.owner.is_none_or(|owner| self.viewer == Viewer::Player(owner))
    }

    pub fn to_look(self) -> Result<()> {
        let detail =
            "This game is in a race. Until the round is over, only its player may read it.";
        let has_ticket = self.viewer == Viewer::TicketHolder;
        self.require(!self.is_in_race || self.is_theirs() || has_ticket, Facts::RaceInPlay, detail)
    }

    pub fn to_guess(self) -> Result<()> {
        let detail = "This game is a player's. Only their credential, or the operator key alone, may change it.";
        self.require(self.is_theirs(), Facts::NotYourGame, detail)?;
        let detail = "This game is a room's. Only a member who is in its round may play it.";
        self.require(self.role != Some(Role::Outsider), Facts::NotInRound, detail)
    }

    /// To resign, or to take the solver's help.
    pub fn to_give_in(self) -> Result<()> {
        self.to_guess()?;
        let detail = "The whole room plays this game, so only its host may resign or ask for help.";
        self.require(self.owner.is_some() || self.role != Some(Role::Guest), Facts::NotHost, detail)
    }

    /// A challenge names its sender, so not even the operator makes one from a player's game.
    pub fn to_make_a_challenge(self) -> Result<()> {
        let detail = "This game is a player's. Only they may make a challenge from it.";
        self.require(
            self.owner.is_none() || self.owner == self.viewer.handle(),
            Facts::NotYourGame,
            detail,
        )?;
        let detail = "This game is a room's. Only a member may make a challenge from it.";
        let is_outsider = self.role == Some(Role::Outsider) && self.viewer != Viewer::Operator;
        self.require(self.owner.is_some() || !is_outsider, Facts::NotInRound, detail)?;
        let detail = "This game's secret is hidden until its round is over. Ask again then.";
        if self.is_in_race { Err(Refusal::of(Facts::SecretHidden, detail)) } else { Ok(()) }
    }

    pub fn to_use_the_solver(self) -> Result<()> {
        let detail = "The solver is closed during a race. Ask again once the round is over.";
        if self.is_in_race { Err(Refusal::of(Facts::SolverClosed, detail)) } else { Ok(()) }
    }
}
