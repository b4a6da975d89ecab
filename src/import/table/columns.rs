//! A table: columns under headings, with a row for each entry.

use super::vocabulary::is_one_of;
use crate::import::read::Raw;
use crate::pack::{Faults, Place};
use crate::text::{caseless, either, loose, near_names, quoted};

pub struct Column {
    /// Unique, whatever its case.
    pub heading: String,
    pub cells: Vec<Raw>,
}

impl Column {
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

    /// Where the cell at these positions is in the file.
    pub fn place(&self, row: usize, column: usize) -> Place {
        Place::Row { row: self.rows[row], column: Some(quoted(&self.columns[column].heading)) }
    }

    /// The column that a flag names: by its heading, or else without case and punctuation.
    pub fn find(&self, name: &str) -> Result<usize, Faults> {
        let headings = || self.columns.iter().map(|column| column.heading.as_str());
        let matching = |key: fn(&str) -> String| {
            let wanted = key(name);
            let found: Vec<usize> = (0..)
                .zip(headings())
                .filter(|(_, heading)| key(heading) == wanted)
                .map(|(at, _)| at)
                .collect();
            if let [only] = found[..] { Some(only) } else { None }
        };
        matching(caseless).or_else(|| matching(loose)).ok_or_else(|| {
            let advice = match &near_names(name, headings())[..] {
                [] => format!("Use {}.", either(headings().map(quoted))),
                near => format!("Did you mean {}?", either(near.iter().map(|name| quoted(name)))),
            };
            self.fault(format!("there is no column {}. {advice}", quoted(name)))
        })
    }

    /// Removes the rows at these ascending positions.
    pub fn remove_rows(&mut self, positions: &[usize]) {
        fn remove<T>(items: &mut Vec<T>, positions: &[usize]) {
            let mut at = 0..;
            items.retain(|_| at.next().is_some_and(|at| positions.binary_search(&at).is_err()));
        }
        remove(&mut self.rows, positions);
        self.columns.iter_mut().for_each(|column| remove(&mut column.cells, positions));
    }
}
