//! Tells a table's header from the titles above it and the entries below.

use super::vocabulary::{NAME, SUBJECT, is_one_of, means_no_figure};
use crate::import::options::Options;
use crate::import::read::{Grid, GridRow, Raw};
use crate::import::report::Report;
use crate::pack::Faults;

const SAMPLE_ROWS: usize = 200;
/// How far under the first full row the real header may lie.
const LOOKAHEAD: usize = 3;

fn is_figure(cell: &Raw) -> bool {
    let text = cell.text();
    text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

fn has_figures(row: &GridRow) -> bool {
    row.cells.iter().any(is_figure)
}

fn cell(row: &GridRow, at: usize) -> Option<&Raw> {
    row.cells.get(at).filter(|cell| !cell.is_empty())
}

/// Whether `row` reads as headings: it has no figures, and words stand over the columns of figures.
fn heads_figures(row: &GridRow, below: &[&GridRow]) -> bool {
    let holds_figures = |&at: &usize| {
        let cells: Vec<&Raw> = below.iter().filter_map(|row| cell(row, at)).collect();
        cells.len() > 1
            && 10 * cells.iter().filter(|cell| is_figure(cell)).count() >= 9 * cells.len()
    };
    let is_word = |at: usize| {
        !means_no_figure(&row.cells[at].text())
            && !row.cells[at].text().contains(|c: char| c.is_ascii_digit())
    };
    let mut over_figures = row.filled().filter(holds_figures).peekable();
    !has_figures(row) && over_figures.peek().is_some() && over_figures.all(is_word)
}

/// The header's position. It is the first row that fills every column which most rows fill, unless
/// a row beside that one is plainly the header.
pub fn find(grid: &Grid, options: &Options) -> Result<usize, Faults> {
    if grid.rows.is_empty() {
        return Err(grid.fault("this file is empty."));
    }
    if let Some(number) = options.header_row {
        let position = grid.rows.iter().position(|row| row.number == number);
        return position.ok_or_else(|| {
            grid.fault(format!("--header-row is {number}, and that row is empty."))
        });
    }
    let is_remark =
        |row: &GridRow| row.filled().count() < 2 || row.cells[0].text().starts_with("# ");
    let wide: Vec<&GridRow> =
        grid.rows.iter().take(SAMPLE_ROWS).filter(|row| !is_remark(row)).collect();
    if grid.is_headed || wide.is_empty() {
        return Ok(0);
    }
    let first = likeliest(&wide);
    if looks_like_an_entry(wide[first], &wide[first + 1..]) {
        let message = format!(
            "{} looks like an entry, not a header. Add a row of headings, or give --header-row.",
            wide[first].preview()
        );
        return Err(grid.fault(message));
    }
    Ok(grid.rows.iter().position(|row| row.number == wide[first].number).unwrap_or(0))
}

fn likeliest(rows: &[&GridRow]) -> usize {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let used: Vec<usize> = (0..width)
        .filter(|&at| 2 * rows.iter().filter_map(|row| cell(row, at)).count() >= rows.len())
        .collect();
    let missing =
        |at: usize| used.iter().filter(|&&column| cell(rows[at], column).is_none()).count();
    let full = (0..rows.len()).min_by_key(|&at| missing(at)).unwrap_or(0);
    let touches_next = |at: usize| rows[at].number + 1 == rows[at + 1].number;
    let heads_names = |cell: &Raw| [NAME, SUBJECT].iter().any(|set| is_one_of(&cell.text(), set));
    let names_a_column = |at: usize| rows[at].cells.iter().any(heads_names);

    // A title, a date of export or a row of group headings may be as wide as the header under it.
    let is_real_header = |&at: &usize| {
        let is_set_apart = has_figures(rows[full]) && !touches_next(at - 1);
        let shows_it =
            is_set_apart || names_a_column(at) || heads_figures(rows[at], &rows[at + 1..]);
        missing(at) == 0
            && !has_figures(rows[at])
            && shows_it
            && (!names_a_column(full) || rows[at].cells.first() == rows[full].cells.first())
    };
    if let Some(later) = (full + 1..rows.len().min(full + 1 + LOOKAHEAD))
        .find(is_real_header)
        .filter(|&at| rows[at].cells != rows[full].cells)
    {
        return later;
    }
    if names_a_column(full) && !has_figures(rows[full]) {
        return full;
    }
    // A header may be in two rows, or leave a column unnamed, as pandas leaves its index.
    let is_wordy_above = |at: usize| touches_next(at) && !has_figures(rows[at]);
    match (full.checked_sub(2), full.checked_sub(1)) {
        (Some(top), Some(second))
            if is_wordy_above(top) && is_second_row(rows[second], &rows[full..]) =>
        {
            top
        }
        (_, Some(above)) if is_wordy_above(above) && missing(above) <= (used.len() / 3).max(1) => {
            let is_gappy_header =
                has_figures(rows[full]) || cell(rows[above], 0).is_none() || used.len() > 3;
            if is_gappy_header && !heads_figures(rows[full], &rows[full + 1..]) {
                above
            } else {
                full
            }
        }
        _ => full,
    }
}

/// A row of subheadings or units. It names no entry.
fn is_second_row(row: &GridRow, below: &[&GridRow]) -> bool {
    below
        .first()
        .and_then(|next| next.filled().next())
        .is_some_and(|first| cell(row, first).is_none())
        && heads_figures(row, below)
}

/// `Size` over `Height` becomes the one heading `Size Height`.
pub fn join_second_row(grid: &mut Grid, header: usize, report: &mut Report) {
    let below: Vec<&GridRow> = grid.rows.iter().skip(header + 2).take(SAMPLE_ROWS).collect();
    if grid.is_headed || !grid.rows.get(header + 1).is_some_and(|row| is_second_row(row, &below)) {
        return;
    }
    let second = grid.rows.remove(header + 1);
    report.say(format!("  The header goes on in {}.", second.preview()));
    let headings = &mut grid.rows[header].cells;
    headings.resize(headings.len().max(second.cells.len()), Raw::default());
    for at in second.filled() {
        headings[at] =
            Raw::from_text(&format!("{} {}", headings[at].text(), second.cells[at].text()));
    }
}

/// A row is an entry if it has a figure above another figure, or if half its cells recur in their
/// columns. Several years in a row do not count as figures, since years may be headings.
fn looks_like_an_entry(row: &GridRow, below: &[&GridRow]) -> bool {
    let is_year =
        |cell: &Raw| cell.text().parse().is_ok_and(|year: u16| (1000..3000).contains(&year));
    let has_years = row.cells.iter().filter(|cell| is_year(cell)).count() > 1;
    let is_value = |at: usize| {
        let (own, under) = (&row.cells[at], below.first().and_then(|next| cell(next, at)));
        is_figure(own)
            && !(is_year(own) && has_years)
            && under.is_some_and(|under| is_figure(under) && is_year(under) == is_year(own))
    };
    let comes_again = |&at: &usize| {
        below.iter().any(|other| {
            other.cells.first() != row.cells.first() && cell(other, at) == cell(row, at)
        })
    };
    row.filled().any(is_value)
        || 2 * row.filled().filter(comes_again).count() >= row.filled().count()
}
