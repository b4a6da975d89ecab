//! What entries are compared by, and their values as hints show them.

use std::hash::{Hash, Hasher};

use jiff::civil::Date;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, Object, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use crate::text::{either, near_names, quoted};

/// `scale` is a text from an ordered list, such as ranks. Later releases may add types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AttributeType {
    Text,
    List,
    Number,
    Date,
    Scale,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub key: String,
    pub label: String,
    pub value_type: AttributeType,
    pub unit: Option<String>,
    pub near: Option<f64>,
    pub scale: Option<Vec<String>>,
}

/// One entry's value for one attribute. A scale's step is `Text`.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    List(Vec<String>),
    Number(f64),
    Date(Date),
}

impl Cell {
    /// As a person reads it. `None` where there is no value.
    pub fn in_words(&self, unit: Option<&str>) -> Option<String> {
        Some(match self {
            Self::Empty => return None,
            Self::Text(text) => text.clone(),
            Self::List(items) => items.join(", "),
            Self::Number(number) => unit.map_or(number.to_string(), |it| format!("{number} {it}")),
            Self::Date(date) => date.to_string(),
        })
    }
}

/// No cell holds NaN.
impl Eq for Cell {}

impl Hash for Cell {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Empty => {}
            Self::Text(text) => text.hash(state),
            Self::List(items) => items.hash(state),
            // The sum turns -0 into 0, which it equals.
            Self::Number(number) => (number + 0.0).to_bits().hash(state),
            Self::Date(date) => date.hash(state),
        }
    }
}

/// A rule that names something which its pack lacks, or is otherwise wrong.
pub struct WrongRule {
    pub detail: String,
    pub suggestions: Vec<String>,
}

impl<T: Into<String>> From<T> for WrongRule {
    fn from(detail: T) -> Self {
        Self { detail: detail.into(), suggestions: Vec::new() }
    }
}

impl WrongRule {
    pub(super) fn unknown_key(what: &str, key: &str, known: &[&str]) -> Self {
        Self {
            detail: format!("This pack has no {what} {}. Use {}.", quoted(key), either(known)),
            suggestions: near_names(key, known.iter().copied()),
        }
    }
}

/// The position of the attribute named `key`.
pub fn find_attribute(attributes: &[Attribute], key: &str) -> Result<u8, WrongRule> {
    let keys: Vec<&str> = attributes.iter().map(|attribute| &*attribute.key).collect();
    let position = keys.iter().position(|&known| known == key);
    position.map(|at| at as u8).ok_or_else(|| WrongRule::unknown_key("attribute", key, &keys))
}

/// A cell as JSON has it: the bare value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttributeValue<'a>(pub &'a Cell);

impl Serialize for AttributeValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Cell::Empty => serializer.serialize_none(),
            Cell::Text(text) => text.serialize(serializer),
            Cell::List(items) => items.serialize(serializer),
            Cell::Number(number) => PlainNumber(*number).serialize(serializer),
            Cell::Date(date) => date.serialize(serializer),
        }
    }
}

impl ToSchema for AttributeValue<'_> {}

impl PartialSchema for AttributeValue<'_> {
    fn schema() -> RefOr<Schema> {
        // Generated clients let null match every member, and so refuse it under `oneOf`.
        AnyOfBuilder::new()
            .description(Some(
                "An entry's value for an attribute: a string for a text, a scale or a date \
                 (`YYYY-MM-DD`), strings for a list, a number, or null where the entry has none.",
            ))
            .item(Object::with_type(Type::String))
            .item(ArrayBuilder::new().items(Object::with_type(Type::String)))
            .item(Object::with_type(Type::Number))
            .item(Object::with_type(Type::Null))
            .into()
    }
}

/// Writes a year as `2013` and not `2013.0`.
#[derive(Clone, Copy)]
pub struct PlainNumber(pub f64);

impl Serialize for PlainNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && whole.unsigned_abs() < 1 << 53 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}
