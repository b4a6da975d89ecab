//! Finds the table in a grid: its header, and the rows that are entries.

use std::collections::HashSet;

use super::columns::{Column, Table};
use super::header;
use crate::import::options::Options;
use crate::import::read::{Grid, GridRow, Raw};
use crate::import::report::{Report, list_some, rows};
use crate::pack::{Faults, MAX_CELLS, MAX_ENTRIES, Place};
use crate::text::{caseless, quoted};

const TOTALS: &str = "total,totals,grand total,sum,summe,gesamt,totaal,totale,totalt,summa,yhteensä,итого,合計,average,mean,median";

pub fn from_grid(mut grid: Grid, options: &Options, report: &mut Report) -> Result<Table, Faults> {
    grid.check_width()?;
    let position = header::find(&grid, options)?;
    header::join_second_row(&mut grid, position, report);
    let mut body = grid.rows.split_off(position + 1);
    let header = grid.rows.swap_remove(position);
    if !grid.rows.is_empty() {
        let titles = list_some(grid.rows.iter().map(GridRow::preview));
        report.say(format!(
            "  The header is row {}, under {titles}. If that is wrong, give --header-row.",
            header.number
        ));
    }
    leave_out_remarks(&header, &mut body, report);
    if body.is_empty() {
        return Err(grid.fault("there are no rows under the header."));
    }
    let width = body
        .iter()
        .chain([&header])
        .filter_map(|row| row.filled().last())
        .max()
        .map_or(0, |last| last + 1);
    if body.len() > MAX_ENTRIES || body.len() * width > MAX_CELLS {
        let size = format!("{} rows of {width} cells", body.len());
        return Err(grid.fault(format!(
            "{size} are over the limit of {MAX_ENTRIES} entries and {MAX_CELLS} cells."
        )));
    }
    if grid.is_delimited {
        check_row_lengths(&grid.file, &header, &body, report)?;
    }

    let mut headings = HashSet::new();
    let mut columns = Vec::new();
    for at in 0..width {
        let cells: Vec<Raw> = body
            .iter_mut()
            .map(|row| row.cells.get_mut(at).map(std::mem::take).unwrap_or_default())
            .collect();
        let given = header
            .cells
            .get(at)
            .map(|cell| cell.text().split_whitespace().collect::<Vec<_>>().join(" "))
            .unwrap_or_default();
        if given.is_empty() && cells.iter().all(Raw::is_empty) {
            continue;
        }
        let mut heading =
            if given.is_empty() { format!("Column {}", at + 1) } else { given.clone() };
        while !headings.insert(caseless(&heading)) {
            heading = format!("{heading} ({})", at + 1);
        }
        if heading != given {
            report.say(format!(
                "  Column {} has a blank or repeated heading, and is called {}.",
                at + 1,
                quoted(&heading)
            ));
        }
        columns.push(Column { heading, cells });
    }
    Ok(Table { file: grid.file, rows: body.iter().map(|row| row.number).collect(), columns })
}

/// Takes out repeated headers, rules, comments, and the totals and notes under a table.
fn leave_out_remarks(header: &GridRow, body: &mut Vec<GridRow>, report: &mut Report) {
    let first_cell = |row: &GridRow| {
        row.filled().next().map(|at| caseless(&row.cells[at].text())).unwrap_or_default()
    };
    let is_alone = |row: &GridRow| row.filled().count() == 1 && header.filled().count() > 1;
    let mut remarks = Vec::new();
    while let [.., above, last] = &body[..] {
        let text = first_cell(last);
        let is_total = TOTALS.split(',').any(|total| total == text.trim_end_matches(':'));
        let is_note =
            ["source", "note", "*", "©", "(", "generated", "exported", "updated", "last updated"]
                .iter()
                .any(|start| text.starts_with(start));
        let is_apart = above.number + 1 < last.number || is_alone(above);
        if !(is_total
            || is_alone(last)
                && (is_note || text.split(' ').count() > 5 || is_apart && text.contains(':')))
        {
            break;
        }
        remarks.extend(body.pop());
    }
    let is_rule = |row: &GridRow| {
        row.cells.iter().all(|cell| {
            cell.is_empty()
                || cell.text().len() > 2
                    && cell.text().trim_matches(['-', '=', ':', '+']).is_empty()
        })
    };
    let is_header = |row: &GridRow| {
        row.filled().eq(header.filled()) && row.filled().all(|at| row.cells[at] == header.cells[at])
    };
    let is_comment = |row: &GridRow| {
        first_cell(row).starts_with("# ") || is_alone(row) && first_cell(row).starts_with('#')
    };
    remarks.extend(body.extract_if(.., |row| is_header(row) || is_rule(row) || is_comment(row)));
    if !remarks.is_empty() {
        remarks.sort_by_key(|row| row.number);
        report.say(format!(
            "  Left out, as headers, totals or notes: {}.",
            list_some(remarks.iter().map(GridRow::preview))
        ));
    }
}

fn check_row_lengths(
    file: &str,
    header: &GridRow,
    body: &[GridRow],
    report: &mut Report,
) -> Result<(), Faults> {
    let (width, mut faults) = (header.cells.len(), Faults::default());
    for row in body.iter().filter(|row| row.filled().any(|at| at >= width)) {
        let message = format!(
            "this row has {} cells, and the header has {width}. Put a cell that holds the separator in quotes.",
            row.cells.len()
        );
        faults.add(file, Place::Row { row: row.number, column: None }, message);
    }
    let headed = header.filled().last().unwrap_or(0);
    let short: Vec<usize> =
        body.iter().filter(|row| row.cells.len() <= headed).map(|row| row.number).collect();
    if !short.is_empty() {
        report.say(format!(
            "  Shorter than the header, so read with their last cells empty: {}.",
            rows(&short)
        ));
    }
    faults.or(())
}
