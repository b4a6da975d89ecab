//! The one way out for a room. It is the same for everyone.

use std::sync::Arc;

use super::record::Room;
use crate::clock::Moment;
use crate::rules::{Item, Pack, Puzzle};
use crate::secret::{Secrets, ServerKey};

pub struct RoomView {
    pub room: Room,
    pub pack: Arc<Pack>,
    pub puzzle: Puzzle,
    /// The latest round's, once that is over.
    pub secret: Option<Item>,
    pub expires_at: Moment,
}

impl Room {
    /// It may reveal the secret, so call it only once the room is stored as it stands.
    pub fn view(self, pack: Arc<Pack>, key: &ServerKey, expires_at: Moment) -> RoomView {
        let puzzle = pack.puzzle(self.setup.rules.clone());
        let over = self.round.as_ref().filter(|round| !round.is_in_play());
        let secret = over.map(|round| Secrets::draw(key, round.id, &puzzle).disclose()[0]);
        RoomView { room: self, pack, puzzle, secret, expires_at }
    }
}
