//! Small records that version 2 brings: a day's totals, a challenge's results, and the list of
//! uploaded packs.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::clock::Moment;
use crate::format::saved::{FinishedGame, LatestResults, UploadList};
use crate::format::v1::stored_enum;
use crate::game::{self, Ending};
use crate::player::Tally;
use crate::rules::Revision;

#[derive(Serialize, Deserialize)]
pub struct Totals {
    played: u64,
    distribution: BTreeMap<u8, u64>,
}

/// Each pack's id, with its revision.
#[derive(Serialize, Deserialize)]
pub struct Uploads(Vec<(String, [u8; 8])>);

stored_enum!(pub game::Status { Playing, Won, Lost, Resigned });

#[derive(Serialize, Deserialize)]
pub struct Results(Vec<Finished>);

#[derive(Serialize, Deserialize)]
struct Finished {
    game: [u8; 16],
    owner: Option<[u8; 16]>,
    at: i64,
    millis: u64,
    status: Status,
    guesses: u8,
    is_assisted: bool,
}

impl From<&LatestResults> for Results {
    fn from(LatestResults(games): &LatestResults) -> Self {
        let stored = |&FinishedGame { id, owner, ending }| {
            let Ending { at, took, status, guesses, is_assisted } = ending;
            let (game, millis) = (id.into_bytes(), took.as_millis() as u64);
            Finished { game, owner, at: at.0, millis, status: status.into(), guesses, is_assisted }
        };
        Self(games.iter().map(stored).collect())
    }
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

impl From<&Tally> for Totals {
    fn from(Tally { played, distribution }: &Tally) -> Self {
        Self { played: *played, distribution: distribution.clone() }
    }
}

impl From<Totals> for Tally {
    fn from(Totals { played, distribution }: Totals) -> Self {
        Self { played, distribution }
    }
}

impl From<&UploadList> for Uploads {
    fn from(UploadList(packs): &UploadList) -> Self {
        Self(packs.iter().map(|(id, revision)| (id.clone(), revision.0)).collect())
    }
}

impl From<Uploads> for UploadList {
    fn from(Uploads(packs): Uploads) -> Self {
        Self(packs.into_iter().map(|(id, revision)| (id, Revision(revision))).collect())
    }
}
