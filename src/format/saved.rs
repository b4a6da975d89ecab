//! What is stored only to keep a game and its player in agreement.

use uuid::Uuid;

use crate::clock::Moment;
use crate::game::State;

#[derive(Debug, PartialEq)]
pub struct SavedGame {
    pub state: State,
    /// Set while its player's record may lag behind the game. The store then keeps the game far
    /// longer than clients are told, and this is the expiry that they see.
    pub unsettled: Option<Moment>,
}

/// The id of the player who has a handle.
#[derive(Debug, PartialEq)]
pub struct HandleLink(pub Uuid);
