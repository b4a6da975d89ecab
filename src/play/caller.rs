//! Who is asking, and what they may do.

use std::net::IpAddr;
use std::rc::Rc;

use uuid::Uuid;

use super::queue::{Queue, QueueTurn};
use crate::game::{Handle, Viewer};
use crate::limits::{New, Tab};
use crate::refusal::{Facts, Result};
use crate::rules::Rules;

/// Who makes players, as `--signup` says. Under `operator`, a daily that is not final needs a player,
/// and so does any game with clues.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Signup {
    Open,
    Operator,
}

// A player who could see the clue of any entry that they like could match today's clue with its answer.
impl Signup {
    fn guards_clues(self, rules: &Rules) -> bool {
        self == Self::Operator && !rules.clues.is_empty()
    }

    /// Call it before any new game.
    pub(super) fn require_may_see_clues(self, identity: Identity, rules: &Rules) -> Result<()> {
        match self.guards_clues(rules) && !identity.has_operator_key {
            true => identity.require_player("On this server, a game with clues").map(drop),
            false => Ok(()),
        }
    }

    /// Call it where a request has a say in the secret: by naming it, or by a `pool` of its own.
    pub(super) fn require_may_choose(self, identity: Identity, rules: &Rules) -> Result<()> {
        match self.guards_clues(rules) {
            true => identity.require_operator(
                "On this server, choosing the secret or the pool of a game with clues",
            ),
            false => Ok(()),
        }
    }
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
    /// The id that follows from their JWT or their `Guessd-Player`, if they came by one.
    pub(super) account: Option<Uuid>,
    /// Together with a player, the key shows external ids and gives no other right.
    pub has_operator_key: bool,
    /// The request has the clue ticket of the one game that it asks about.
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

    /// Makes the request count as at least `price`, or refuses it.
    pub(super) fn pay_requests(&self, price: u32) -> Result<()> {
        self.tab.as_ref().map_or(Ok(()), |tab| tab.pay_requests(price))
    }

    /// Waits for their turn at some work on `game`, and lets their address's other requests go on.
    pub(super) async fn wait_in(&self, queue: &Queue, game: Uuid) -> Result<QueueTurn> {
        self.tab.iter().for_each(|tab| tab.end_turn());
        let client = match self.network {
            Some(IpAddr::V4(address)) => address.to_ipv6_mapped().to_bits(),
            Some(IpAddr::V6(address)) => address.to_bits(),
            // A request with the operator key has no address of its own: a bot speaks for many people.
            None => self.identity.player.map_or(game, |player| player.id).as_u128(),
        };
        queue.turn_of(client).await
    }
}

impl Identity {
    pub const OPERATOR: Self =
        Self { player: None, account: None, has_operator_key: true, has_clue_ticket: false };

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

    pub(super) fn require_account(self, what: &str) -> Result<Uuid> {
        let detail =
            || format!("{what} needs a JWT, or the operator key with a Guessd-Player header.");
        self.account.ok_or_else(|| self.viewer().refuse(Facts::NeedsAccount, &detail()))
    }

    pub fn require_operator(self, what: &str) -> Result<()> {
        self.require_operator_or(Facts::NeedsOperator, what)
    }

    /// As `require_operator`, but the refusal has these `facts`.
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
