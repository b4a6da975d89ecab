//! `entries.csv` as rows of plain cells, to compare it with another or to merge the two.

use super::csv_rows::{csv_rows, csv_text, separator};
use super::kinds::catalog::cell::{read_text, write_text};
use super::kinds::catalog::ids::assign_ids;
use crate::rules::Entry;
use crate::text::caseless;

#[derive(Clone, Default)]
pub struct Sheet {
    pub headings: Vec<String>,
    /// Each is as long as `headings`.
    pub rows: Vec<Vec<String>>,
}

impl Sheet {
    /// Never fails: a row is padded or cut to the length of the header.
    pub fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let rows = csv_rows(text, separator(text)).filter(|row| !row.is_blank());
        let mut rows =
            rows.map(|row| Vec::from_iter(row.cells.iter().map(|it| it.trim().to_owned())));
        let headings = rows.next().unwrap_or_default();
        let mut rows = Vec::from_iter(rows);
        rows.iter_mut().for_each(|row| row.resize(headings.len(), String::new()));
        Self { headings, rows }
    }

    pub fn into_text(self) -> Result<String, csv::Error> {
        csv_text([self.headings].into_iter().chain(self.rows))
    }

    pub fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|own| caseless(own) == caseless(heading))
    }

    /// The position of the column, which is added with empty cells if it is missing.
    pub fn column_or_new(&mut self, heading: &str) -> usize {
        self.column(heading).unwrap_or_else(|| {
            self.headings.push(heading.to_owned());
            self.rows.iter_mut().for_each(|row| row.push(String::new()));
            self.headings.len() - 1
        })
    }

    /// The column's text in each row. All are empty if there is no such column.
    pub fn texts(&self, heading: &str) -> Vec<String> {
        let at = self.column(heading);
        self.rows.iter().map(|row| at.map(|at| read_text(&row[at])).unwrap_or_default()).collect()
    }

    /// Writes out the ids that entries would get from their names, so that a new name changes none.
    pub fn with_ids(mut self) -> Self {
        let both = self.texts("id").into_iter().zip(self.texts("name"));
        let mut entries =
            Vec::from_iter(both.map(|(id, name)| Entry { id, name, ..Entry::default() }));
        assign_ids(&mut entries);
        let at = self.column_or_new("id");
        self.rows.iter_mut().zip(entries).for_each(|(row, entry)| row[at] = write_text(&entry.id));
        self
    }
}
