//! Records that no pure folder has a type for: a game with its bookkeeping, a challenge, and those that
//! list or find other records.

use minicbor::{Decode, Encode};
use uuid::Uuid;

use crate::cbor;
use crate::clock::Moment;
use crate::game::{Ending, Handle, Setup, State, Status};
use crate::secret::Sealed;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct SavedGame {
    #[n(0)]
    pub state: Box<State>,
    /// Set while its player's record may lag behind the game. The store then keeps the game far
    /// longer than clients are told, and this is the expiry that they see.
    #[n(1)]
    pub unsettled: Option<Moment>,
}

/// A `SavedGame` that borrows its state, which saves each guess a copy.
#[derive(Encode)]
pub struct GameToSave<'a> {
    #[n(0)]
    pub state: &'a State,
    #[n(1)]
    pub unsettled: Option<Moment>,
}

/// The id of the player who has a handle.
#[derive(Debug, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct HandleLink(#[cbor(n(0), with = "cbor")] pub Uuid);

/// Its first two fields are those of a `SharedSecret`, so either type reads the other's record.
#[derive(Debug, PartialEq, Encode, Decode)]
pub struct SavedChallenge {
    #[n(0)]
    pub setup: Setup,
    #[n(1)]
    pub sealed: Vec<Sealed>,
    #[n(2)]
    pub source: Option<SourceGame>,
    /// The operator made it, so it can be played even on a preset that is only for dailies.
    #[cbor(n(3), skip_if = "cbor::is_default")]
    pub is_from_operator: bool,
}

/// What a challenge keeps of the game that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct SourceGame {
    /// The player who made the challenge.
    #[cbor(n(0), with = "cbor")]
    pub sender: Option<Handle>,
    #[n(1)]
    pub status: Status,
    #[n(2)]
    pub guesses: u8,
    #[n(3)]
    pub is_assisted: bool,
}

/// A challenge's latest finished games, newest first.
#[derive(Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct LatestResults(#[n(0)] pub Vec<FinishedGame>);

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct FinishedGame {
    #[cbor(n(0), with = "cbor")]
    pub id: Uuid,
    #[cbor(n(1), with = "cbor")]
    pub owner: Option<Handle>,
    #[n(2)]
    pub ending: Ending,
}
