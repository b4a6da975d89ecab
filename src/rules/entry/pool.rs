//! The rule `pool`: which values an entry must have to be the secret.

use minicbor::{Decode, Encode};
use serde_json::{Map, Value, json};

use super::attribute::{Attribute, AttributeType, Cell, find_attribute};
use super::json::AttributeValue;
use crate::clock::parse_date;
use crate::refusal::{Facts, Refusal};
use crate::text::{caseless, either, excerpt, quoted};

/// Each game keeps its own pool, so this bounds the size of a record.
const MAX_JSON_BYTES: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Filter {
    /// A position in the pack's attributes.
    #[n(0)]
    pub attribute: u8,
    #[n(1)]
    pub allowed: Allowed,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(flat)]
pub enum Allowed {
    #[n(0)]
    OneOf(#[n(0)] Vec<Cell>),
    /// Both ends are included. An empty one sets no bound.
    #[n(1)]
    Between {
        #[n(0)]
        min: Cell,
        #[n(1)]
        max: Cell,
    },
}

impl Allowed {
    /// As a request would give it.
    pub fn as_json(&self) -> Value {
        match self {
            Self::OneOf(values) => values.iter().map(|it| json!(AttributeValue(it))).collect(),
            Self::Between { min, max } => {
                let ends =
                    [("min", min), ("max", max)].map(|(end, it)| (end, json!(AttributeValue(it))));
                ends.into_iter().filter(|(_, value)| !value.is_null()).collect()
            }
        }
    }
}

impl Filter {
    /// The filters come in the order of the attributes, so that two pools that differ only in the
    /// order of their keys give equal rules.
    pub fn read_all(
        pool: &Map<String, Value>,
        attributes: &[Attribute],
    ) -> Result<Vec<Self>, Refusal> {
        if serde_json::to_vec(pool).is_ok_and(|json| json.len() > MAX_JSON_BYTES) {
            let detail = format!("`pool` has at most {MAX_JSON_BYTES} bytes, as JSON.");
            return Err(Refusal::of(Facts::PoolTooLarge { max_bytes: MAX_JSON_BYTES }, detail));
        }
        let mut filters = Vec::new();
        for (key, given) in pool {
            let attribute = find_attribute(attributes, key)?;
            let allowed = read_allowed(&attributes[usize::from(attribute)], given)?;
            filters.push(Self { attribute, allowed });
        }
        filters.sort_by_key(|filter| filter.attribute);
        Ok(filters)
    }
}

/// Says what the filter on `attribute` takes.
fn wanting(attribute: &Attribute, wanted: &str, facts: Facts) -> Refusal {
    Refusal::of(facts, format!("In `pool`, {} takes {wanted}.", quoted(&attribute.key)))
}

fn read_allowed(attribute: &Attribute, given: &Value) -> Result<Allowed, Refusal> {
    let is_ordered = !matches!(attribute.value_type, AttributeType::Text | AttributeType::List);
    let is_range = |ends: &Map<_, _>| ends.keys().all(|end| end == "min" || end == "max");
    match given {
        Value::Array(values) => {
            let cells = values.iter().map(|value| read_value(attribute, value));
            cells.collect::<Result<_, _>>().map(Allowed::OneOf)
        }
        Value::Object(ends) if is_ordered && is_range(ends) => {
            let end = |name: &str| match &given[name] {
                Value::Null => Ok(Cell::Empty),
                value => read_value(attribute, value),
            };
            Ok(Allowed::Between { min: end("min")?, max: end("max")? })
        }
        _ => {
            let wanted = if is_ordered {
                "a list of values, or `min` and `max`"
            } else {
                "a list of values"
            };
            Err(wanting(attribute, wanted, Facts::BadFilter { key: attribute.key.clone() }))
        }
    }
}

fn read_value(attribute: &Attribute, value: &Value) -> Result<Cell, Refusal> {
    let refuse = |given: &str, wanted: &str| {
        let facts = Facts::BadFilterValue { key: attribute.key.clone(), given: excerpt(given) };
        wanting(attribute, wanted, facts)
    };
    // A column of numbers or of true and false may have been imported as text.
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return Err(refuse(&value.to_string(), "values that are text or numbers")),
    };
    let steps = || attribute.scale.iter().flatten();
    let (cell, wanted) = match attribute.value_type {
        AttributeType::Text | AttributeType::List => return Ok(Cell::Text(text)),
        AttributeType::Number => {
            let number = text.parse().ok().filter(|number: &f64| number.is_finite());
            (number.map(Cell::Number), "numbers".to_owned())
        }
        AttributeType::Date => (parse_date(&text).map(Cell::Date), "dates as YYYY-MM-DD".into()),
        AttributeType::Scale => {
            let step = steps().find(|step| caseless(step) == caseless(&text));
            (step.cloned().map(Cell::Text), either(steps()))
        }
    };
    cell.ok_or_else(|| refuse(&text, &format!("{wanted}, and not {}", quoted(&text))))
}
