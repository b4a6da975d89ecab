//! Strict pack files to checked, immutable packs.

mod attributes;
mod cell;
mod csv_rows;
mod entries;
mod fault;
mod fields;
mod folder;
mod languages;
mod manifest;
mod shelf;
mod symbols;
#[cfg(test)]
mod tests;
pub mod words;
mod write;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::refusal::{Code, Refusal};
use crate::rules::{
    Alphabet, Attribute, Catalog, CodeSet, Entry, Kind, Puzzle, RuleChanges, Rules, Symbol,
    WordGroup, WordList,
};
use crate::text::{either, is_mark, near_names, quoted};

pub use cell::parse_date;
pub use csv_rows::{MISQUOTED, csv_rows};
pub use entries::{MAX_CELLS, MAX_ENTRIES, MAX_NAME_CHARS, image_url};
pub use fault::{Faults, Place};
pub use folder::{Folder, MEBIBYTE, read_within};
pub use languages::alphabet_of;
pub use shelf::{BuiltinPacks, Shelf, Sources, check};
pub use write::Draft;

/// Names one state of a pack: the start of a hash of its encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Revision(pub [u8; 8]);

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

impl FromStr for Revision {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(Self)
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Preset {
    pub id: String,
    pub name: String,
    pub rules: Rules,
}

/// What every pack has, whatever its kind.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct About {
    pub id: String,
    pub name: String,
    pub description: String,
    pub credit: Option<String>,
    pub language: String,
    pub first_daily: Date,
    /// A position in `presets`.
    pub default_preset: u8,
    pub presets: Vec<Preset>,
}

/// A pack's checked content, in the form that a store keeps.
#[derive(Serialize, Deserialize)]
enum Content {
    Code { symbols: Vec<Symbol>, lengths: Vec<u8> },
    Catalog { attributes: Vec<Attribute>, entries: Vec<Entry> },
    Words { language: String, letters: Vec<String>, groups: Vec<WordGroup> },
}

impl Content {
    fn into_kind(self) -> Arc<dyn Kind> {
        match self {
            Self::Code { symbols, lengths } => Arc::new(CodeSet::new(symbols, lengths)),
            Self::Catalog { attributes, entries } => Arc::new(Catalog::new(attributes, entries)),
            Self::Words { language, letters, groups } => {
                Arc::new(WordList::new(Alphabet::new(&language, letters), groups))
            }
        }
    }
}

pub struct Pack {
    pub about: About,
    pub revision: Revision,
    pub kind: Arc<dyn Kind>,
    /// Its `Content` and then its `About`, in postcard.
    encoded: Box<[u8]>,
}

impl Pack {
    fn new(about: About, kind: Arc<dyn Kind>, encoded: Vec<u8>) -> Self {
        Self { about, revision: revision_of(&encoded), kind, encoded: encoded.into() }
    }

    /// All that is needed to serve this revision once its files have changed.
    pub fn encoded(&self) -> &[u8] {
        &self.encoded
    }

    /// `None` unless `encoded` is exactly what `revision` names.
    pub fn decode(revision: Revision, encoded: &[u8]) -> Option<Self> {
        if revision_of(encoded) != revision {
            return None;
        }
        let (content, about): (Content, About) = postcard::from_bytes(encoded).ok()?;
        Some(Self { about, revision, kind: content.into_kind(), encoded: encoded.into() })
    }

    pub fn preset(&self, position: u8) -> &Preset {
        &self.about.presets[usize::from(position)]
    }

    /// The position of the preset named `id`, or of the default one.
    pub fn find_preset(&self, id: Option<&str>) -> Result<u8, Refusal> {
        let Some(id) = id else { return Ok(self.about.default_preset) };
        let ids = || self.about.presets.iter().map(|preset| preset.id.as_str());
        ids().position(|known| known == id).map(|position| position as u8).ok_or_else(|| {
            let detail = format!(
                "Pack `{}` has no preset {}. Use {}.",
                self.about.id,
                quoted(id),
                either(ids())
            );
            Refusal::new(Code::InvalidRequest, detail)
                .at("/preset")
                .suggesting(near_names(id, ids()))
        })
    }

    pub fn rules(&self, preset: u8, changes: &RuleChanges) -> Result<Rules, Refusal> {
        self.preset(preset).rules.changed(changes, self.kind.as_ref())
    }

    pub fn puzzle(&self, rules: Rules) -> Puzzle {
        Puzzle::new(Arc::clone(&self.kind), rules)
    }
}

fn revision_of(encoded: &[u8]) -> Revision {
    let digest = Sha256::digest(encoded);
    Revision(std::array::from_fn(|at| digest[at]))
}

/// Whether `text` may name a pack or a preset, in a URL and as a folder.
pub fn is_id(text: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || is_mark(c) || matches!(c, '-' | '_' | '.');
    text.chars().count() <= 64
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(allowed)
}

pub const ID_RULE: &str =
    "up to 64 letters, digits, `-`, `_` and `.`, starting with a letter or a digit";
