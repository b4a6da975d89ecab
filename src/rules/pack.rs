//! One playable game: what can be guessed, and its named sets of rules.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use jiff::ToSpan;
use jiff::civil::Date;
use minicbor::{Decode, Encode};

use super::changes::RuleChanges;
use super::entry::MediaFile;
use super::kind::Kind;
use super::kinds::catalog::{Catalog, OwnFile};
use super::kinds::code::CodeSet;
use super::kinds::equations::Equations;
use super::kinds::words::{Alphabet, WordList};
use super::puzzle::Puzzle;
use super::settings::Rules;
use super::translation::{self, Translations};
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

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Preset {
    #[n(0)]
    pub id: String,
    #[n(1)]
    pub name: String,
    #[n(2)]
    pub rules: Rules,
    #[n(3)]
    pub description: Option<String>,
    #[n(4)]
    pub icon: Option<Icon>,
    #[cbor(n(5), skip_if = "cbor::is_default")]
    pub is_daily_only: bool,
    #[n(6)]
    pub schedule: Option<Schedule>,
}

/// The secrets of a preset's dailies, from the first on. Only the operator may see it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Schedule {
    /// Its path in the pack.
    #[n(0)]
    pub file: String,
    /// For each daily a secret for each board, or none where it is drawn. The last has some.
    #[n(1)]
    pub lines: Vec<Vec<String>>,
}

impl Schedule {
    pub fn last_date(&self, first_daily: Date) -> Date {
        first_daily.saturating_add((self.lines.len() as i64 - 1).days())
    }
}

impl Preset {
    /// With nothing but what every preset must have.
    pub fn plain(id: String, name: String, rules: Rules) -> Self {
        Self {
            id,
            name,
            rules,
            description: None,
            icon: None,
            is_daily_only: false,
            schedule: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
pub enum Icon {
    /// Such as an emoji. It has no `/`, so that a frontend can tell it from a link.
    #[n(0)]
    Text(#[n(0)] String),
    #[n(1)]
    Picture(#[n(0)] MediaFile),
}

impl Icon {
    pub fn picture(&self) -> Option<MediaFile> {
        if let Self::Picture(file) = self { Some(*file) } else { None }
    }
}

/// What every pack has, whatever its kind.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct About {
    #[n(0)]
    pub id: String,
    #[n(1)]
    pub name: String,
    #[n(2)]
    pub description: String,
    #[n(3)]
    pub credit: Option<String>,
    #[n(4)]
    pub language: String,
    #[cbor(n(5), with = "cbor")]
    pub first_daily: Date,
    /// A position in `presets`.
    #[n(6)]
    pub default_preset: u8,
    #[n(7)]
    pub presets: Vec<Preset>,
    #[cbor(n(8), skip_if = "cbor::is_default")]
    pub translations: Translations,
}

impl About {
    /// Refuses a game outside the dailies that has `rules` and is based on `chosen`, which may be a
    /// preset of an older revision. Overrides could make any preset into a near copy of one that is
    /// only for dailies, so a pack that has such a preset takes none but `mode`.
    pub fn require_outside_dailies(&self, chosen: &Preset, rules: &Rules) -> Result<(), Refusal> {
        let mut closed = self.presets.iter().filter(|preset| preset.is_daily_only);
        let Some(first) = closed.clone().next() else { return Ok(()) };
        let refuse = |Preset { id, .. }: &Preset, field, advice| {
            let detail = format!("Preset {} is only for dailies. {advice}", quoted(id));
            Err(Refusal::of(Facts::DailyOnly { preset: id.clone() }, detail).at(field))
        };
        let advice = "Play its daily, or choose another preset.";
        match self.presets.iter().find(|preset| preset.id == chosen.id) {
            Some(preset) if preset.is_daily_only => return refuse(preset, "/preset", advice),
            // It may have been renamed.
            None => return refuse(first, "/preset", advice),
            Some(_) if *rules == chosen.rules => return Ok(()),
            Some(_) => {}
        }
        if let Some(copied) = closed.find(|preset| preset.rules == *rules) {
            return refuse(copied, "/rules", "These are its rules.");
        }
        match chosen.rules == (Rules { mode: chosen.rules.mode, ..rules.clone() }) {
            true => Ok(()),
            false => {
                refuse(first, "/rules", "So the pack's other presets take no rule but `mode`.")
            }
        }
    }

    fn icons(&self) -> impl Iterator<Item = MediaFile> {
        self.presets.iter().filter_map(|preset| preset.icon.as_ref()?.picture())
    }

    /// Its name in `language`, or else its own.
    pub fn name_in(&self, language: Option<&str>) -> &str {
        translation::find(&self.translations, language, |it| it.name.as_deref())
            .unwrap_or(&self.name)
    }

    /// The preset's name in `language`, or else its own.
    pub fn preset_name_in<'a>(&'a self, preset: &'a Preset, language: Option<&str>) -> &'a str {
        translation::find(&self.translations, language, |it| {
            it.presets.get(&preset.id)?.name.as_deref()
        })
        .unwrap_or(&preset.name)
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
    /// `content`, for all that needs to know no kind.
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
