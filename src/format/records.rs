//! A record is the number of its layout's version, and then that layout in postcard.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::saved::{HandleLink, LatestResults, SavedGame, UploadList};
use super::{v1, v2};
use crate::game::{DailySecret, SharedSecret};
use crate::player::{Player, Tally};
use crate::refusal::Refusal;
use crate::room::Room;
use crate::store::Table;

pub trait Storable: v2::Extended {
    const TABLE: Table;
    /// The version that brought it, and its layout there.
    const SINCE: u8;
    type Base: Serialize + DeserializeOwned + for<'a> TryFrom<&'a Self, Error: Display> + Into<Self>;
}

macro_rules! storable {
    ($($record:ty => $table:ident as $version:ident :: $base:ident,)*) => {$(
        impl Storable for $record {
            const TABLE: Table = Table::$table;
            const SINCE: u8 = $version::VERSION;
            type Base = $version::$base;
        }
    )*};
}

storable! {
    SavedGame => Games as v1::Game,
    SharedSecret => Challenges as v1::SharedSecret,
    DailySecret => Dailies as v1::Daily,
    Player => Players as v1::Player,
    HandleLink => Owners as v1::HandleLink,
    Tally => Totals as v2::Totals,
    UploadList => Uploads as v2::Uploads,
    LatestResults => Results as v2::Results,
    Room => Rooms as v2::Room,
}

/// In the oldest version that can hold it.
pub fn encode<R: Storable>(value: &R) -> Result<Box<[u8]>, Refusal> {
    let (base, additions) =
        (R::Base::try_from(value).map_err(Refusal::internal)?, value.additions());
    let buffer = Vec::with_capacity(256);
    let bytes = match additions.is_empty() && R::SINCE == v1::VERSION {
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
    let v2::Record::<R::Base> { base, additions } = record.map_err(|error| damaged(&error))?;
    let mut whole: R = base.into();
    let added = additions.into_iter().try_for_each(|addition| whole.add(addition));
    added.map(|()| whole).ok_or_else(|| damaged(&"it has a part of another kind of record"))
}
