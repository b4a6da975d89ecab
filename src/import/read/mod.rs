//! Any supported file to a grid of cells. The format is told from the content.

mod delimited;
mod encoding;
mod json;
mod ods;
mod workbook;

use std::borrow::Cow;
use std::path::Path;

use jiff::civil::Date;

use super::{Options, Report};
use crate::pack::{Faults, MAX_CELLS, MEBIBYTE, Place, read_within};
use crate::text::{caseless, nfc};

pub use delimited::read as read_delimited;

const MAX_FILE_BYTES: u64 = 64 * MEBIBYTE;
/// A workbook can name one long text from a million cells.
const MAX_TEXT_BYTES: usize = 256 * MEBIBYTE as usize;
const MAX_COLUMNS: usize = 2000;

/// A cell as its file has it. Only a workbook or JSON has other types than text.
#[derive(Clone, Debug, PartialEq)]
pub enum Raw {
    /// Without padding; empty where the cell is.
    Text(String),
    Number(f64),
    /// 25 for 25%.
    Percent(f64),
    Date(Date),
    List(Vec<String>),
}

impl Default for Raw {
    fn default() -> Self {
        Self::Text(String::new())
    }
}

impl Raw {
    pub fn from_text(text: &str) -> Self {
        let text = clean(text);
        // An East Asian keyboard types figures in full width.
        let is_wide_figure = !text.is_ascii()
            && text.contains(|c| ('０'..='９').contains(&c))
            && !text.contains(char::is_alphabetic);
        Self::Text(if is_wide_figure { caseless(&text) } else { text })
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Text(text) if text.is_empty())
    }

    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Percent(number) => format!("{number}%").into(),
            Self::Date(date) => date.to_string().into(),
            Self::List(items) => items.join(", ").into(),
        }
    }
}

/// Without the spaces around it, visible or not, and in NFC.
pub fn clean(text: &str) -> String {
    let text = text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' | '\0')
    });
    if text.is_ascii() { text.to_owned() } else { nfc(text).into_owned() }
}

pub struct GridRow {
    /// As a spreadsheet numbers it. In JSON, the first object is 1.
    pub number: usize,
    pub cells: Vec<Raw>,
}

/// The rows of a file that are not blank.
#[derive(Default)]
pub struct Grid {
    pub file: String,
    pub rows: Vec<GridRow>,
    /// The first row is known to be the header, as JSON's keys are.
    pub is_headed: bool,
    /// A row longer than the header has a separator out of place.
    pub is_delimited: bool,
    cell_count: usize,
    text_bytes: usize,
}

impl Grid {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    pub fn fault(&self, message: impl Into<String>) -> Faults {
        Faults::one(&self.file, Place::File, message)
    }

    /// Counts cells that are about to be held.
    pub fn reserve(&mut self, cells: usize, text_bytes: usize) -> Result<(), Faults> {
        self.cell_count = self.cell_count.saturating_add(cells);
        self.text_bytes = self.text_bytes.saturating_add(text_bytes);
        if self.cell_count > MAX_CELLS || self.text_bytes > MAX_TEXT_BYTES {
            let limit = MAX_TEXT_BYTES as u64 / MEBIBYTE;
            return Err(self.fault(format!(
                "the table is over the limit of {MAX_CELLS} cells and {limit} MiB of text."
            )));
        }
        Ok(())
    }

    /// Sets a cell of the last row, or of a new one. Rows come in order.
    pub fn set(&mut self, number: usize, column: usize, cell: Raw) -> Result<(), Faults> {
        if self.rows.last().is_none_or(|row| row.number != number) {
            self.rows.push(GridRow { number, cells: Vec::new() });
        }
        self.set_in(self.rows.len() - 1, column, cell)
    }

    fn set_in(&mut self, position: usize, column: usize, cell: Raw) -> Result<(), Faults> {
        let added = (column + 1).saturating_sub(self.rows[position].cells.len());
        self.reserve(added, if let Raw::Text(text) = &cell { text.len() } else { 0 })?;
        let cells = &mut self.rows[position].cells;
        cells.resize(cells.len() + added, Raw::default());
        cells[column] = cell;
        Ok(())
    }

    pub fn check_width(&self) -> Result<(), Faults> {
        match self
            .rows
            .iter()
            .find(|row| row.cells.iter().skip(MAX_COLUMNS).any(|cell| !cell.is_empty()))
        {
            Some(row) => Err(self
                .fault(format!("row {} is over the limit of {MAX_COLUMNS} columns.", row.number))),
            None => Ok(()),
        }
    }
}

pub enum Content {
    Grid(Grid),
    /// Text that is not JSON.
    Text(String),
}

pub fn content(path: &Path, options: &Options, report: &mut Report) -> Result<Content, Faults> {
    let grid = Grid::new(&path.display().to_string());
    let bytes = read_within(path, MAX_FILE_BYTES)
        .map_err(|error| grid.fault(format!("this file cannot be read: {error}.")))?;
    report.say(format!("Reading {}", grid.file));
    if workbook::is_workbook(&bytes) {
        return workbook::read(&bytes, grid, options, report).map(Content::Grid);
    }
    if options.sheet.is_some() {
        return Err(grid.fault("this is not a workbook, so --sheet does not apply."));
    }
    let text = encoding::decode(&bytes, options, report)
        .map_err(|(place, message)| Faults::one(&grid.file, place, message))?;
    let text = without_fence(text);
    let is_named_json = path.extension().is_some_and(|ending| {
        ["json", "jsonl", "ndjson"].iter().any(|json| ending.eq_ignore_ascii_case(json))
    });
    if is_named_json || json::looks_like_json(&text) {
        return json::read(&text, grid, report).map(Content::Grid);
    }
    Ok(Content::Text(text))
}

/// Text copied from a chat comes between lines of three backticks. Rows keep their numbers.
fn without_fence(text: String) -> String {
    let fenced = text.trim_end().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
    fenced.and_then(|text| Some(text[text.find(['\r', '\n'])?..].to_owned())).unwrap_or(text)
}

pub fn grid(path: &Path, options: &Options, report: &mut Report) -> Result<Grid, Faults> {
    match content(path, options, report)? {
        Content::Grid(grid) => Ok(grid),
        Content::Text(text) => {
            delimited::read(&text, Grid::new(&path.display().to_string()), options, report)
        }
    }
}
