//! The rows and cells that every reader makes of its file.

use std::collections::BTreeSet;
use std::ops::Range;

use super::cell::Raw;
use super::cells::Cells;
use crate::import::report::cite_row;
use crate::pack::{Faults, MAX_CELLS, MEBIBYTE, Place};

/// The limit on a file's size is not enough, since a million cells of a small workbook may refer to
/// one long text.
const MAX_TEXT_BYTES: usize = 256 * MEBIBYTE as usize;
pub const MAX_COLUMNS: usize = 2000;

#[derive(Clone, Default)]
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
        cite_row(self.number, &cells.join(", "))
    }
}

struct RowEnd {
    number: u32,
    /// Where its cells end, and the next row's begin.
    end: u32,
}

/// What a workbook has and does not show. Rows and columns count from 0.
#[derive(Default)]
pub struct Unseen {
    pub hidden_rows: BTreeSet<u32>,
    pub hidden_columns: Vec<Range<u32>>,
    /// The columns with a formula whose result was not saved.
    pub uncalculated_columns: BTreeSet<u32>,
}

impl Unseen {
    pub fn hides_column(&self, column: usize) -> bool {
        self.hidden_columns.iter().any(|hidden| hidden.contains(&(column as u32)))
    }
}

/// The rows of a file that are not blank.
#[derive(Default)]
pub struct Grid {
    pub file: String,
    /// The headings, if the file has them apart from its rows, as JSON has its keys.
    pub headings: Option<Vec<Raw>>,
    /// It came from CSV or the like, where a row longer than the header has a stray separator.
    pub is_delimited: bool,
    pub unseen: Unseen,
    cells: Cells,
    rows: Vec<RowEnd>,
    /// Cells and bytes of text that count against the limits, and are not in `cells`.
    reserved_cells: usize,
    reserved_bytes: usize,
}

impl Grid {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    pub fn fault(&self, message: impl Into<String>) -> Faults {
        Faults::one(&self.file, Place::File, message)
    }

    pub fn bad_workbook(&self, cause: impl std::fmt::Display) -> Faults {
        let advice = "Save it again as .xlsx or CSV, with no password.";
        self.fault(format!("this workbook cannot be read: {cause}. {advice}"))
    }

    pub fn too_wide(&self, number: usize) -> Faults {
        self.fault(format!("row {number} is over the limit of {MAX_COLUMNS} columns."))
    }

    pub fn too_large(&self) -> Faults {
        let limit = MAX_TEXT_BYTES as u64 / MEBIBYTE;
        self.fault(format!(
            "the table is over the limit of {MAX_CELLS} cells and {limit} MiB of text."
        ))
    }

    /// Counts cells and text against the limits, before memory is taken for them.
    pub fn reserve(&mut self, cells: usize, text_bytes: usize) -> Result<(), Faults> {
        self.reserved_cells = self.reserved_cells.saturating_add(cells);
        self.reserved_bytes = self.reserved_bytes.saturating_add(text_bytes);
        self.check_limits()
    }

    fn check_limits(&self) -> Result<(), Faults> {
        if self.reserved_cells.saturating_add(self.cells.len()) > MAX_CELLS
            || self.reserved_bytes.saturating_add(self.cells.text_bytes()) > MAX_TEXT_BYTES
        {
            return Err(self.too_large());
        }
        Ok(())
    }

    /// Adds a row, unless it is blank.
    pub fn push(
        &mut self,
        number: usize,
        cells: impl IntoIterator<Item = Raw>,
    ) -> Result<(), Faults> {
        let (start, bytes_before) = (self.cells.len(), self.cells.text_bytes());
        for cell in cells {
            self.cells.push(cell);
            self.check_limits()?;
        }
        if self.cells.text_bytes() == bytes_before {
            self.cells.truncate(start);
        } else {
            self.rows.push(RowEnd { number: number as u32, end: self.cells.len() as u32 });
        }
        Ok(())
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn number(&self, row: usize) -> usize {
        self.rows[row].number as usize
    }

    fn span(&self, row: usize) -> Range<usize> {
        let start = row.checked_sub(1).map_or(0, |above| self.rows[above].end);
        start as usize..self.rows[row].end as usize
    }

    /// The position of the row that has this `number` in the file, unless that is empty.
    pub fn position(&self, number: usize) -> Option<usize> {
        (0..self.row_count()).find(|&row| self.number(row) == number)
    }

    /// The position of the row that `--header-row` gives the `number` of.
    pub fn header_at(&self, number: usize) -> Result<usize, Faults> {
        self.position(number)
            .ok_or_else(|| self.fault(format!("--header-row is {number}, and that row is empty.")))
    }

    pub fn cell(&self, row: usize, column: usize) -> Raw {
        self.span(row).nth(column).map(|at| self.cells.get(at)).unwrap_or_default()
    }

    /// The columns in which `row` has something.
    pub fn filled(&self, row: usize) -> impl DoubleEndedIterator<Item = usize> {
        let span = self.span(row);
        (0..span.len()).filter(move |column| self.cells.is_filled(span.start + column))
    }

    /// Its cells up to `MAX_COLUMNS`.
    pub fn row(&self, row: usize) -> GridRow {
        let cells = self.span(row).take(MAX_COLUMNS).map(|at| self.cells.get(at));
        GridRow { number: self.number(row), cells: cells.collect() }
    }

    /// How many cells `row` has, with the empty ones at its end.
    pub fn length(&self, row: usize) -> usize {
        self.span(row).len()
    }

    /// How many columns `row` has, up to the last with something in it.
    pub fn width(&self, row: usize) -> usize {
        self.filled(row).next_back().map_or(0, |last| last + 1)
    }
}
