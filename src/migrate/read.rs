//! Reads what versions 1 and 2 stored. A record is the number of its version, and then postcard.

use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::{v1, v2};
use crate::format::revision;
use crate::refusal::{Refusal, Result};
use crate::rules::{Pack, Revision};

pub fn is_old(bytes: &[u8]) -> bool {
    matches!(bytes, [v1::VERSION | v2::VERSION, ..])
}

/// `Base` is the layout that the record began with. `None` for a record that is not old.
pub fn record<Base, Whole>(bytes: &[u8]) -> Result<Option<Whole>>
where
    Base: DeserializeOwned + Into<Whole>,
    Whole: v2::Extended,
{
    let record = match bytes {
        [v1::VERSION, layout @ ..] => {
            postcard::from_bytes(layout).map(|base| v2::Record { base, additions: Vec::new() })
        }
        [v2::VERSION, layout @ ..] => postcard::from_bytes(layout),
        _ => return Ok(None),
    };
    let damaged = |cause: &str| Refusal::damage(format_args!("an old record is damaged: {cause}"));
    let v2::Record::<Base> { base, additions } = record.map_err(|it| damaged(&it.to_string()))?;
    let mut whole: Whole = base.into();
    let added = additions.into_iter().try_for_each(|addition| whole.add(addition));
    added.map(|()| Some(whole)).ok_or_else(|| damaged("it has a part of another kind of record"))
}

/// A revision, whether it has been rewritten yet or not.
pub fn pack(name: Revision, bytes: &[u8]) -> Result<Pack> {
    let pack = if is_old(bytes) { old_pack(name, bytes) } else { revision::decode(name, bytes) };
    pack.ok_or_else(|| Refusal::damage(format_args!("stored pack revision {name} is damaged")))
}

/// An old revision's name is a hash of its bytes, less the version's number in version 1. That hash may
/// be its only checksum.
fn old_pack(name: Revision, bytes: &[u8]) -> Option<Pack> {
    let digest = Sha256::digest(bytes.strip_prefix(&[v1::VERSION]).unwrap_or(bytes));
    let (about, content) = match bytes {
        _ if !digest.starts_with(&name.0) => return None,
        [v1::VERSION, layout @ ..] => postcard::from_bytes::<v1::Pack>(layout).ok()?.into_parts(),
        [_, layout @ ..] => postcard::from_bytes::<v2::Pack>(layout).ok()?.into_parts()?,
        [] => return None,
    };
    Some(Pack::new(about, content, name))
}
