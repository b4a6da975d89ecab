//! What is left to chance in a game's clues: which of an entry's several values is shown, where a
//! zoom begins, and the order of the tiles.

use jiff::civil::Date;
use minicbor::{Decode, Encode};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::encrypted::Encrypted;
use super::key::ServerKey;
use super::mismatch::Mismatch;
use crate::cbor;
use crate::rules::ClueValue;

/// Games with the same draw show the same clues. Without the server key, one draw tells nothing of
/// another.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct ClueDraw {
    /// The id of the game, daily, challenge or round that it was drawn for.
    #[cbor(n(0), with = "minicbor::bytes")]
    name: Vec<u8>,
    /// In a daily, for each of the rules' clues, the position of the value whose turn it is.
    #[n(1)]
    picks: Option<Encrypted<Vec<usize>>>,
}

/// Which of one entry's values for one clue each daily has shown.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct ClueTurns(#[n(0)] Option<Encrypted<Vec<Showing>>>);

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
struct Showing {
    #[cbor(n(0), with = "cbor")]
    date: Date,
    /// A hash of the value. Unlike a position, it outlasts edits of the entry's other values.
    #[n(1)]
    fingerprint: u64,
    /// The date was final before anyone played it.
    #[n(2)]
    is_archive: bool,
}

impl ClueDraw {
    pub fn named(name: &[u8]) -> Self {
        Self { name: name.to_vec(), picks: None }
    }

    pub fn with_picks(self, key: &ServerKey, picks: Vec<usize>) -> Result<Self, Mismatch> {
        Ok(Self { picks: Some(Encrypted::new(key, &picks)?), ..self })
    }

    fn number(&self, key: &ServerKey, purpose: &[u8], clue: usize) -> u64 {
        let bytes = key.draw.derive(&[purpose, &self.name, &[clue as u8], b"of a clue"]);
        u64::from_be_bytes(std::array::from_fn(|at| bytes[at]))
    }

    /// For the effect of the rules' clue at position `clue`.
    pub fn seed(&self, key: &ServerKey, clue: usize) -> u64 {
        self.number(key, b"seed", clue)
    }

    /// Which of that clue's `count` values is shown.
    pub fn pick(&self, key: &ServerKey, clue: usize, count: usize) -> Result<usize, Mismatch> {
        match &self.picks {
            Some(picks) => {
                picks.open(key)?.get(clue).copied().filter(|&at| at < count).ok_or(Mismatch)
            }
            None => Ok((self.number(key, b"pick", clue) % count.max(1) as u64) as usize),
        }
    }
}

fn fingerprint(value: &ClueValue) -> u64 {
    match value {
        ClueValue::Text(text) => xxh3_64(text.as_bytes()),
        ClueValue::File { file, start_millis } => {
            xxh3_64_with_seed(&file.digest, start_millis.unwrap_or(0).into())
        }
    }
}

impl ClueTurns {
    /// The position in `values` of the one that `date` shows. If `date` had no value yet, the turns
    /// to store in place of these come with it.
    ///
    /// A date takes the value that players have gone longest without. Showings in the archive have
    /// few players, so they only settle ties. `seed` settles any tie that is left.
    pub fn take(
        &self,
        key: &ServerKey,
        values: &[ClueValue],
        (date, is_archive): (Date, bool),
        seed: u64,
    ) -> Result<(usize, Option<Self>), Mismatch> {
        let mut showings = self.0.as_ref().map_or(Ok(Vec::new()), |it| it.open(key))?;
        let fingerprints: Vec<u64> = values.iter().map(fingerprint).collect();
        let own = showings.iter().find(|showing| showing.date == date);
        if let Some(at) =
            own.and_then(|own| fingerprints.iter().position(|&it| it == own.fingerprint))
        {
            return Ok((at, None));
        }
        showings.retain(|showing| showing.date != date);
        let staleness = |&(_, fingerprint): &(usize, u64)| {
            let shown = || showings.iter().filter(|showing| showing.fingerprint == fingerprint);
            let latest = shown().filter(|it| !it.is_archive && !is_archive).map(|it| it.date).max();
            (latest, shown().count(), xxh3_64_with_seed(&fingerprint.to_le_bytes(), seed))
        };
        let (at, fingerprint) =
            fingerprints.into_iter().enumerate().min_by_key(staleness).ok_or(Mismatch)?;
        showings.push(Showing { date, fingerprint, is_archive });
        Ok((at, Some(Self(Some(Encrypted::new(key, &showings)?)))))
    }
}
