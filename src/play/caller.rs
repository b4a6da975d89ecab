//! Who is asking, and what they may do.

use std::net::IpAddr;
use std::rc::Rc;

use uuid::Uuid;

use crate::game::{Handle, Viewer};
use crate::limits::{New, Tab};
use crate::refusal::{Facts, Result};

/// Who makes players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signup {
    Open,
    /// A daily that is not final then needs a player too.
    Operator,
}

/// A player whose credential has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KnownPlayer {
    pub id: Uuid,
    pub(super) handle: Handle,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Identity {
    pub player: Option<KnownPlayer>,
    /// With a player too, it shows external ids and gives no other right.
    pub has_operator_key: bool,
    /// It has the ticket of the one game that it asks about.
    pub(super) has_clue_ticket: bool,
}

/// Someone who may have to pay for what they ask.
pub struct Caller {
    pub identity: Identity,
    /// What the limits count as their address. The operator has none.
    pub network: Option<IpAddr>,
    /// `None` where no limit applies.
    pub tab: Option<Rc<Tab>>,
}

impl Caller {
    pub fn unlimited(identity: Identity) -> Self {
        Self { identity, network: None, tab: None }
    }

    /// Call it just before making `new`, which it may refuse.
    pub(super) fn pay_for(&self, new: New) -> Result<()> {
        self.tab.as_ref().map_or(Ok(()), |tab| tab.pay_for(new))
    }

    /// The solver has a queue of its own, so a request that waits there lets its address's others go on.
    pub(super) fn pay_for_solving(&self, requests: u32) -> Result<()> {
        let Some(tab) = &self.tab else { return Ok(()) };
        tab.pay_requests(requests).map(|()| tab.end_turn())
    }
}

impl Identity {
    pub const OPERATOR: Self =
        Self { player: None, has_operator_key: true, has_clue_ticket: false };

    pub(super) fn viewer(self) -> Viewer {
        match self.player {
            _ if self.has_clue_ticket => Viewer::TicketHolder,
            Some(member) => Viewer::Player(member.handle),
            None if self.has_operator_key => Viewer::Operator,
            None => Viewer::Nobody,
        }
    }

    pub(super) fn require_player(self, what: &str) -> Result<KnownPlayer> {
        let advice = "Send a player's token, or the operator key with a Guessd-Player header.";
        let detail = || format!("{what} needs a player. {advice}");
        self.player.ok_or_else(|| self.viewer().refuse(Facts::NeedsPlayer, &detail()))
    }

    pub fn require_operator(self, what: &str) -> Result<()> {
        self.require_operator_or(Facts::NeedsOperator, what)
    }

    /// Where a player is told more than that the operator is needed.
    pub(super) fn require_operator_or(self, facts: Facts, what: &str) -> Result<()> {
        match self.viewer() {
            Viewer::Operator => Ok(()),
            other => {
                let detail =
                    format!("{what} needs the operator key, with no Guessd-Player header.");
                Err(other.refuse(facts, &detail))
            }
        }
    }
}
