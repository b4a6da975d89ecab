//! What the person said in flags. Whatever is left out is inferred.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::download::Downloader;
use super::vocabulary::means_no_value;
use crate::pack::Bundle;
use crate::rules::{AttributeType, Effect};
use crate::text::caseless;

#[derive(Clone, Default)]
pub struct Options {
    pub language: Option<String>,
    pub first_daily: Option<jiff::civil::Date>,
    /// The zone whose today is the default for `first_daily`.
    pub daily_zone: Option<jiff::tz::TimeZone>,
    pub schedule: Option<Order>,
    pub records: Vec<String>,
    pub guess_records: Vec<String>,
    pub names: Vec<String>,
    pub attributes: Vec<String>,
    pub aliases: Vec<String>,
    pub kept_rows: Vec<String>,
    pub image: Option<String>,
    pub clues: Vec<String>,
    /// Each column, with how its clue grows.
    pub effects: Vec<(String, Growth)>,
    /// A column of pairs, or those of latitudes and of longitudes with a comma between them.
    pub location: Option<String>,
    /// Where the table's paths start, if not in its own folder.
    pub media: Option<PathBuf>,
    /// If given, the table and its files are read from here, and not from the disk.
    pub bundle: Option<Arc<dyn Bundle>>,
    /// Without one, links stay links.
    pub downloader: Option<Downloader>,
    /// Rows of one name are one entry.
    pub merges_repeats: bool,
    /// Each language's tag, with its column.
    pub translations: Vec<(String, String)>,
    pub types: Vec<(String, AttributeType)>,
    pub unknown: UnknownWords,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub years_from: Option<i16>,
    pub sheet: Option<String>,
    /// The number of the header's row, or 0 if there is no header.
    pub header_row: Option<usize>,
    pub separator: Option<u8>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

impl Options {
    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }

    /// Whether a cell's `text` is neither empty nor a word for "no value".
    pub fn is_value(&self, text: &str) -> bool {
        !text.is_empty() && !means_no_value(text) && !self.unknown.contains(text)
    }

    /// Every text in a flag that may be a column's heading.
    pub fn named_columns(&self) -> impl Iterator<Item = &str> {
        let attributes = self.attributes.iter().chain(&self.clues).flat_map(|spec| {
            let columns = spec.split_once('=').map_or(spec.as_str(), |(_, columns)| columns);
            [spec, columns].into_iter().chain(columns.split('+'))
        });
        let typed = self
            .types
            .iter()
            .map(|(column, _)| column)
            .chain(self.effects.iter().map(|(column, _)| column));
        let others = self.names.iter().chain(&self.aliases).chain(&self.image).chain(typed);
        let translated = self.translations.iter().map(|(_, column)| column);
        others
            .chain(translated)
            .chain(&self.location)
            .map(String::as_str)
            .chain(self.location.iter().flat_map(|columns| columns.split(',')))
            .chain(attributes)
    }
}

/// Where the order of the dailies comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    OfRows,
    /// A file with a secret on each line.
    Listed(PathBuf),
}

/// How a clue grows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Growth {
    Effect(Effect),
    /// A sound's first seconds, as Heardle gave them.
    Clip,
}

/// The words of `--unknown`, which match in any case.
#[derive(Clone, Default)]
pub struct UnknownWords(Vec<String>);

impl From<Vec<String>> for UnknownWords {
    fn from(words: Vec<String>) -> Self {
        Self(words.iter().map(|word| caseless(word)).collect())
    }
}

impl UnknownWords {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, text: &str) -> bool {
        !self.is_empty() && self.0.contains(&caseless(text))
    }
}

/// How a table writes its numbers: `point` is 1,234.5, and `comma` is 1.234,5.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// How a table writes its dates: 03/04/2020 is 3 April under `dmy`, and 4 March under `mdy`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    /// 03/04/2020 is 3 April
    Dmy,
    /// 03/04/2020 is 4 March
    Mdy,
}
