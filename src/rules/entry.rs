//! Named things with attributes, as packs list them and hints show them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize, Serializer};
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{AnyOfBuilder, ArrayBuilder, Object, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub aliases: Vec<String>,
    pub title: Option<String>,
    /// Pairs of a role, such as `icon`, and a URL.
    pub images: Vec<(String, String)>,
    /// One for each of the catalog's attributes.
    pub cells: Vec<Cell>,
}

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
