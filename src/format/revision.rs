//! A pack as the store keeps it, and the hash of that which names its revision.

use sha2::{Digest, Sha256};

use super::v1;
use crate::rules::{About, Content, Pack, Revision};

fn name_of(layout: &[u8]) -> Revision {
    let digest = Sha256::digest(layout);
    Revision(std::array::from_fn(|at| digest[at]))
}

/// The pack, named by what it holds.
pub fn new_pack(about: About, content: Content) -> postcard::Result<Pack> {
    let revision = name_of(&postcard::to_stdvec(&v1::Pack::new(&about, &content))?);
    Ok(Pack::new(about, content, revision))
}

/// All that is needed to serve this revision once its files have changed.
pub fn encode(pack: &Pack) -> postcard::Result<Vec<u8>> {
    postcard::to_extend(&v1::Pack::new(&pack.about, &pack.content), vec![v1::VERSION])
}

/// `None` unless `bytes` are exactly what `revision` names.
pub fn decode(revision: Revision, bytes: &[u8]) -> Option<Pack> {
    match bytes {
        [v1::VERSION, layout @ ..] if name_of(layout) == revision => {
            postcard::from_bytes::<v1::Pack>(layout).ok().map(|pack| pack.named(revision))
        }
        _ => None,
    }
}
