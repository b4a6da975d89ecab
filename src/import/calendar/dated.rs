//! Finds the column in which a list says on which date each of its rows is played.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use jiff::civil::Date;

use crate::calendar::number_of;
use crate::import::infer::Inference;
use crate::import::options::Options;
use crate::import::read::{self, FileContent, Grid, Raw, Wanted};
use crate::import::report::Report;
use crate::import::table::{Column, Table};
use crate::pack::{Faults, MAX_SCHEDULE_LINES};
use crate::rules::Cell;

/// Each row's date, by the row's number in its file.
pub type RowDates = BTreeMap<usize, Date>;

/// The dates in `cells`, if they look like the dates of dailies: they all differ, and leave few
/// gaps. Birthdays and dates of release do not look so.
pub fn dates_in_column(
    file: &str,
    cells: impl Iterator<Item = (usize, Raw)>,
    options: &Options,
) -> Result<Option<RowDates>, Faults> {
    let figures = cells.filter(|(_, cell)| cell.text().contains(char::is_numeric));
    let (rows, cells): (Vec<usize>, Vec<Raw>) = figures.take(MAX_SCHEDULE_LINES + 1).unzip();
    let columns = vec![Column::new("date".to_owned(), cells.into_iter().collect())];
    let table = Table { file: file.to_owned(), rows, columns };
    // `--type` names columns that this table of one column lacks.
    let options = &Options { types: Vec::new(), ..options.clone() };
    let typed = Inference::new(&table, options)?.column(0);
    let dated = |(&row, cell): (&usize, &Cell)| {
        if let &Cell::Date(date) = cell { Some((row, date)) } else { None }
    };
    let dates: RowDates = table.rows.iter().zip(&typed.cells).filter_map(dated).collect();
    let (first, last) = (dates.values().min(), dates.values().max());
    let days =
        first.zip(last).and_then(|(&first, &last)| number_of(last, first)).unwrap_or(0) as usize;
    let are_dailies = (2..=2 * dates.len()).contains(&days)
        && HashSet::<&Date>::from_iter(dates.values()).len() == dates.len();
    match typed.doubt {
        Some(doubt) if are_dailies => {
            Err(Faults::one(file, table.place(doubt.at, 0), doubt.message))
        }
        _ => Ok(are_dailies.then_some(dates)),
    }
}

/// The dates of the dailies in `file`, with all its cells. `None` if no column has such dates.
pub fn dates_in_file(
    file: &Path,
    wanted: Wanted,
    options: &Options,
) -> Result<Option<(RowDates, Grid)>, Faults> {
    let unheard = &mut Report::default();
    let grid = match read::content(file, wanted, options, unheard)? {
        FileContent::Grid(grid) => Ok(*grid),
        FileContent::Text(text) => {
            read::read_delimited(&text, Grid::new(&file.display().to_string()), options, unheard)
        }
    };
    // A plain list need be no table.
    let Ok(grid) = grid else { return Ok(None) };
    let last_row = grid.row_count().checked_sub(1);
    for column in Vec::from_iter(last_row.into_iter().flat_map(|row| grid.filled(row))) {
        let cells = (0..grid.row_count()).map(|row| (grid.number(row), grid.cell(row, column)));
        if let Some(dates) = dates_in_column(&grid.file, cells, options)? {
            return Ok(Some((dates, grid)));
        }
    }
    Ok(None)
}
