//! Reads a TOML file key by key, so that one wrong value hides no other.

use std::cell::RefCell;
use std::collections::HashSet;

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::fault::{Fault, Place};
use crate::text::{either, near_names, quoted};

pub struct Document<'a> {
    file: String,
    text: &'a str,
    faults: Remarks,
    warnings: Remarks,
}

/// Messages, each with its offset in the text.
type Remarks = RefCell<Vec<(usize, String)>>;

/// For the slips that people make most in a line that is not TOML, in plainer words than the parser's.
fn advice_on(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim_start());
    if line.contains(['“', '”']) {
        r#" Use straight quotes, as in name = "Birds"."#
    } else if value.contains('\\') {
        " Write a path with /, from this file's folder."
    } else if value.starts_with(char::is_alphabetic) {
        r#" Put text in quotes, as in name = "Birds"."#
    } else if value.starts_with(char::is_numeric) && value.contains('/') {
        " Write a date as 2027-03-01."
    } else {
        ""
    }
}

impl<'a> Document<'a> {
    pub fn new(file: String, text: &'a str) -> Self {
        Self { file, text, faults: Remarks::default(), warnings: Remarks::default() }
    }

    /// The top-level table, unless the text is not TOML.
    pub fn root(&'a self) -> Option<Fields<'a>> {
        let (table, errors) = DeTable::parse_recoverable(self.text);
        let mut lines_with_fault = HashSet::new();
        for error in &errors {
            let offset = error.span().map_or(0, |span| span.start);
            let (start, line) = self.line_at(offset);
            // One slip gives the parser several errors.
            if lines_with_fault.insert(start) {
                self.fault(
                    offset,
                    format!("this is not TOML: {}.{}", error.message(), advice_on(line)),
                );
            }
        }
        errors.is_empty().then(|| Fields::new(self, 0, table.into_inner()))
    }

    /// The line that holds `offset`: where it starts, and its text.
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let start =
            self.text.get(..offset).and_then(|before| before.rfind('\n')).map_or(0, |at| at + 1);
        (start, self.text[start..].lines().next().unwrap_or_default())
    }

    fn fault(&self, offset: usize, message: String) {
        self.faults.borrow_mut().push((offset, message));
    }

    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.placed(self.faults.take())
    }

    pub fn warnings(&self) -> impl Iterator<Item = Fault> {
        self.placed(self.warnings.take())
    }

    /// Gives each remark its line and column, and sorts them in the order of the file.
    fn placed(&self, mut remarks: Vec<(usize, String)>) -> impl Iterator<Item = Fault> {
        remarks.sort_by_key(|&(offset, _)| offset);
        let (mut line, mut counted_to) = (1, 0);
        remarks.into_iter().map(move |(offset, message)| {
            let before = self.text.get(..offset).unwrap_or(self.text);
            line += before.get(counted_to..).unwrap_or_default().matches('\n').count();
            counted_to = before.len();
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            Fault { file: self.file.clone(), place: Place::Line { line, column }, message }
        })
    }
}

/// One table. A key that is never asked for is a fault when the table is `finish`ed.
pub struct Fields<'a> {
    document: &'a Document<'a>,
    offset: usize,
    table: DeTable<'a>,
    asked: Vec<String>,
}

impl<'a> Fields<'a> {
    fn new(document: &'a Document<'a>, offset: usize, table: DeTable<'a>) -> Self {
        Self { document, offset, table, asked: Vec::new() }
    }

    /// Records a fault at `key`'s value, or at the table where it has no such key.
    pub fn fault(&self, key: &str, message: impl Into<String>) {
        self.document.fault(self.offset_of(key), message.into());
    }

    /// As `fault`, for what does not stop the pack from being served.
    pub fn warn(&self, key: &str, message: String) {
        self.document.warnings.borrow_mut().push((self.offset_of(key), message));
    }

    fn offset_of(&self, key: &str) -> usize {
        self.table.get(key).map_or(self.offset, |value| value.span().start)
    }

    /// If the table has `key`, that is a fault with this message, and not an unknown key.
    pub fn forbid(&mut self, key: &str, message: String) {
        if let Some(value) = self.table.remove(key) {
            self.document.fault(value.span().start, message);
        }
    }

    /// For a table whose keys the pack's maker chooses.
    pub fn keys(&self) -> Vec<String> {
        self.table.keys().map(|key| key.get_ref().to_string()).collect()
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// Whether `key` is missing, or is a string of nothing but spaces.
    pub fn is_blank(&self, key: &str) -> bool {
        let value = self.table.get(key);
        value.is_none_or(|it| it.get_ref().as_str().is_some_and(|text| text.trim().is_empty()))
    }

    fn value(&mut self, key: &str) -> Option<Spanned<DeValue<'a>>> {
        self.asked.push(key.to_owned());
        self.table.get(key).cloned()
    }

