//! A pack as the store keeps it, and the hash of that which names its revision.
//!
//! A pack is kept in the oldest version that can hold it, so that an upgrade renames no revision.

use sha2::{Digest, Sha256};

use super::{v1, v2};
use crate::rules::{About, Content, Pack, Revision};

fn bytes_of(about: &About, content: &Content) -> postcard::Result<Vec<u8>> {
    match v2::Pack::new(about, content) {
        pack if pack.fits_version_1() => postcard::to_extend(&pack.base, vec![v1::VERSION]),
        pack => postcard::to_extend(&pack, vec![v2::VERSION]),
    }
}

/// Version 1 leaves its number out of the hash.
fn name_of(bytes: &[u8]) -> Revision {
    let digest = Sha256::digest(bytes.strip_prefix(&[v1::VERSION]).unwrap_or(bytes));
    Revision(std::array::from_fn(|at| digest[at]))
}

/// The pack, named by what it holds.
pub fn new_pack(about: About, content: Content) -> postcard::Result<Pack> {
    let revision = name_of(&bytes_of(&about, &content)?);
    Ok(Pack::new(about, content, revision))
}

/// All that is needed to serve this revision once its files have changed.
pub fn encode(pack: &Pack) -> postcard::Result<Vec<u8>> {
    bytes_of(&pack.about, &pack.content)
}

/// `None` unless `bytes` are exactly what `revision` names.
pub fn decode(revision: Revision, bytes: &[u8]) -> Option<Pack> {
    let (about, content) = match bytes {
        _ if name_of(bytes) != revision => return None,
        [v1::VERSION, layout @ ..] => postcard::from_bytes::<v1::Pack>(layout).ok()?.into_parts(),
        [v2::VERSION, layout @ ..] => {
            postcard::from_bytes::<v2::Pack>(layout).ok()?.into_parts()?
        }
        _ => return None,
    };
    Some(Pack::new(about, content, revision))
}
