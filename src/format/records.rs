//! A record is the number of its layout's version, and then that layout in postcard.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::saved::{HandleLink, SavedGame};
use super::{v1, v2};
use crate::game::{DailySecret, SharedSecret};
use crate::player::Player;
use crate::refusal::Refusal;
use crate::store::Table;

pub trait Storable: Sized {
    const TABLE: Table;
    type V1: Serialize + DeserializeOwned + for<'a> TryFrom<&'a Self, Error: Display> + Into<Self>;

    /// What version 1 cannot hold of it.
    fn additions(&self) -> Vec<v2::Addition> {
        Vec::new()
    }

    /// `None` where `addition` is for another kind of record.
    fn with(self, _addition: v2::Addition) -> Option<Self> {
        None
    }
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

    fn additions(&self) -> Vec<v2::Addition> {
        v2::Addition::of_player(self)
    }

    fn with(self, addition: v2::Addition) -> Option<Self> {
        Some(addition.add_to_player(self))
    }
}

impl Storable for HandleLink {
    const TABLE: Table = Table::Owners;
    type V1 = v1::HandleLink;
}

/// In the oldest version that can hold it.
pub fn encode<R: Storable>(value: &R) -> Result<Box<[u8]>, Refusal> {
    let (base, additions) = (R::V1::try_from(value).map_err(Refusal::internal)?, value.additions());
    let buffer = Vec::with_capacity(256);
    let bytes = match additions.is_empty() {
        true => postcard::to_extend(&(v1::VERSION, base), buffer),
        false => postcard::to_extend(&(v2::VERSION, v2::Record { base, additions }), buffer),
    };
    // Copied, since the memory store would else keep the spare capacity.
    Ok(bytes.map_err(Refusal::internal)?[..].into())
}

/// From any version.
pub fn decode<R: Storable>(bytes: &[u8]) -> Result<R, Refusal> {
    let damaged = |cause: &dyn Display| {
        Refusal::damage(format_args!("a record in {:?} is damaged: {cause}", R::TABLE))
    };
    let record = match bytes {
        [v1::VERSION, layout @ ..] => {
            postcard::from_bytes(layout).map(|base| v2::Record { base, additions: Vec::new() })
        }
        [v2::VERSION, layout @ ..] => postcard::from_bytes(layout),
        _ => return Err(Refusal::damage("a record has a format that this release cannot read")),
    };
    let v2::Record::<R::V1> { base, additions } = record.map_err(|error| damaged(&error))?;
    let whole = additions.into_iter().try_fold(base.into(), R::with);
    whole.ok_or_else(|| damaged(&"it has a part of another kind of record"))
}
