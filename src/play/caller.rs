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

/// What a caller is about to make, and their address must have an allowance for.
#[derive(Clone, Copy, Debug)]
pub enum New {
    Games(u32),
    Room,
    Challenge,
    Player,
    /// A place in a group.
    Membership,
}

pub struct Caller {
    pub identity: Identity,
    charge: Box<dyn Fn(New) -> Result<()>>,
}

impl Caller {
    pub fn new(identity: Identity, charge: impl Fn(New) -> Result<()> + 'static) -> Self {
        Self { identity, charge: Box::new(charge) }
    }

    #[cfg(feature = "internals")]
    pub fn unlimited(identity: Identity) -> Self {
        Self::new(identity, |_| Ok(()))
    }

    /// Call it just before making `new`, which it may refuse.
    pub(super) fn pay_for(&self, new: New) -> Result<()> {
        (self.charge)(new)
    }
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
