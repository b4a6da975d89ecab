//! What a person says of their file, as the flags of `guessd import` would.

use std::sync::Arc;

use encoding_rs::Encoding;
use jiff::civil::Date;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::uses::ColumnUse;
use crate::import::options::{DateOrder, DecimalMark, Options};
use crate::pack::{Bundle, Faults, Place, language_tag};
use crate::text::quoted;

/// The folder in a draft for what is imported. No pack reads it.
pub const SOURCES: &str = "source/";

/// How to read a table or a word list. Whatever is left out is inferred.
#[derive(Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = ImportChoices, examples(json!({"file": "source/beasts.xlsx", "name": "Beasts"})))]
pub struct Choices {
    /// Its path in the draft. With none, the draft's pictures or sounds are the entries.
    pub file: Option<String>,
    /// Whether it is a word list.
    pub words: Option<bool>,
    /// The path of a list of more words that a player may guess.
    pub guesses: Option<String>,
    /// What each column is for. One that is not named is left out. By default they are used as at
    /// the last import.
    pub columns: Option<Vec<ColumnUse>>,
    /// The name of a new pack.
    pub name: Option<String>,
    /// The language of a new pack.
    pub language: Option<String>,
    /// The date of a new pack's first daily. By default it is today.
    #[schema(value_type = Option<String>, format = Date)]
    pub first_daily: Option<Date>,
    /// The workbook's sheet.
    pub sheet: Option<String>,
    /// Where in JSON the rows are.
    pub records: Option<String>,
    /// The row of the headings, or 0 for none.
    #[schema(maximum = 65535)]
    pub header_row: Option<u16>,
    /// The ASCII character between cells.
    pub separator: Option<String>,
    /// Such as `windows-1250`.
    pub encoding: Option<String>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    /// The earliest year that two digits may stand for.
    #[schema(minimum = 0, maximum = 9900)]
    #[serde(default, deserialize_with = "first_of_a_century")]
    pub years_from: Option<i16>,
    /// More words that mean "no value".
    pub unknown: Option<Vec<String>>,
    /// The names of rows to keep, though they look like totals or notes.
    pub keep_rows: Option<Vec<String>>,
    /// Whether rows of one name are one entry.
    pub merge_repeats: Option<bool>,
}

fn first_of_a_century<'de, D: Deserializer<'de>>(from: D) -> Result<Option<i16>, D::Error> {
    match Option::deserialize(from)? {
        Some(year) if !(0..=9900).contains(&year) => {
            Err(Error::custom("it must be from 0 to 9900"))
        }
        year => Ok(year),
    }
}

/// `read` gives `None` for a text that is not `what`.
fn parsed<T>(
    given: &Option<String>,
    what: &str,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, Faults> {
    let fault = |text| Choices::fault(format!("{} is not {what}.", quoted(text)));
    given.as_deref().map(|text| read(text).ok_or_else(|| fault(text))).transpose()
}

impl Choices {
    pub(super) fn fault(message: impl Into<String>) -> Faults {
        Faults::one("the choices", Place::File, message)
    }

    pub(super) fn options(&self, bundle: &Arc<dyn Bundle>, today: Date) -> Result<Options, Faults> {
        let separator = |text: &str| match *text.as_bytes() {
            [byte] if !b"\"\r\n".contains(&byte) => Some(byte),
            _ => None,
        };
        let encoding = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
        Ok(Options {
            bundle: Some(Arc::clone(bundle)),
            language: parsed(&self.language, "a language tag, such as pt-BR", |it| {
                language_tag(it).ok()
            })?,
            first_daily: Some(self.first_daily.unwrap_or(today)),
            sheet: self.sheet.clone(),
            records: Vec::from_iter(self.records.clone()),
            header_row: self.header_row.map(usize::from),
            separator: parsed(&self.separator, "one ASCII character", separator)?,
            encoding: parsed(&self.encoding, "an encoding, such as windows-1252", encoding)?,
            decimal: self.decimal,
            dates: self.dates,
            years_from: self.years_from,
            unknown: self.unknown.clone().unwrap_or_default().into(),
            kept_rows: self.keep_rows.clone().unwrap_or_default(),
            merges_repeats: self.merge_repeats == Some(true),
            ..Options::default()
        })
    }
}
