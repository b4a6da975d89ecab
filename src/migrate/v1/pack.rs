//! A revision of a pack.

use std::borrow::Cow;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Deserialize;

use super::rules::{Rules, stored_enum};
use crate::rules;
use crate::rules::kinds::{catalog, code, words};

#[derive(Deserialize)]
pub struct Pack<'a> {
    content: Content<'a>,
    id: &'a str,
    name: &'a str,
    description: &'a str,
    credit: Option<&'a str>,
    language: &'a str,
    first_daily: Date,
    default_preset: u8,
    presets: Vec<Preset<'a>>,
}

#[derive(Deserialize)]
struct Preset<'a> {
    id: &'a str,
    name: &'a str,
    rules: Rules,
}

#[derive(Deserialize)]
enum Content<'a> {
    Code { symbols: Vec<Symbol>, lengths: &'a [u8] },
    Catalog { attributes: Vec<Attribute>, entries: Vec<Entry<'a>> },
    Words { language: &'a str, letters: Vec<&'a str>, groups: Vec<WordGroup<'a>> },
}

#[derive(Deserialize)]
struct Symbol {
    id: String,
    number: Option<u8>,
    label: String,
    color: Option<String>,
}

stored_enum!(rules::AttributeType { Text, List, Number, Date, Scale });

#[derive(Deserialize)]
struct Attribute {
    key: String,
    label: String,
    value_type: AttributeType,
    unit: Option<String>,
    near: Option<f64>,
    scale: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    id: &'a str,
    name: &'a str,
    aliases: Cow<'a, [String]>,
    title: Option<&'a str>,
    /// Each role, with its URL.
    images: Cow<'a, [(String, String)]>,
    cells: Vec<Cell<'a>>,
}

#[derive(Deserialize)]
enum Cell<'a> {
    Empty,
    Text(&'a str),
    List(Cow<'a, [String]>),
    Number(f64),
    Date(Date),
}

#[derive(Deserialize)]
struct WordGroup<'a> {
    length: u8,
    tiles: Cow<'a, [u16]>,
    answers: Cow<'a, [u32]>,
    /// Each word's position, with its spelling.
    spellings: Cow<'a, [(u32, String)]>,
}

impl<'a> Pack<'a> {
    pub fn into_parts(self) -> (rules::About, rules::Content) {
        let preset =
            |Preset { id, name, rules }| rules::Preset::plain(id.into(), name.into(), rules.into());
        let about = rules::About {
            id: self.id.into(),
            name: self.name.into(),
            description: self.description.into(),
            credit: self.credit.map(Into::into),
            language: self.language.into(),
            first_daily: self.first_daily,
            default_preset: self.default_preset,
            presets: self.presets.into_iter().map(preset).collect(),
            translations: rules::Translations::new(),
        };
        (about, self.content.into())
    }
}

impl From<Content<'_>> for rules::Content {
    fn from(content: Content) -> Self {
        let symbol =
            |Symbol { id, number, label, color }| rules::Symbol { id, number, label, color };
        let attribute = |Attribute { key, label, value_type, unit, near, scale }| {
            rules::Attribute { key, label, value_type: value_type.into(), unit, near, scale }
        };
        let group = |WordGroup { length, tiles, answers, spellings }| words::WordGroup {
            length,
            tiles: tiles.into(),
            answers: answers.into(),
            spellings: spellings.into(),
            never_shown: Vec::new(),
        };
        match content {
            Content::Code { symbols, lengths } => Self::Code(Arc::new(code::CodeSet::new(
                symbols.into_iter().map(symbol).collect(),
                lengths.into(),
            ))),
            Content::Catalog { attributes, entries } => {
                Self::Catalog(Arc::new(catalog::Catalog::new(catalog::Parts {
                    attributes: attributes.into_iter().map(attribute).collect(),
                    entries: entries.into_iter().map(Into::into).collect(),
                    ..catalog::Parts::default()
                })))
            }
            Content::Words { language, letters, groups } => {
                Self::Words(Arc::new(words::WordList::new(
                    words::Alphabet::new(
                        language,
                        words::ReadAs::new(),
                        letters.into_iter().map(Into::into),
                    ),
                    groups.into_iter().map(group).collect(),
                )))
            }
        }
    }
}

impl From<Entry<'_>> for rules::Entry {
    fn from(Entry { id, name, aliases, title, images, cells }: Entry) -> Self {
        let cells = cells.into_iter().map(|cell| match cell {
            Cell::Empty => rules::Cell::Empty,
            Cell::Text(text) => rules::Cell::Text(text.into()),
            Cell::List(items) => rules::Cell::List(items.into()),
            Cell::Number(number) => rules::Cell::Number(number),
            Cell::Date(date) => rules::Cell::Date(date),
        });
        Self {
            id: id.into(),
            name: name.into(),
            aliases: aliases.into(),
            title: title.map(Into::into),
            images: images.into(),
            cells: cells.collect(),
            ..Self::default()
        }
    }
}
