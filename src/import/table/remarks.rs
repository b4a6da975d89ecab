//! The rows of a table that are no entries: repeated headers, rules, comments, totals and notes.

use crate::import::options::Options;
use crate::import::read::{Grid, GridRow, Raw};
use crate::import::report::{Report, list_some};
use crate::import::vocabulary::means_no_figure;
use crate::pack::Faults;
use crate::text::{caseless, quoted};

const TOTALS: &str = "total,totals,grand total,sum,summe,gesamt,totaal,totale,totalt,summa,yhteensä,итого,合計,average,mean,median";
const NOTES: [&str; 9] =
    ["source", "note", "*", "©", "(", "generated", "exported", "updated", "last updated"];

/// Takes such rows out of `body`, which holds positions of the grid's rows.
pub fn leave_out(
    grid: &Grid,
    header: &GridRow,
    body: &mut Vec<usize>,
    options: &Options,
    report: &mut Report,
) -> Result<(), Faults> {
    let kept = rows_to_keep(grid, body, options)?;
    let is_alone = |row: &GridRow| row.filled().count() == 1 && header.filled().count() > 1;
    let mut remarks = Vec::new();
    while let [.., above, last] = body[..]
        && !kept.contains(&last)
    {
        let (above, last) = (grid.row(above), grid.row(last));
        let text = first_cell(&last);
        let is_apart = above.number + 1 < last.number || is_alone(&above);
        let is_note = NOTES.iter().any(|start| text.starts_with(start))
            || text.split(' ').count() > 5
            || is_apart && text.contains(':');
        let is_named_total = TOTALS.split(',').any(|total| total == text.trim_end_matches(':'));
        if is_named_total && is_like(&last, &above) && !sums(&last, grid, &body[..body.len() - 1]) {
            let row = last.preview();
            report.say(format!(
                "  Kept as an entry, since it has values of its own and sums nothing: {row}."
            ));
            break;
        }
        if !(is_named_total || is_alone(&last) && is_note) {
            break;
        }
        remarks.extend(body.pop());
    }
    remarks.extend(body.extract_if(.., |at| {
        let row = grid.row(*at);
        let first = first_cell(&row);
        let is_comment = first.starts_with("# ") || is_alone(&row) && first.starts_with('#');
        (repeats(&row, header) || is_rule(&row) || is_comment) && !kept.contains(at)
    }));
    if !remarks.is_empty() {
        remarks.sort_unstable();
        report.say(format!(
            "  Left out, as headers, totals or notes: {}. To keep one, give --keep-row its name.",
            list_some(remarks.iter().map(|&at| grid.row(at).preview()))
        ));
    }
    Ok(())
}

/// The rows that have a cell which `--keep-row` names.
fn rows_to_keep(grid: &Grid, body: &[usize], options: &Options) -> Result<Vec<usize>, Faults> {
    let find = |name: &String| {
        let wanted = caseless(name);
        let has_it = |&&row: &&usize| {
            grid.filled(row).any(|at| caseless(&grid.cell(row, at).text()) == wanted)
        };
        let missing =
            || grid.fault(format!("--keep-row names {}, and no row has it.", quoted(name)));
        body.iter().rev().find(has_it).copied().ok_or_else(missing)
    };
    options.kept_rows.iter().map(find).collect()
}

fn first_cell(row: &GridRow) -> String {
    row.filled().next().map(|at| caseless(&row.cells[at].text())).unwrap_or_default()
}

fn repeats(row: &GridRow, header: &GridRow) -> bool {
    row.filled().eq(header.filled()) && row.filled().all(|at| row.cells[at] == header.cells[at])
}

fn is_rule(row: &GridRow) -> bool {
    let is_line = |text: &str| text.len() > 2 && text.trim_matches(['-', '=', ':', '+']).is_empty();
    row.filled().all(|at| is_line(&row.cells[at].text()))
}

/// Whether `row` has words besides its name, in at least half as many cells as `entry` has.
fn is_like(row: &GridRow, entry: &GridRow) -> bool {
    let is_wordy = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && !means_no_figure(text)
            && caseless(text).split(' ').next() != Some("all")
    };
    let words =
        |row: &GridRow| row.filled().skip(1).filter(|&at| is_wordy(&row.cells[at].text())).count();
    words(row) > 0 && 2 * words(row) >= words(entry)
}

/// Whether some cell of `row` is the sum of the cells over it.
fn sums(row: &GridRow, grid: &Grid, above: &[usize]) -> bool {
    let number = |cell: &Raw| {
        cell.text().replace(|c: char| !c.is_ascii_digit() && !".-".contains(c), "").parse().ok()
    };
    row.filled().any(|at| {
        number(&row.cells[at]).is_some_and(|total: f64| {
            let sum: f64 = above.iter().filter_map(|&other| number(&grid.cell(other, at))).sum();
            (sum - total).abs() < total.abs() / 1000.0
        })
    })
}
