//! The records that version 2 brings: a day's totals, and the list of uploaded packs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::saved::UploadList;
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
