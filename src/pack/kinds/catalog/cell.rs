//! How values are written in the cells of `entries.csv`.

use std::collections::HashMap;

use crate::clock::parse_date;
use crate::rules::{Attribute, AttributeType, Cell};
use crate::text::{caseless, either, nfc, quoted};

const LATEST_START_SECONDS: f64 = 86_400.0;

/// Whether a spreadsheet would run `text`, or would once the apostrophes before it were gone.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A cell's text, less its padding and the apostrophe that keeps a spreadsheet from running it.
pub fn read_text(cell: &str) -> String {
    let cell = cell.trim();
    nfc(cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)).into_owned()
}

pub fn write_text(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

pub fn write_list(items: &[String]) -> String {
    let escaped: Vec<String> =
        items.iter().map(|item| item.replace('\\', "\\\\").replace('|', "\\|")).collect();
    write_text(&escaped.join("|"))
}

pub fn write_cell(cell: &Cell) -> String {
    match cell {
        Cell::Empty => String::new(),
        Cell::Text(text) => write_text(text),
        Cell::List(items) => write_list(items),
        Cell::Number(number) => number.to_string(),
        Cell::Date(date) => date.to_string(),
    }
}

/// Items are split by `|`. Within an item, `\|` is a bar and `\\` a backslash.
pub fn read_list(cell: &str) -> Vec<String> {
    let text = read_text(cell);
    let (mut items, mut item) = (Vec::new(), String::new());
    // The added bar ends the last item. The NUL keeps a final backslash from escaping that bar.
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

/// A number from `-most` to `most`. It is too small to have thousands, so a comma is its decimal mark.
pub fn read_degrees(cell: &str, most: f64) -> Result<f64, String> {
    let degrees =
        read_text(cell).replace(',', ".").parse().ok().filter(|it: &f64| it.abs() <= most);
    degrees.ok_or_else(|| {
        format!("{} is not a number of degrees from -{most} to {most}, such as -3.7.", quoted(cell))
    })
}

/// A time in a sound, as seconds or as minutes and seconds. With hours too it is refused, since a
/// spreadsheet turns 1:30 into 01:30:00 unasked.
pub fn read_millis(text: &str) -> Result<u32, String> {
    let dotted = text.trim_end_matches(['s', ' ']).replace(',', ".");
    let parts: Option<Vec<f64>> =
        dotted.split(':').map(|it| it.trim().parse().ok().filter(|it| *it >= 0.0)).collect();
    let seconds = match parts.as_deref() {
        Some(&[seconds]) => seconds,
        Some(&[minutes, seconds]) if seconds < 60.0 => 60.0 * minutes + seconds,
        _ => f64::NAN,
    };
    let wrong = || {
        format!(
            "{} is no start. Give seconds, such as 90.5, or minutes and seconds, such as 1:30.",
            quoted(text)
        )
    };
    (seconds <= LATEST_START_SECONDS).then(|| (seconds * 1000.0).round() as u32).ok_or_else(wrong)
}

fn may_group_thousands(number: &str) -> bool {
    let parts = number.trim_start_matches('-').split_once('.');
    parts.is_some_and(|(whole, fraction)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && fraction.len() == 3
    })
}

fn read_number(text: &str) -> Result<Cell, String> {
    let advice = "Write it like 1234.5, with no unit and no thousands separator";
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    number.map(Cell::Number).ok_or_else(|| format!("{} is not a number. {advice}.", quoted(text)))
}

/// Whether `text` is clearly a fraction with a comma, as a spreadsheet writes one in countries that
/// split cells by semicolons.
fn has_decimal_comma(text: &str) -> bool {
    let dotted = text.replace(',', ".");
    text.contains(',') && dotted.parse::<f64>().is_ok() && !may_group_thousands(&dotted)
}

/// Reads the cells of one attribute.
pub struct CellReader<'a> {
    attribute: &'a Attribute,
    steps: HashMap<String, &'a String>,
    /// A file that is split by semicolons was saved in a country where a dot may group thousands.
    has_semicolons: bool,
}

impl<'a> CellReader<'a> {
    pub fn new(attribute: &'a Attribute, separator: u8) -> Self {
        let steps = attribute.scale.iter().flatten().map(|step| (caseless(step), step)).collect();
        Self { attribute, steps, has_semicolons: separator == b';' }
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
            AttributeType::Number if self.has_semicolons && has_decimal_comma(&text) => {
                read_number(&text.replace(',', "."))
            }
            AttributeType::Number if self.has_semicolons && may_group_thousands(&text) => {
                Err(wrong(
                    "clear in a file split by semicolons. Drop the dot if it groups thousands, or add a last 0",
                ))
            }
            AttributeType::Number => read_number(&text),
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
