//! A record is the format version, and then its value in CBOR.

use minicbor::{Decode, Encode};

use super::saved::{GameToSave, HandleLink, LatestResults, SavedChallenge, SavedGame};
use crate::daily_zone::DailyZone;
use crate::draft::Draft;
use crate::game::{DailySecret, SharedSecret};
use crate::player::{HistoryPage, Login, Player, Tally};
use crate::refusal::Refusal;
use crate::room::Room;
use crate::secret::{ClueTurns, KeptSchedule, Rotation};
use crate::shelf::{FileList, Shelf};
use crate::store::{FORMAT_VERSION, Table};

pub trait Storable: Encode<()> {
    const TABLE: Table;
}

pub trait Loadable: Storable + for<'b> Decode<'b, ()> {}

impl<R: Storable + for<'b> Decode<'b, ()>> Loadable for R {}

macro_rules! storable {
    ($($record:ty => $table:ident,)*) => {$(
        impl Storable for $record {
            const TABLE: Table = Table::$table;
        }
    )*};
}

storable! {
    SavedGame => Games,
    GameToSave<'_> => Games,
    SavedChallenge => Challenges,
    SharedSecret => Challenges,
    DailySecret => Dailies,
    Rotation => Rotations,
    ClueTurns => Rotations,
    KeptSchedule => Rotations,
    Player => Players,
    Login => Players,
    HandleLink => Owners,
    Tally => Totals,
    Shelf => Uploads,
    Draft => Uploads,
    DailyZone => Uploads,
    FileList => Files,
    LatestResults => Results,
    Room => Rooms,
    HistoryPage => Histories,
}

pub fn encode<R: Storable>(value: &R) -> Result<Box<[u8]>, Refusal> {
    let mut bytes = Vec::with_capacity(256);
    bytes.push(FORMAT_VERSION);
    minicbor::encode(value, &mut bytes).map_err(Refusal::internal)?;
    // Copied, since the memory store would else keep the spare capacity.
    Ok(bytes[..].into())
}

pub fn decode<R: Loadable>(bytes: &[u8]) -> Result<R, Refusal> {
    let [FORMAT_VERSION, value @ ..] = bytes else {
        return Err(Refusal::damage("a record has a format that this release cannot read"));
    };
    minicbor::decode(value).map_err(|cause| {
        Refusal::damage(format_args!("a record in {:?} is damaged: {cause}", R::TABLE))
    })
}
