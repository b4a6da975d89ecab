//! How values are written in the cells of `entries.csv`.

use std::collections::HashMap;

use jiff::civil::Date;

use crate::rules::{Attribute, AttributeType, Cell};
use crate::text::{caseless, either, nfc, quoted};

/// Whether a spreadsheet would run `text`, or would once the apostrophes before it were gone.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A cell's text, less its padding and the apostrophe that keeps a spreadsheet from running it.
pub fn read_text(cell: &str) -> String {
    let cell = cell.trim();
    nfc(cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)).into_owned()
}

/// Items are split by `|`. Within an item, `\|` is a bar and `\\` a backslash.
pub fn read_list(cell: &str) -> Vec<String> {
    let text = read_text(cell);
    let (mut items, mut item) = (Vec::new(), String::new());
    let mut chars = text.chars().chain(['\0', '|']).peekable();
    while let Some(c) = chars.next() {
        match c {
            '\\' => item.push(chars.next_if(|next| matches!(next, '|' | '\\')).unwrap_or(c)),
            '|' => items.push(std::mem::take(&mut item).trim().to_owned()),
            '\0' => {}
            _ => item.push(c),
        }
    }
    items.retain(|item| !item.is_empty());
    items
}

/// Exactly `YYYY-MM-DD`.
pub fn parse_date(text: &str) -> Option<Date> {
    text.parse().ok().filter(|_| text.len() == 10 && text.as_bytes()[4] == b'-')
}

/// Reads the cells of one attribute.
pub struct CellReader<'a> {
    attribute: &'a Attribute,
    steps: HashMap<String, &'a String>,
}

impl<'a> CellReader<'a> {
    pub fn new(attribute: &'a Attribute) -> Self {
        let steps = attribute.scale.iter().flatten().map(|step| (caseless(step), step)).collect();
        Self { attribute, steps }
    }

    pub fn read(&self, cell: &str) -> Result<Cell, String> {
        let text = read_text(cell);
        if text.is_empty() {
            return Ok(Cell::Empty);
        }
        let wrong = |right: &str| format!("{} is not {right}.", quoted(&text));
        match self.attribute.value_type {
            AttributeType::Text => Ok(Cell::Text(text)),
            AttributeType::List => Ok(Some(read_list(cell))
                .filter(|items| !items.is_empty())
                .map_or(Cell::Empty, Cell::List)),
            AttributeType::Number => (text.parse().ok().filter(|number: &f64| number.is_finite()))
                .map(Cell::Number)
                .ok_or_else(|| {
                    wrong("a number. Write it like 1234.5, with no unit and no thousands separator")
                }),
            AttributeType::Date => parse_date(&text)
                .map(Cell::Date)
                .ok_or_else(|| wrong("a date. Write it as YYYY-MM-DD")),
            AttributeType::Scale => match self.steps.get(&caseless(&text)) {
                Some(&step) => Ok(Cell::Text(step.clone())),
                None => {
                    let steps = either(self.attribute.scale.iter().flatten().take(20));
                    Err(wrong(&format!(
                        "on the scale. Add it to `scale`, or use a step such as {steps}"
                    )))
                }
            },
        }
    }
}
