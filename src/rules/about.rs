//! What a pack says of itself, whatever its kind: its names, its presets and their schedules.

use jiff::ToSpan;
use jiff::civil::Date;
use minicbor::{Decode, Encode};

use super::entry::MediaFile;
use super::settings::Rules;
use super::translation::{self, Translations};
use crate::cbor;
use crate::refusal::{Facts, Refusal};
use crate::text::quoted;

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

/// The secrets of a preset's dailies, from the first on. Only the operator may see it.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Schedule {
    /// Its path in the pack.
    #[n(0)]
    pub file: String,
    /// A line for each daily, with a secret for each board. The line of a daily that is drawn is
    /// empty. The last line is never empty.
    #[n(1)]
    pub lines: Vec<Vec<String>>,
}

impl Schedule {
    pub fn last_date(&self, first_daily: Date) -> Date {
        first_daily.saturating_add((self.lines.len() as i64 - 1).days())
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
    /// Keeps daily-only presets to the dailies. The game in question is no daily, has `rules`, and
    /// is based on `chosen`, which may be a preset of an older revision.
    ///
    /// Overrides could turn any preset into a near copy of a daily-only one. So in a pack that has
    /// a daily-only preset, only `mode` may be overridden.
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
            // `chosen` is gone from the pack, and may be a daily-only preset under its old id.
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

    pub(super) fn icons(&self) -> impl Iterator<Item = MediaFile> {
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
