//! A catalog's attributes, their values, and how two values compare.

use std::collections::HashMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize, Serializer};
use smallvec::SmallVec;
use utoipa::openapi::RefOr;
use utoipa::openapi::schema::{ArrayBuilder, Object, OneOfBuilder, Schema, Type};
use utoipa::{PartialSchema, ToSchema};

use super::{Direction, Outcome};
use crate::text::caseless;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attribute {
    pub key: String,
    pub label: String,
    pub value_type: AttributeType,
    pub unit: Option<String>,
    pub near: Option<f64>,
    pub scale: Option<Vec<String>>,
}

/// One entry's value for one attribute. A scale's step is `Text`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        OneOfBuilder::new()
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

/// The result for one attribute. Its position in `VERDICTS` is what a `Mark` keeps.
pub type Verdict = (Outcome, Option<Direction>);

pub const VERDICTS: [Verdict; 7] = [
    (Outcome::Correct, None),
    (Outcome::Incorrect, None),
    (Outcome::Incorrect, Some(Direction::Higher)),
    (Outcome::Incorrect, Some(Direction::Lower)),
    (Outcome::Partial, None),
    (Outcome::Partial, Some(Direction::Higher)),
    (Outcome::Partial, Some(Direction::Lower)),
];
const CORRECT: u8 = 0;
const INCORRECT: u8 = 1;
const PARTIAL: u8 = 4;

/// One attribute of every entry, in the form that is quick to compare.
pub enum Comparison {
    /// Numbers, days or steps; NaN where an entry has no value.
    Ordered { values: Vec<f64>, near: Option<f64> },
    /// Sorted ids of texts without case. A text is a set of one, and so is never partial.
    Sets(Vec<SmallVec<[u32; 4]>>),
}

impl Comparison {
    pub fn new<'a>(attribute: &Attribute, cells: impl Iterator<Item = &'a Cell>) -> Self {
        if matches!(attribute.value_type, AttributeType::Text | AttributeType::List) {
            let mut ids: HashMap<String, u32> = HashMap::new();
            let mut id = |text: &String| {
                let next = ids.len() as u32;
                *ids.entry(caseless(text)).or_insert(next)
            };
            let sets = cells.map(|cell| {
                let mut set: SmallVec<_> = match cell {
                    Cell::Text(text) => [id(text)].into_iter().collect(),
                    Cell::List(items) => items.iter().map(&mut id).collect(),
                    _ => SmallVec::new(),
                };
                set.sort_unstable();
                set.dedup();
                set
            });
            return Self::Sets(sets.collect());
        }
        let steps: HashMap<&String, u32> = attribute.scale.iter().flatten().zip(0..).collect();
        let values = cells.map(|cell| match cell {
            Cell::Number(number) => *number,
            Cell::Date(date) => (date.duration_since(Date::ZERO).as_hours() / 24) as f64,
            Cell::Text(step) => steps.get(step).map_or(f64::NAN, |&step| step.into()),
            Cell::Empty | Cell::List(_) => f64::NAN,
        });
        Self::Ordered { values: values.collect(), near: attribute.near }
    }

    /// A position in `VERDICTS`.
    pub fn compare(&self, guess: usize, secret: usize) -> u8 {
        match self {
            Self::Sets(sets) => match (&sets[guess], &sets[secret]) {
                (guess, secret) if guess == secret => CORRECT,
                (guess, secret) if guess.iter().any(|id| secret.binary_search(id).is_ok()) => {
                    PARTIAL
                }
                _ => INCORRECT,
            },
            Self::Ordered { values, near } => compare_ordered(values[guess], values[secret], *near),
        }
    }
}

fn compare_ordered(guess: f64, secret: f64, near: Option<f64>) -> u8 {
    if guess == secret || guess.is_nan() && secret.is_nan() {
        return CORRECT;
    }
    if guess.is_nan() || secret.is_nan() {
        return INCORRECT;
    }
    // Decimals are inexact in binary: 1.8 - 1.7 must be within 0.1.
    let rounding = 2.0 * f64::EPSILON * guess.abs().max(secret.abs());
    let is_near = near.is_some_and(|near| (guess - secret).abs() <= near + rounding);
    (if is_near { PARTIAL } else { INCORRECT }) + if secret > guess { 1 } else { 2 }
}
