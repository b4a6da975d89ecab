//! The rule `pool`: which values an entry must have to be the secret.

use minicbor::{Decode, Encode};
use serde_json::{Map, Value};

use super::attribute::{Attribute, AttributeType, Cell, find_attribute};
use super::wrong_rule::WrongRule;
use crate::clock::parse_date;
use crate::text::{caseless, either, quoted};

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

impl Filter {
    /// In the order of the attributes, so that the order of the keys makes no other rules.
    pub fn read_all(
        pool: &Map<String, Value>,
        attributes: &[Attribute],
    ) -> Result<Vec<Self>, WrongRule> {
        if serde_json::to_vec(pool).is_ok_and(|json| json.len() > MAX_JSON_BYTES) {
            return Err(format!("`pool` has at most {MAX_JSON_BYTES} bytes, as JSON.").into());
        }
        let mut filters = Vec::new();
        for (key, given) in pool {
            let attribute = find_attribute(attributes, key)?;
            let allowed = read_allowed(&attributes[usize::from(attribute)], given)
                .map_err(|wanted| format!("In `pool`, {} takes {wanted}.", quoted(key)))?;
            filters.push(Self { attribute, allowed });
        }
        filters.sort_by_key(|filter| filter.attribute);
        Ok(filters)
    }
}

/// A refusal says what was wanted.
fn read_allowed(attribute: &Attribute, given: &Value) -> Result<Allowed, String> {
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
        _ if is_ordered => Err("a list of values, or `min` and `max`".to_owned()),
        _ => Err("a list of values".to_owned()),
    }
}

fn read_value(attribute: &Attribute, value: &Value) -> Result<Cell, String> {
    // A column of numbers or of true and false may have been imported as text.
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(_) | Value::Bool(_) => value.to_string(),
        _ => return Err("values that are text or numbers".to_owned()),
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
    cell.ok_or_else(|| format!("{wanted}, and not {}", quoted(&text)))
}
