//! Who is looking at a game, or playing it.

use crate::refusal::{Code, Facts, Refusal};

/// The random name by which a game knows its player. Once the player is erased, nothing leads from
/// it to their id.
pub type Handle = [u8; 16];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewer {
    Nobody,
    Player(Handle),
    Operator,
    /// They have a game's ticket, which lets them read it for its clues, and nothing else.
    TicketHolder,
}

impl Viewer {
    /// Asks `Viewer::Nobody` for a credential. Any other viewer has shown the wrong one.
    pub fn refuse(self, facts: Facts, detail: &str) -> Refusal {
        let code = if self == Self::Nobody { Code::Unauthorized } else { Code::Forbidden };
        Refusal::of(facts, detail).with(|it| it.code = code)
    }

    pub fn handle(self) -> Option<Handle> {
        if let Self::Player(handle) = self { Some(handle) } else { None }
    }
}
