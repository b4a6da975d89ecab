//! The record that marks a store as used: the newest format version written to it, and then the
//! fingerprint of its key.

use subtle::ConstantTimeEq;

use crate::secret::ServerKey;
use crate::store::{FORMAT_VERSION, Key, Stored, Table, Unavailable};

pub const KEY: Key = Key { table: Table::Meta, id: [0; 16] };

pub fn encode(key: &ServerKey) -> Box<[u8]> {
    [&[FORMAT_VERSION][..], &key.fingerprint()].concat().into()
}

/// Says why a store with this claim cannot be used. Under another key, every stored game would
/// have another secret.
pub fn check(bytes: &[u8], key: &ServerKey) -> Stored<()> {
    match bytes {
        &[version, ..] if version > FORMAT_VERSION => {
            Err(Unavailable::newer_format(version.into()))
        }
        [_, fingerprint @ ..] if fingerprint.ct_eq(&key.fingerprint()).into() => Ok(()),
        _ => Err(Unavailable(
            "it was made with another secret key; set GUESSD_SECRET_KEY to that one".into(),
        )),
    }
}
