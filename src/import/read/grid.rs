//! The rows and cells that every reader makes of its file.

use std::borrow::Cow;

use jiff::civil::Date;

use crate::pack::{Faults, MAX_CELLS, MEBIBYTE, Place};
use crate::text::{caseless, nfc, quoted};

/// A small workbook can hold far more, since a million cells may refer to one long text.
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

impl GridRow {
    /// The positions of the cells that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&at| !self.cells[at].is_empty())
    }

    pub fn preview(&self) -> String {
        let cells: Vec<_> = self.filled().take(6).map(|at| self.cells[at].text()).collect();
        format!("row {} ({})", self.number, quoted(&cells.join(", ")))
    }
}

/// The rows of a file that are not blank.
#[derive(Default)]
pub struct Grid {
    pub file: String,
    pub rows: Vec<GridRow>,
    /// The first row is known to be the header, as JSON's keys are.
    pub is_headed: bool,
    /// It came from CSV or the like, where a row longer than the header has a stray separator.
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

    pub fn bad_workbook(&self, cause: impl std::fmt::Display) -> Faults {
        self.fault(format!(
        "this workbook cannot be read: {cause}. Save it again as .xlsx or CSV, with no password."
    ))
    }

    /// Counts cells and text against the limits, before memory is taken for them.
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

    pub fn set_in(&mut self, position: usize, column: usize, cell: Raw) -> Result<(), Faults> {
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
