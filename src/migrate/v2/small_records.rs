//! Small records that version 2 brings: a day's totals, a challenge's results, and the list of
//! uploaded packs.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use uuid::Uuid;

use crate::clock::Moment;
use crate::format::{FinishedGame, LatestResults};
use crate::game::{self, Ending};
use crate::migrate::v1::stored_enum;
use crate::player::Tally;
use crate::rules::Revision;
use crate::shelf::Shelf;

#[derive(Deserialize)]
pub struct Totals {
    played: u64,
    distribution: BTreeMap<u8, u64>,
}

/// Each pack's id, with its revision.
#[derive(Deserialize)]
pub struct Uploads(Vec<(String, [u8; 8])>);

stored_enum!(pub game::Status { Playing, Won, Lost, Resigned });

#[derive(Deserialize)]
pub struct Results(Vec<Finished>);

#[derive(Deserialize)]
struct Finished {
    game: [u8; 16],
    owner: Option<[u8; 16]>,
    at: i64,
    millis: u64,
    status: Status,
    guesses: u8,
    is_assisted: bool,
}

impl From<Results> for LatestResults {
    fn from(Results(games): Results) -> Self {
        let read = |Finished { game, owner, at, millis, status, guesses, is_assisted }| {
            let (at, took) = (Moment(at), Duration::from_millis(millis));
            let ending = Ending { at, took, status: status.into(), guesses, is_assisted };
            FinishedGame { id: Uuid::from_bytes(game), owner, ending }
        };
        Self(games.into_iter().map(read).collect())
    }
}

impl From<Totals> for Tally {
    fn from(Totals { played, distribution }: Totals) -> Self {
        Self { played, distribution }
    }
}

impl From<Uploads> for Shelf {
    fn from(Uploads(packs): Uploads) -> Self {
        let uploads = packs.into_iter().map(|(id, revision)| (id, Revision(revision))).collect();
        Self { uploads, ..Self::default() }
    }
}
