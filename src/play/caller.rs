//! Who is asking, and what they may do.

use uuid::Uuid;

use super::Result;
use crate::refusal::{Code, Refusal};
use crate::store::Id;

/// A player whose credential has been checked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    pub id: Uuid,
    /// What their games name them by. Once they are erased, nothing leads from it to their id.
    pub(super) handle: Id,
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
    pub(super) fn is_operator(self) -> bool {
        self.has_operator_key && self.player.is_none()
    }

    /// 401 for nobody, and 403 for the wrong one.
    pub(super) fn refuse(self, detail: &str) -> Refusal {
        Refusal::new(
            if self.has_operator_key || self.player.is_some() {
                Code::Forbidden
            } else {
                Code::Unauthorized
            },
            detail,
        )
    }

    pub(super) fn require_player(self, what: &str) -> Result<Member> {
        let advice = "Send a player's token, or the operator key with a Guessd-Player header.";
        self.player.ok_or_else(|| self.refuse(&format!("{what} needs a player. {advice}")))
    }

    pub(super) fn require_operator(self, what: &str) -> Result<()> {
        let refusal = || {
            self.refuse(&format!("{what} needs the operator key, with no Guessd-Player header."))
        };
        if self.is_operator() { Ok(()) } else { Err(refusal()) }
    }
}
