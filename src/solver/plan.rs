//! What to guess, and what to guess after each hint.

use std::sync::Arc;

use crate::rules::Item;

pub struct Plan {
    pub guess: Item,
    /// Plans for the parts that `guess` leaves, each under its first secret. A part that has none is
    /// played by looking one guess ahead.
    pub parts: Vec<(Item, Arc<Plan>)>,
}

impl Plan {
    pub fn for_part(&self, secrets: &[Item]) -> Option<&Self> {
        self.parts.iter().find(|(first, _)| *first == secrets[0]).map(|(_, plan)| &**plan)
    }
}
