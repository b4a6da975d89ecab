//! The values in a catalog's columns of clues, and where its table has them.

use super::columns::column_of_clue;
use crate::pack::fault::{Faults, Place};
use crate::rules::kinds::catalog::Parts;
use crate::rules::{ClueValue, Entry};
use crate::text::quoted;

pub struct ClueCells<'a> {
    pub parts: &'a Parts,
    pub file: &'a str,
    /// The number of each entry's row.
    pub rows: &'a [usize],
}

impl<'a> ClueCells<'a> {
    /// A fault for each value for which `verdict` gives a message. `verdict` is given the entry, the
    /// position of the clue, and the value.
    pub fn judge(
        &self,
        mut verdict: impl FnMut(&'a Entry, usize, &'a ClueValue) -> Option<String>,
    ) -> Faults {
        let mut found = Faults::default();
        for (entry, &row) in self.parts.entries.iter().zip(self.rows) {
            for (at, (values, clue)) in entry.clues.iter().zip(&self.parts.clues).enumerate() {
                for message in values.iter().filter_map(|value| verdict(entry, at, value)) {
                    let column = Some(quoted(&column_of_clue(&clue.key)));
                    found.add(self.file, Place::Row { row, column }, message);
                }
            }
        }
        found
    }
}
