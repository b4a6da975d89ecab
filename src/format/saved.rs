//! Records that no pure folder has a type for: a game with its bookkeeping, and those that list or
//! find other records. These types may change; their layouts are in the versions' folders.

use std::collections::BTreeMap;

use uuid::Uuid;

use crate::clock::Moment;
use crate::game::{Ending, Handle, State};
use crate::rules::Revision;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub state: State,
    /// Set while its player's record may lag behind the game. The store then keeps the game far
    /// longer than clients are told, and this is the expiry that they see.
    pub unsettled: Option<Moment>,
}

/// The id of the player who has a handle.
#[derive(Debug, PartialEq)]
pub struct HandleLink(pub Uuid);

/// The revision of each uploaded pack, by its id.
#[derive(Debug, Default, PartialEq)]
pub struct UploadList(pub BTreeMap<String, Revision>);

/// A challenge's latest finished games, newest first.
#[derive(Debug, Default, PartialEq)]
pub struct LatestResults(pub Vec<FinishedGame>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FinishedGame {
    pub id: Uuid,
    pub owner: Option<Handle>,
    pub ending: Ending,
}
