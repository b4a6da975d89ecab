//! The file that `--schedule` names.

use std::path::Path;

use super::dated::{RowDates, dates_in_file};
use crate::import::options::Options;
use crate::import::read::{self, FileContent, Grid, Wanted, clean};
use crate::import::report::Report;
use crate::pack::{Faults, MAX_SCHEDULE_LINES};
use crate::text::numbered_lines;

/// Secrets in the order that a file lists them, and their dates if it has any.
pub struct Lineup {
    /// Each with the number of its row. An empty text keeps its place, and that daily is drawn.
    pub secrets: Vec<(usize, String)>,
    pub dates: Option<RowDates>,
}

pub fn read(file: &Path, options: &Options, report: &mut Report) -> Result<Lineup, Faults> {
    let wanted = Wanted { is_words: true, flag: "--schedule", paths: &[] };
    let options = &Options { dates: options.dates, ..Options::default() };
    let content = read::content(file, wanted, options, report)?;
    let (secrets, dates) = match (dates_in_file(file, wanted, options)?, content) {
        (Some((dates, grid)), _) => (in_cells(&grid, 2)?, Some(dates)),
        (None, FileContent::Grid(grid)) => (in_cells(&grid, 1)?, None),
        (None, FileContent::Text(text)) => {
            let lines = numbered_lines(text.trim_end()).take(MAX_SCHEDULE_LINES + 1);
            (lines.map(|(_, line)| clean(&unquoted(line))).collect(), None)
        }
    };
    Ok(Lineup { secrets: (1..).zip(secrets).collect(), dates })
}

/// A spreadsheet saves a name that has a comma in quotes.
fn unquoted(line: &str) -> String {
    let inside = line.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.map_or_else(|| line.to_owned(), |name| name.replace("\"\"", "\""))
}

/// A secret for each row of the file, which is empty for a blank row. `columns` is 2 if the rows
/// have dates too; the secret is then the cell with fewer digits.
fn in_cells(grid: &Grid, columns: usize) -> Result<Vec<String>, Faults> {
    let mut secrets = Vec::new();
    for row in (0..grid.row_count()).take(MAX_SCHEDULE_LINES + 1) {
        let cells = Vec::from_iter(grid.filled(row).map(|at| grid.cell(row, at).into_text()));
        if cells.len() > columns {
            return Err(grid.fault(
                "a schedule has too many columns here. Keep only the secrets, and their dates.",
            ));
        }
        let has_secret = cells.len() == columns;
        let secret = cells.into_iter().min_by_key(|text| text.matches(char::is_numeric).count());
        secrets.resize(
            grid.number(row).min(2 * MAX_SCHEDULE_LINES).max(secrets.len() + 1) - 1,
            String::new(),
        );
        secrets.push(secret.filter(|_| has_secret).unwrap_or_default());
    }
    Ok(secrets)
}
