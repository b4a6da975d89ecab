//! Who is asking, and what they may do.

use uuid::Uuid;

use crate::game::{Handle, Viewer};
use crate::refusal::Result;

/// Who makes players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signup {
    Open,
    /// A daily that is not final then needs a player too.
    Operator,
}

/// A player whose credential has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub id: Uuid,
    pub(super) handle: Handle,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Identity {
    pub player: Option<Member>,
    /// With a player too, it shows external ids and gives no other right.
    pub has_operator_key: bool,
}

pub struct Caller {
    pub identity: Identity,
    /// Called just before a record is made for them, which it may refuse.
    pub charge_record: Box<dyn Fn() -> Result<()>>,
}

impl Identity {
    pub(super) fn viewer(self) -> Viewer {
        match self.player {
            Some(member) => Viewer::Player(member.handle),
            None if self.has_operator_key => Viewer::Operator,
            None => Viewer::Nobody,
        }
    }

    pub(super) fn require_player(self, what: &str) -> Result<Member> {
        let advice = "Send a player's token, or the operator key with a Guessd-Player header.";
        self.player.ok_or_else(|| self.viewer().refuse(&format!("{what} needs a player. {advice}")))
    }

    pub fn require_operator(self, what: &str) -> Result<()> {
        match self.viewer() {
            Viewer::Operator => Ok(()),
            other => Err(other
                .refuse(&format!("{what} needs the operator key, with no Guessd-Player header."))),
        }
    }
}
