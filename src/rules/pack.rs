//! One playable game: what can be guessed, and its named sets of rules.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use minicbor::{Decode, Encode};

use super::about::{About, Preset};
use super::changes::RuleChanges;
use super::entry::MediaFile;
use super::kind::Kind;
use super::kinds::catalog::{Catalog, OwnFile};
use super::kinds::code::CodeSet;
use super::kinds::equations::Equations;
use super::kinds::words::{Alphabet, WordList};
use super::puzzle::Puzzle;
use super::settings::Rules;
use crate::cbor;
use crate::refusal::{Facts, Refusal};
use crate::text::{either, excerpt, near_names, quoted};

/// Names one state of a pack: the start of a hash of all that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(transparent)]
pub struct Revision(#[cbor(n(0), with = "cbor")] pub [u8; 8]);

impl fmt::Display for Revision {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

impl FromStr for Revision {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The library would take a longer text that begins with 0x.
        if text.len() != 16 {
            return Err(hex::FromHexError::InvalidStringLength);
        }
        hex::FromHex::from_hex(text).map(Self)
    }
}

/// What can be guessed.
pub enum Content {
    Code(Arc<CodeSet>),
    Words(Arc<WordList>),
    Catalog(Arc<Catalog>),
    Equations(Arc<Equations>),
}

impl Content {
    pub fn kind(&self) -> Arc<dyn Kind> {
        match self {
            Self::Code(code) => code.clone(),
            Self::Words(words) => words.clone(),
            Self::Catalog(catalog) => catalog.clone(),
            Self::Equations(equations) => equations.clone(),
        }
    }
}

/// Checked, and never changed: an edit makes another, with another revision.
pub struct Pack {
    pub about: About,
    pub revision: Revision,
    pub content: Content,
    /// `content` again, for code that works with any kind.
    pub kind: Arc<dyn Kind>,
    pool_sizes: OnceLock<Vec<usize>>,
}

impl Pack {
    pub fn new(about: About, content: Content, revision: Revision) -> Self {
        Self { about, revision, kind: content.kind(), content, pool_sizes: OnceLock::new() }
    }

    pub fn catalog(&self) -> Option<&Catalog> {
        if let Content::Catalog(catalog) = &self.content { Some(catalog) } else { None }
    }

    /// How it turns typed text into tiles, where it is served as `words`.
    pub fn alphabet(&self) -> Option<&Alphabet> {
        match &self.content {
            Content::Words(words) => Some(words.alphabet()),
            Content::Equations(equations) => Some(equations.alphabet()),
            Content::Code(_) | Content::Catalog(_) => None,
        }
    }

    pub fn has_files(&self) -> bool {
        self.about.icons().next().is_some()
            || self.catalog().is_some_and(|catalog| catalog.parts().has_files())
    }

    /// Its own pictures and sounds, each once.
    pub fn files(&self) -> Vec<OwnFile> {
        let mut files = self.catalog().map(Catalog::files).unwrap_or_default();
        files.extend(self.about.icons().map(|file| OwnFile { file, is_public: true }));
        files.sort_unstable();
        files.dedup();
        files
    }

    /// A preset's icon or an entry's image, by the name in its URL.
    pub fn picture(&self, name: &str) -> Option<MediaFile> {
        let of_entry = self.catalog().and_then(|catalog| catalog.parts().picture(name));
        of_entry.or_else(|| self.about.icons().find(|file| file.name() == name))
    }

    pub fn preset(&self, position: u8) -> &Preset {
        &self.about.presets[usize::from(position)]
    }

    /// For each preset of a catalog, how many entries can be its secret. They are counted once,
    /// since each count may read every entry.
    pub fn pool_sizes(&self) -> Option<&[usize]> {
        let catalog = self.catalog()?;
        let size = |preset: &Preset| catalog.secret_count(&preset.rules) as usize;
        Some(self.pool_sizes.get_or_init(|| self.about.presets.iter().map(size).collect()))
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
            let (pack, allowed) = (self.about.id.clone(), ids().map(String::from).collect());
            Refusal::of(Facts::UnknownPreset { pack, preset: excerpt(id), allowed }, detail)
                .at("/preset")
                .suggesting(near_names(id, ids()))
        })
    }

    pub fn rules(&self, preset: u8, changes: &RuleChanges) -> Result<Rules, Refusal> {
        self.preset(preset).rules.requested(changes, self.kind.as_ref())
    }

    pub fn puzzle(&self, rules: Rules) -> Puzzle {
        Puzzle::new(Arc::clone(&self.kind), rules)
    }
}
