//! What entries are compared by, and each entry's value for that.

use std::hash::{Hash, Hasher};

use jiff::civil::Date;
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::wrong_rule::unknown_key;
use crate::cbor;
use crate::refusal::Refusal;

/// `scale` is a text from an ordered list, such as ranks. Later releases may add types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[derive(Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[cbor(index_only)]
pub enum AttributeType {
    #[n(0)]
    Text,
    #[n(1)]
    List,
    #[n(2)]
    Number,
    #[n(3)]
    Date,
    #[n(4)]
    Scale,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Attribute {
    #[n(0)]
    pub key: String,
    #[n(1)]
    pub label: String,
    #[n(2)]
    pub value_type: AttributeType,
    #[n(3)]
    pub unit: Option<String>,
    /// Values at most this far apart are a partial match.
    #[n(4)]
    pub near: Option<f64>,
    /// A scale's steps, from the lowest.
    #[n(5)]
    pub scale: Option<Vec<String>>,
}

/// One entry's value for one attribute. A scale's step is `Text`.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
pub enum Cell {
    #[n(0)]
    Empty,
    #[n(1)]
    Text(#[n(0)] String),
    #[n(2)]
    List(#[n(0)] Vec<String>),
    #[n(3)]
    Number(#[n(0)] f64),
    #[n(4)]
    Date(#[cbor(n(0), with = "cbor")] Date),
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

/// The position of the attribute named `key`.
pub fn find_attribute(attributes: &[Attribute], key: &str) -> Result<u8, Refusal> {
    let keys: Vec<&str> = attributes.iter().map(|attribute| &*attribute.key).collect();
    let position = keys.iter().position(|&known| known == key);
    position.map(|at| at as u8).ok_or_else(|| unknown_key("attribute", key, &keys))
}
