//! A revision of a pack. It borrows what it can, since a pack may be large.

use std::borrow::Cow;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::rules::{Rules, stored_enum};
use crate::rules::kinds::{catalog, code, words};
use crate::rules::{self, Kind};

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
struct Preset<'a> {
    id: &'a str,
    name: &'a str,
    rules: Rules,
}

#[derive(Serialize, Deserialize)]
enum Content<'a> {
    Code { symbols: Vec<Symbol>, lengths: &'a [u8] },
    Catalog { attributes: Vec<Attribute>, entries: Vec<Entry<'a>> },
    Words { language: &'a str, letters: Vec<&'a str>, groups: Vec<WordGroup<'a>> },
}

#[derive(Serialize, Deserialize)]
struct Symbol {
    id: String,
    number: Option<u8>,
    label: String,
    color: Option<String>,
}

stored_enum!(rules::AttributeType { Text, List, Number, Date, Scale });

#[derive(Serialize, Deserialize)]
struct Attribute {
    key: String,
    label: String,
    value_type: AttributeType,
    unit: Option<String>,
    near: Option<f64>,
    scale: Option<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    id: &'a str,
    name: &'a str,
    aliases: Cow<'a, [String]>,
    title: Option<&'a str>,
    /// Each role, with its URL.
    images: Cow<'a, [(String, String)]>,
    cells: Vec<Cell<'a>>,
}

#[derive(Serialize, Deserialize)]
enum Cell<'a> {
    Empty,
    Text(&'a str),
    List(Cow<'a, [String]>),
    Number(f64),
    Date(Date),
}

#[derive(Serialize, Deserialize)]
struct WordGroup<'a> {
    length: u8,
    tiles: Cow<'a, [u16]>,
    answers: Cow<'a, [u32]>,
    /// Each word's position, with its spelling.
    spellings: Cow<'a, [(u32, String)]>,
}

impl<'a> Pack<'a> {
    pub fn new(about: &'a rules::About, content: &'a rules::Content) -> Self {
        let preset =
            |rules::Preset { id, name, rules }: &'a _| Preset { id, name, rules: rules.into() };
        Self {
            content: Content::new(content, &about.language),
            id: &about.id,
            name: &about.name,
            description: &about.description,
            credit: about.credit.as_deref(),
            language: &about.language,
            first_daily: about.first_daily,
            default_preset: about.default_preset,
            presets: about.presets.iter().map(preset).collect(),
        }
    }

    pub fn into_parts(self) -> (rules::About, rules::Content) {
        let preset = |Preset { id, name, rules }| rules::Preset {
            id: id.into(),
            name: name.into(),
            rules: rules.into(),
        };
        let about = rules::About {
            id: self.id.into(),
            name: self.name.into(),
            description: self.description.into(),
            credit: self.credit.map(Into::into),
            language: self.language.into(),
            first_daily: self.first_daily,
            default_preset: self.default_preset,
            presets: self.presets.into_iter().map(preset).collect(),
        };
        (about, self.content.into())
    }
}

impl<'a> Content<'a> {
    fn new(content: &'a rules::Content, language: &'a str) -> Self {
        let symbol =
            |rules::Symbol { id, number, label, color }| Symbol { id, number, label, color };
        let attribute = |rules::Attribute { key, label, value_type, unit, near, scale }| {
            Attribute { key, label, value_type: value_type.into(), unit, near, scale }
        };
        let group = |words::WordGroup { length, tiles, answers, spellings, .. }: &'a _| WordGroup {
            length: *length,
            tiles: tiles.into(),
            answers: answers.into(),
            spellings: spellings.into(),
        };
        match content {
            rules::Content::Code(code) => Self::Code {
                symbols: code.symbols().into_iter().flatten().cloned().map(symbol).collect(),
                lengths: code.lengths().unwrap_or_default(),
            },
            rules::Content::Catalog(catalog) => Self::Catalog {
                attributes: catalog::Catalog::attributes(catalog)
                    .iter()
                    .cloned()
                    .map(attribute)
                    .collect(),
                entries: catalog.entries().iter().map(Entry::from).collect(),
            },
            rules::Content::Words(words) => Self::Words {
                language,
                letters: words.symbols().into_iter().flatten().map(|letter| &*letter.id).collect(),
                groups: words.groups().iter().map(group).collect(),
            },
            // `v2::Pack` says that it is equations.
            rules::Content::Equations(_) => {
                Self::Words { language, letters: Vec::new(), groups: Vec::new() }
            }
        }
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

impl<'a> From<&'a rules::Entry> for Entry<'a> {
    fn from(
        rules::Entry { id, name, aliases, title, images, cells, .. }: &'a rules::Entry,
    ) -> Self {
        let cells = cells.iter().map(|cell| match cell {
            rules::Cell::Empty => Cell::Empty,
            rules::Cell::Text(text) => Cell::Text(text),
            rules::Cell::List(items) => Cell::List(items.into()),
            rules::Cell::Number(number) => Cell::Number(*number),
            rules::Cell::Date(date) => Cell::Date(*date),
        });
        let (aliases, title, images) = (aliases.into(), title.as_deref(), images.into());
        Self { id, name, aliases, title, images, cells: cells.collect() }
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