    pub fn optional<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let parsed = T::deserialize(self.value(key)?.into_deserializer());
        parsed.map_err(|error| self.fault(key, format!("`{key}`: {}.", error.message()))).ok()
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        if !self.has(key) {
            self.fault(key, format!("`{key}` is missing."));
        }
        self.optional(key)
    }

    /// The table as a `T`, which has an optional field for each of `keys`. A wrong value is a fault,
    /// and is left out.
    pub fn read_as<T: DeserializeOwned + Default>(&mut self, keys: &[String]) -> T {
        let read = |table: DeTable| T::deserialize(Spanned::new(0..0, table).into_deserializer());
        let mut sound = DeTable::new();
        for key in keys {
            let Some(mut value) = self.value(key) else { continue };
            make_dates_text(value.get_mut());
            let alone = DeTable::from_iter([(Spanned::new(value.span(), key.into()), value)]);
            match read(alone.clone()) {
                Ok(_) => sound.extend(alone),
                Err(error) => self.fault(key, format!("`{key}`: {}.", error.message())),
            }
        }
        read(sound).unwrap_or_default()
    }

    /// A string that is not blank.
    pub fn text(&mut self, key: &str) -> Option<String> {
        self.optional::<String>(key)
            .map(|text| text.trim().to_owned())
            .filter(|text| !text.is_empty())
    }

    /// As `text`, but more than `most` characters are a fault.
    pub fn short_text(&mut self, key: &str, most: usize) -> Option<String> {
        let text = self.text(key)?;
        let count = text.chars().count();
        if count > most {
            self.fault(key, format!("`{key}` has at most {most} characters, and not {count}."));
        }
        Some(text)
    }

    /// A TOML date, or one in quotes.
    pub fn date(&mut self, key: &str) -> Option<jiff::civil::Date> {
        let text = match self.value(key)?.into_inner() {
            DeValue::Datetime(date) => date.to_string(),
            other => other.as_str().unwrap_or_default().to_owned(),
        };
        let date = crate::clock::parse_date(&text);
        if date.is_none() {
            self.fault(key, format!("`{key}` must be a date, such as 2026-01-31."));
        }
        date
    }

    pub fn table(&mut self, key: &str) -> Option<Fields<'a>> {
        let value = self.value(key)?;
        self.as_table(key, value)
    }

    /// The tables under `[[key]]`: at least one if `required`, and at most `most`.
    pub fn tables(&mut self, key: &str, required: bool, most: usize) -> Vec<Fields<'a>> {
        let values = match self.value(key).map(Spanned::into_inner) {
            Some(DeValue::Array(values)) => values.to_vec(),
            Some(_) => {
                self.fault(
                    key,
                    format!("`{key}` must be a list of tables, each headed [[{key}]]."),
                );
                return Vec::new();
            }
            None => Vec::new(),
        };
        if required && values.is_empty() {
            self.fault(key, format!("this pack needs `{key}`: tables headed [[{key}]]."));
        } else if values.len() > most {
            self.fault(
                key,
                format!("a pack has at most {most} {key}, and this one has {}.", values.len()),
            );
        }
        values.into_iter().take(most).filter_map(|value| self.as_table(key, value)).collect()
    }

    fn as_table(&self, key: &str, value: Spanned<DeValue<'a>>) -> Option<Fields<'a>> {
        let offset = value.span().start;
        match value.into_inner() {
            DeValue::Table(table) => Some(Fields::new(self.document, offset, table)),
            other => {
                self.document.fault(
                    offset,
                    format!("`{key}` takes a table here, not a {}.", other.type_str()),
                );
                None
            }
        }
    }

    pub fn finish(self) {
        for key in self.table.keys().filter(|key| !self.asked.iter().any(|it| it == key.get_ref()))
        {
            let advice = match &near_names(key.get_ref(), self.asked.iter().map(String::as_str))[..]
            {
                [] if self.asked.is_empty() => "Remove it, since the pack has none.".to_owned(),
                [] => format!("Use {}.", either(&self.asked)),
                near => format!("Did you mean {}?", either(near)),
            };
            self.document.fault(
                key.span().start,
                format!("unknown key {}. {advice}", quoted(key.get_ref())),
            );
        }
    }
}

/// Lets a type that was made for JSON, which has no dates, be read from TOML.
fn make_dates_text(value: &mut DeValue) {
    match value {
        DeValue::Datetime(date) => *value = DeValue::String(date.to_string().into()),
        DeValue::Array(items) => items.iter_mut().for_each(|it| make_dates_text(it.get_mut())),
        DeValue::Table(table) => table.iter_mut().for_each(|(_, it)| make_dates_text(it.get_mut())),
        _ => {}
    }
}
