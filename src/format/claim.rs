//! The record that marks a store as used: the newest format version written to it, the fingerprint
//! of its key, a byte for its state, and what that state needs.
//!
//! Every release must find the version here, so it stays first in every later one.

use subtle::ConstantTimeEq;

use crate::secret::ServerKey;
use crate::store::{Damaged, FORMAT_VERSION, Id, Key, StoreError, Stored, Table, Unavailable};

pub const KEY: Key = Key { table: Table::Meta, id: [0; 16] };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    /// The store may still hold records of the older `version`. `migrate` has done `steps_done` of its
    /// steps.
    Outdated { version: u8, steps_done: u8 },
    /// The id is random, so a store that was emptied and claimed again has another.
    Serving(Id),
    /// The backup with this id is not all there yet.
    Restoring(Id),
}

pub fn encode(claim: Claim, key: &ServerKey) -> Box<[u8]> {
    let state = match claim {
        Claim::Serving(id) => [&[0][..], &id].concat(),
        Claim::Restoring(id) => [&[1][..], &id].concat(),
        Claim::Outdated { version, steps_done } => vec![2, version, steps_done],
    };
    [&[FORMAT_VERSION][..], &key.fingerprint(), &state].concat().into()
}

/// Refuses the claim of another key, under which every stored game would have another secret.
pub fn decode(bytes: &[u8], key: &ServerKey) -> Stored<Claim> {
    let damaged = || Damaged("the record of its key is damaged".into());
    let (&version, rest) = bytes.split_first().ok_or_else(damaged)?;
    if version > FORMAT_VERSION {
        return Err(StoreError::newer_format(version.into()));
    }
    let (fingerprint, state) = rest.split_first_chunk::<32>().ok_or_else(damaged)?;
    if fingerprint.ct_ne(&key.fingerprint()).into() {
        return Err(Unavailable(
            "it was made with another secret key; set GUESSD_SECRET_KEY to that one. Where that is not set, the key is the folder's secret.key, which may be damaged".into(),
        ));
    }
    match state {
        [1, id @ ..] => id.try_into().map(Claim::Restoring).map_err(|_| damaged()),
        _ if version < FORMAT_VERSION => Ok(Claim::Outdated { version, steps_done: 0 }),
        [0, id @ ..] => id.try_into().map(Claim::Serving).map_err(|_| damaged()),
        &[2, version, steps_done] => Ok(Claim::Outdated { version, steps_done }),
        _ => Err(damaged()),
    }
}
