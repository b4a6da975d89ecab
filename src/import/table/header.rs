//! Tells a table's header from the titles above it and the entries below.

use crate::import::options::Options;
use crate::import::read::{Grid, GridRow, Raw};
use crate::import::report::{Report, list_some};
use crate::import::vocabulary::{heads_names, means_no_figure};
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

fn names_a_column(row: &GridRow) -> bool {
    row.cells.iter().any(|cell| heads_names(&cell.text()))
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

pub struct Header {
    pub row: GridRow,
    /// A position in the grid's rows.
    pub first_entry: usize,
}

/// The heading of a column that has none.
pub fn made_up(column: usize) -> String {
    format!("Column {}", column + 1)
}

/// The header is the first row that fills every column which most rows fill, unless a row near that
/// one is plainly the header. If the chosen row looks like an entry, the table has no header.
pub fn find(grid: &Grid, options: &Options, report: &mut Report) -> Result<Header, Faults> {
    if grid.row_count() == 0 {
        return Err(grid.fault("this file is empty."));
    }
    if let Some(headings) = grid.headings.clone().filter(|_| options.header_row.unwrap_or(0) == 0) {
        return Ok(Header { row: GridRow { number: 0, cells: headings }, first_entry: 0 });
    }
    let top = rows_from(grid, 0);
    let is_remark =
        |row: &GridRow| row.filled().count() < 2 || row.cells[0].text().starts_with("# ");
    let wide: Vec<&GridRow> = top.iter().filter(|row| !is_remark(row)).collect();
    let at = match options.header_row {
        Some(0) => return Ok(without_header(grid, 0, &wide)),
        Some(number) => grid.header_at(number)?,
        None if wide.is_empty() => 0,
        None => {
            let likeliest = likeliest(&wide);
            if looks_like_an_entry(wide[likeliest], &wide[likeliest + 1..]) {
                let first = grid.position(wide[0].number).unwrap_or(0);
                report.say(format!(
                    "  There is no header, since {} looks like an entry. The columns are 1, 2 and so on. If it is the header, give --header-row {}.",
                    wide[likeliest].preview(),
                    wide[likeliest].number
                ));
                report_titles(grid, first, "first entry", report);
                return Ok(without_header(grid, first, &wide));
            }
            let header = wide[likeliest];
            if !names_a_column(header) && !heads_figures(header, &wide[likeliest + 1..]) {
                report.say(format!(
                    "  The header is {}. If that is an entry, give --header-row 0.",
                    header.preview()
                ));
            }
            grid.position(header.number).unwrap_or(0)
        }
    };
    report_titles(grid, at, "header", report);
    Ok(with_second_row(grid, at, report))
}

fn rows_from(grid: &Grid, first: usize) -> Vec<GridRow> {
    (first..grid.row_count()).take(SAMPLE_ROWS).map(|row| grid.row(row)).collect()
}

fn report_titles(grid: &Grid, first: usize, what: &str, report: &mut Report) {
    if first > 0 {
        let titles = list_some((0..first).map(|row| grid.row(row).preview()));
        report.say(format!(
            "  The {what} is row {}, under {titles}. If that is wrong, give --header-row.",
            grid.number(first)
        ));
    }
}

/// A header of made-up headings. In a CSV it is as long as the median row of `sample`, so that a
/// row with a stray separator is still found too long.
fn without_header(grid: &Grid, first_entry: usize, sample: &[&GridRow]) -> Header {
    let mut lengths: Vec<usize> = sample.iter().map(|row| row.cells.len()).collect();
    lengths.sort_unstable();
    let width = match grid.is_delimited {
        true => lengths.get(lengths.len() / 2).copied().unwrap_or(1),
        false => (first_entry..grid.row_count()).map(|row| grid.width(row)).max().unwrap_or(0),
    };
    let cells = (0..width).map(|column| Raw::Text(made_up(column))).collect();
    Header { row: GridRow { number: 0, cells }, first_entry }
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
    let names_a_column = |at: usize| names_a_column(rows[at]);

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
fn with_second_row(grid: &Grid, at: usize, report: &mut Report) -> Header {
    let (mut row, under) = (grid.row(at), rows_from(grid, at + 1));
    let under: Vec<&GridRow> = under.iter().collect();
    let Some((second, _)) = under.split_first().filter(|(next, rest)| is_second_row(next, rest))
    else {
        return Header { row, first_entry: at + 1 };
    };
    report.say(format!("  The header goes on in {}.", second.preview()));
    row.cells.resize(row.cells.len().max(second.cells.len()), Raw::default());
    for at in second.filled() {
        let joined = format!("{} {}", row.cells[at].text(), second.cells[at].text());
        row.cells[at] = Raw::from_text(&joined);
    }
    Header { row, first_entry: at + 2 }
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
