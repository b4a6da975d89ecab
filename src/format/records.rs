//! A record is the number of its layout's version, and then that layout in postcard.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::saved::{HandleLink, SavedGame};
use super::v1;
use crate::game::{DailySecret, SharedSecret};
use crate::player::Player;
use crate::refusal::Refusal;
use crate::store::Table;

pub trait Storable: Sized {
    const TABLE: Table;
    type V1: Serialize + DeserializeOwned + for<'a> TryFrom<&'a Self, Error: Display> + Into<Self>;
}

impl Storable for SavedGame {
    const TABLE: Table = Table::Games;
    type V1 = v1::Game;
}

impl Storable for SharedSecret {
    const TABLE: Table = Table::Challenges;
    type V1 = v1::SharedSecret;
}

impl Storable for DailySecret {
    const TABLE: Table = Table::Dailies;
    type V1 = v1::Daily;
}

impl Storable for Player {
    const TABLE: Table = Table::Players;
    type V1 = v1::Player;
}

impl Storable for HandleLink {
    const TABLE: Table = Table::Owners;
    type V1 = v1::HandleLink;
}

/// In the newest version.
pub fn encode<R: Storable>(value: &R) -> Result<Box<[u8]>, Refusal> {
    let layout = R::V1::try_from(value).map_err(Refusal::internal)?;
    let mut bytes = Vec::with_capacity(256);
    bytes.push(v1::VERSION);
    // Copied, since the memory store would else keep the spare capacity.
    Ok(postcard::to_extend(&layout, bytes).map_err(Refusal::internal)?[..].into())
}

/// From any version.
pub fn decode<R: Storable>(bytes: &[u8]) -> Result<R, Refusal> {
    let decoded = match bytes {
        [v1::VERSION, layout @ ..] => postcard::from_bytes::<R::V1>(layout).map(Into::into),
        _ => return Err(Refusal::damage("a record has a format that this release cannot read")),
    };
    decoded.map_err(|error| {
        Refusal::damage(format_args!("a record in {:?} is damaged: {error}", R::TABLE))
    })
}
