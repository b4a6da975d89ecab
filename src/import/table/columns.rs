//! A table: columns under headings, with a row for each entry.

use crate::import::read::Cells;
use crate::import::vocabulary::is_one_of;
use crate::pack::{Faults, Place};
use crate::text::{caseless, either, loose, near_names, quoted};

pub struct Column {
    /// Unique, whatever its case.
    pub heading: String,
    pub cells: Cells,
    /// Its workbook does not show it.
    pub is_hidden: bool,
    /// It has formulas whose results were not saved.
    pub is_uncalculated: bool,
}

impl Column {
    pub fn new(heading: String, cells: Cells) -> Self {
        Self { heading, cells, is_hidden: false, is_uncalculated: false }
    }

    pub fn is_headed(&self, words: &str) -> bool {
        is_one_of(&self.heading, words)
    }
}

pub struct Table {
    pub file: String,
    /// The file's number for each row.
    pub rows: Vec<usize>,
    pub columns: Vec<Column>,
}

impl Table {
    pub fn fault(&self, message: impl Into<String>) -> Faults {
        Faults::one(&self.file, Place::File, message)
    }

    /// The headings of the columns at these positions.
    pub fn headings(&self, columns: &[usize]) -> impl Iterator<Item = &str> {
        columns.iter().map(|&at| &*self.columns[at].heading)
    }

    /// Where the cell at these positions is in the file.
    pub fn place(&self, row: usize, column: usize) -> Place {
        Place::Row { row: self.rows[row], column: Some(quoted(&self.columns[column].heading)) }
    }

    /// The column that a flag names.
    pub fn find(&self, name: &str) -> Result<usize, Faults> {
        let headings: Vec<&str> = self.columns.iter().map(|column| &*column.heading).collect();
        find_heading(&headings, name).map_err(|message| self.fault(message))
    }

    /// Removes the rows at these ascending positions.
    pub fn remove_rows(&mut self, positions: &[usize]) {
        let count = self.rows.len();
        let kept = || (0..count).filter(|at| positions.binary_search(at).is_err());
        self.rows = kept().map(|at| self.rows[at]).collect();
        for column in &mut self.columns {
            column.cells = kept().map(|at| column.cells.get(at)).collect();
        }
    }
}

/// The position of `name`: as it is, or without case and punctuation, or as the number of a column
/// that has no heading of its own.
pub fn find_heading(headings: &[&str], name: &str) -> Result<usize, String> {
    let matching = |key: fn(&str) -> String, name: &str| {
        let wanted = key(name);
        let mut found = (0..headings.len()).filter(|&at| key(headings[at]) == wanted);
        found.next().filter(|_| found.next().is_none())
    };
    let numbered = || matching(caseless, &format!("Column {name}"));
    matching(caseless, name).or_else(|| matching(loose, name)).or_else(numbered).ok_or_else(|| {
        let advice = match &near_names(name, headings.iter().copied())[..] {
            [] => format!("Use {}.", either(headings.iter().map(|heading| quoted(heading)))),
            near => format!("Did you mean {}?", either(near.iter().map(|name| quoted(name)))),
        };
        format!("there is no column {}. {advice}", quoted(name))
    })
}
