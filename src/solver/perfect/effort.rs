//! How long a search may go on.

use std::time::Instant;

use crate::rules::{Turn, UNLIMITED};

pub struct Effort<'a> {
    pub deadline: Instant,
    /// Called for each position that is searched.
    pub on_position: &'a (dyn Fn() + Sync),
}

/// The time is up, or a game has grown longer than any may be.
pub(super) struct Stopped;

impl Effort<'_> {
    pub(super) fn check_time(&self) -> Result<(), Stopped> {
        if Instant::now() < self.deadline { Ok(()) } else { Err(Stopped) }
    }

    /// Asks to search the position after `turns`.
    pub(super) fn go_on(&self, turns: &[Turn]) -> Result<(), Stopped> {
        (self.on_position)();
        if turns.len() < usize::from(UNLIMITED) { self.check_time() } else { Err(Stopped) }
    }
}
