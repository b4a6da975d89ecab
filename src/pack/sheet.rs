//! `entries.csv` as rows of plain cells, to compare it with another or to merge the two.

use super::csv_rows::{csv_rows, csv_text, separator};
use super::kinds::catalog::cell::{read_text, write_text};
use super::kinds::catalog::entries::MAX_CELLS;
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
    /// Never fails. It leaves out columns with no heading, and stops at twice a pack's limit on cells.
    pub fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        let mut rows = csv_rows(text, separator(text)).filter(|row| !row.is_blank());
        let Some(header) = rows.next() else { return Self::default() };
        let headed = header.cells.iter().map(|it| it.trim().to_owned()).enumerate();
        let (columns, headings): (Vec<_>, Vec<_>) = headed.filter(|(_, it)| !it.is_empty()).unzip();
        let rows = rows.take(MAX_CELLS / headings.len().max(1) * 2).map(|row| {
            columns
                .iter()
                .map(|&at| row.cells.get(at).unwrap_or_default().trim().to_owned())
                .collect()
        });
        Self { rows: rows.collect(), headings }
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

#[test]
fn short_rows_under_a_header_of_many_commas_take_little_room() {
    let sheet = Sheet::read(&format!("name{}legs\n{}", ",".repeat(100_000), "a\n".repeat(100_000)));
    assert_eq!((sheet.rows.len(), &sheet.rows[0][..]), (100_000, &["a".into(), String::new()][..]));
}
