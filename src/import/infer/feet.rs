//! Lengths in feet and inches: `6'2`, `6' 2"`, `6 ft 2 in` and `6-2`.
//!
//! They become a scale with a step for each inch. So they are higher or lower as numbers are, `near`
//! counts inches, and any frontend shows them as they were written.

use std::collections::BTreeMap;

use super::typed::{Typed, Values, read_all, sample};
use crate::import::read::Raw;
use crate::import::vocabulary::has_word;
use crate::rules::{AttributeType, Cell};

/// Under any other heading, `6-2` is more likely a score.
const LENGTHS: &str = "height ht reach wingspan span length size tall";
const FEET: [&str; 7] = ["'", "’", "′", "ft", "ft.", "feet", "foot"];
const INCHES: [&str; 9] = ["", "\"", "''", "”", "’’", "″", "in", "in.", "inches"];
/// In inches. The unused steps of a wider scale would fill its pack.toml.
const WIDEST_FULL_SCALE: u32 = 60;

/// A length in quarters of an inch, and the marks after its two numbers as they were typed.
struct Length {
    quarters: u32,
    marks: [String; 2],
}

fn take_apart(cell: &Raw, allows_dash: bool) -> Option<Length> {
    let Raw::Text(text) = cell else { return None };
    let split =
        |text: &str, is_first: fn(char) -> bool| text.find(|c| !is_first(c)).unwrap_or(text.len());
    let (feet, rest) = text.split_at(split(text, |c| c.is_ascii_digit()));
    let (between, rest) = rest.split_at(split(rest, |c| !c.is_ascii_digit()));
    let (inches, after) = rest.split_at(split(rest, |c| c.is_ascii_digit() || c == '.'));
    let is_dashed = allows_dash && between == "-" && !inches.is_empty();
    let inches: f64 = if inches.is_empty() { 0.0 } else { inches.parse().ok()? };
    let is_marked = (is_dashed || FEET.contains(&between.trim())) && INCHES.contains(&after.trim());
    let feet = u32::from(feet.parse::<u16>().ok()?);
    (is_marked && inches < 12.0).then(|| Length {
        quarters: 48 * feet + (4.0 * inches).round() as u32,
        marks: [between, after].map(String::from),
    })
}

/// `None` unless every value is such a length, and some have inches.
pub fn read(heading: &str, values: &Values, is_forced: bool) -> Option<Typed> {
    let allows_dash = is_forced || has_word(heading, LENGTHS);
    read_all(&sample(values), |cell| take_apart(cell, allows_dash)).ok()?;
    let lengths = read_all(values, |cell| take_apart(cell, allows_dash)).ok()?;
    let [between, after] = &lengths.iter().find(|it| it.quarters % 48 > 0)?.marks;

    // Where one length is written in two ways, the first stands for both.
    let mut steps: BTreeMap<u32, String> = BTreeMap::new();
    for (length, (_, cell)) in lengths.iter().zip(values) {
        steps.entry(length.quarters).or_insert_with(|| cell.text().into_owned());
    }
    let inches = steps.keys().next()?.div_ceil(4)..steps.keys().next_back()? / 4;
    for inch in inches.clone().filter(|_| inches.len() as u32 <= WIDEST_FULL_SCALE) {
        steps
            .entry(4 * inch)
            .or_insert_with(|| format!("{}{between}{}{after}", inch / 12, inch % 12));
    }
    Some(Typed {
        cells: lengths.iter().map(|it| Cell::Text(steps[&it.quarters].clone())).collect(),
        notes: vec!["Read as feet and inches.".to_owned()],
        scale: Some(steps.into_values().collect()),
        ..Typed::new(AttributeType::Scale)
    })
}
