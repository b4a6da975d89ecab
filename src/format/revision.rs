//! A pack as the store keeps it: the format version, the id of the copy that it was stored for, and
//! the pack in CBOR. A new revision is named by a hash of that CBOR, and keeps its name for good.

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::Arc;

use minicbor::{Decode, Encode};
use sha2::{Digest, Sha256};

use crate::rules::kinds::catalog::{Catalog, Parts};
use crate::rules::kinds::code::CodeSet;
use crate::rules::kinds::words::{Alphabet, ReadAs, WordGroup, WordList};
use crate::rules::{About, Content, Kind, Pack, Revision, Symbol};
use crate::store::{FORMAT_VERSION, Id};

type Error = minicbor::encode::Error<Infallible>;

/// It borrows what it can, since a pack may be large.
#[derive(Encode, Decode)]
struct StoredPack<'a> {
    #[n(0)]
    about: Cow<'a, About>,
    #[n(1)]
    content: StoredContent<'a>,
}

/// A pack's content, less its indexes.
#[derive(Encode, Decode)]
#[cbor(flat)]
enum StoredContent<'a> {
    #[n(0)]
    Code {
        #[n(0)]
        symbols: Cow<'a, [Symbol]>,
        #[n(1)]
        lengths: Vec<u8>,
    },
    #[n(1)]
    Words {
        #[n(0)]
        letters: Vec<String>,
        #[n(1)]
        read_as: ReadAs,
        #[n(2)]
        groups: Cow<'a, [WordGroup]>,
    },
    #[n(2)]
    Catalog(#[n(0)] Cow<'a, Parts>),
    #[n(3)]
    Equations,
}

fn append(about: &About, content: &Content, mut bytes: Vec<u8>) -> Result<Vec<u8>, Error> {
    let content = match content {
        Content::Code(code) => StoredContent::Code {
            symbols: code.symbols().unwrap_or_default().into(),
            lengths: code.lengths().unwrap_or_default().into(),
        },
        Content::Words(words) => StoredContent::Words {
            letters: words.alphabet().symbols().iter().map(|letter| letter.id.clone()).collect(),
            read_as: words.alphabet().read_as().clone(),
            groups: words.groups().into(),
        },
        Content::Catalog(catalog) => StoredContent::Catalog(Cow::Borrowed(catalog.parts())),
        Content::Equations(_) => StoredContent::Equations,
    };
    minicbor::encode(StoredPack { about: Cow::Borrowed(about), content }, &mut bytes)?;
    Ok(bytes)
}

/// The pack, named by what it holds.
pub fn new_pack(about: About, content: Content) -> Result<Pack, Error> {
    let digest = Sha256::digest(append(&about, &content, Vec::new())?);
    Ok(Pack::new(about, content, Revision(std::array::from_fn(|at| digest[at]))))
}

/// The first bytes of a revision's record, which name the copy that it was stored for.
pub fn head(copy: Id) -> Vec<u8> {
    [&[FORMAT_VERSION][..], &copy].concat()
}

/// All that is needed to serve this revision once its files have changed.
pub fn encode(pack: &Pack, copy: Id) -> Result<Vec<u8>, Error> {
    append(&pack.about, &pack.content, head(copy))
}

/// `None` for bytes that hold no pack.
pub fn decode(revision: Revision, bytes: &[u8]) -> Option<Pack> {
    let cbor = bytes.strip_prefix(&[FORMAT_VERSION])?.get(size_of::<Id>()..)?;
    let StoredPack { about, content } = minicbor::decode(cbor).ok()?;
    let content = match content {
        StoredContent::Code { symbols, lengths } => {
            Content::Code(Arc::new(CodeSet::new(symbols.into(), lengths)))
        }
        StoredContent::Words { letters, read_as, groups } => {
            let alphabet = Alphabet::new(&about.language, read_as, letters);
            Content::Words(Arc::new(WordList::new(alphabet, groups.into())))
        }
        StoredContent::Catalog(parts) => {
            Content::Catalog(Arc::new(Catalog::new(parts.into_owned())))
        }
        StoredContent::Equations => Content::Equations(Arc::default()),
    };
    Some(Pack::new(about.into_owned(), content, revision))
}
