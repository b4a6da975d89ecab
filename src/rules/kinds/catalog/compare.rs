//! How two values of an attribute compare.

use std::collections::HashMap;

use jiff::civil::Date;
use smallvec::SmallVec;

use crate::rules::entry::{Attribute, AttributeType, Cell};
use crate::rules::hint::{Direction, Outcome};
use crate::text::caseless;

/// The result for one attribute. Its position in `VERDICTS` is what a `Mark` keeps.
type Verdict = (Outcome, Option<Direction>);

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
        Self::Ordered { values: cells.map(rank_in(attribute)).collect(), near: attribute.near }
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

/// Turns a number, a date or a step of `attribute` into a number in the same order, and all else
/// into NaN.
pub fn rank_in(attribute: &Attribute) -> impl Fn(&Cell) -> f64 {
    let steps: HashMap<&String, u32> = attribute.scale.iter().flatten().zip(0..).collect();
    move |cell| match cell {
        Cell::Number(number) => *number,
        Cell::Date(date) => (date.duration_since(Date::ZERO).as_hours() / 24) as f64,
        Cell::Text(step) => steps.get(step).map_or(f64::NAN, |&step| step.into()),
        Cell::Empty | Cell::List(_) => f64::NAN,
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
