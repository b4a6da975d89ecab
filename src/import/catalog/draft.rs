//! Puts the pack together, and reports the reason for each choice.

use std::collections::{BTreeMap, HashSet};

use super::candidate::{Candidate, natural_specs, parse_spec};
use super::names::{Naming, name_rows};
use super::pick::{distinct_values, pick};
use super::roles::Roles;
use crate::import::infer;
use crate::import::options::Options;
use crate::import::report::{Report, list_some, shell_word};
use crate::import::table::Table;
use crate::pack::{Draft, Faults};
use crate::rules::{Cell, MAX_HINTED_ATTRIBUTES};
use crate::text::{counted, quoted};

struct LeftOut {
    candidate: Candidate,
    reason: &'static str,
}

pub fn draft(
    mut table: Table,
    title: &str,
    options: &Options,
    report: &mut Report,
) -> Result<Draft, Faults> {
    let naming = name_rows(&mut table, options, report)?;
    let typed = infer::columns(&table, options)?;
    let mut faults = Faults::default();
    let mut raise = |column: usize, typed: &infer::Typed| {
        if let Some(doubt) = &typed.doubt {
            faults.add(&table.file, table.place(doubt.at, column), &doubt.message);
        }
    };
    // A column that fails its `--type` has no cells. Say so now, or it is left out as empty.
    let is_unread = |typed: &infer::Typed| typed.cells.iter().all(|cell| *cell == Cell::Empty);
    for (column, typed) in typed.iter().enumerate().filter(|(_, typed)| is_unread(typed)) {
        raise(column, typed);
    }
    let asked = options
        .attributes
        .iter()
        .map(|spec| parse_spec(&table, spec))
        .collect::<Result<Vec<_>, _>>()?;
    if asked.len() > MAX_HINTED_ATTRIBUTES {
        return Err(table.fault(format!(
            "a game gives hints on at most {MAX_HINTED_ATTRIBUTES} attributes, not {}.",
            asked.len()
        )));
    }
    let asked_columns: Vec<usize> = asked.iter().flat_map(|spec| spec.columns.clone()).collect();
    let roles = Roles::find(&table, &naming, &asked_columns, options)?;

    let is_free = |at: &usize| {
        !naming.columns.contains(at)
            && !asked_columns.contains(at)
            && roles.given().all(|(_, column)| column != *at)
    };
    let free = natural_specs(&table, &typed, (0..table.columns.len()).filter(is_free));
    let candidates = |specs: Vec<_>| {
        specs.into_iter().map(|spec| Candidate::new(spec, &table, &typed)).collect::<Vec<_>>()
    };
    let (mut chosen, free) = (candidates(asked), candidates(free));
    let verdicts = if chosen.is_empty() {
        pick(&free)
    } else {
        vec![Some("no --attribute names it"); free.len()]
    };
    let mut left_out = Vec::new();
    for (candidate, verdict) in free.into_iter().zip(verdicts) {
        match verdict {
            None => chosen.push(candidate),
            Some(reason) => left_out.push(LeftOut { candidate, reason }),
        }
    }
    chosen
        .iter()
        .filter(|candidate| !is_unread(&candidate.typed))
        .for_each(|candidate| raise(candidate.columns[0], &candidate.typed));
    let mut entries = roles.entries(&table, naming.names.clone(), &mut faults);
    faults.or(())?;
    if chosen.is_empty() {
        return Err(table.fault("there is no column to give hints on, besides the names. For a list of words, give --words."));
    }

    let is_bare =
        |&at: &usize| chosen.iter().all(|candidate| candidate.typed.cells[at] == Cell::Empty);
    let bare: Vec<String> = (0..entries.len())
        .filter(is_bare)
        .map(|at| format!("row {} ({})", table.rows[at], quoted(&entries[at].name)))
        .collect();
    if !bare.is_empty() {
        report.say(format!(
            "  Kept as entries, though they have no values and may be headings or notes: {}.",
            list_some(bare)
        ));
    }
    explain_entries(&table, &naming, &roles, report);
    explain_attributes(&table, &chosen, &left_out, options.attributes.is_empty(), report);
    let mut keys = HashSet::new();
    let attributes: Vec<_> =
        chosen.iter().map(|candidate| candidate.attribute(candidate.key(&mut keys))).collect();
    for candidate in chosen {
        entries
            .iter_mut()
            .zip(candidate.typed.cells)
            .for_each(|(entry, cell)| entry.cells.push(cell));
    }
    Draft::catalog(title, &options.language, &attributes, &entries)
        .map_err(|error| table.fault(error.to_string()))
}

fn explain_entries(table: &Table, naming: &Naming, roles: &Roles, report: &mut Report) {
    let heading = |at: usize| quoted(&table.columns[at].heading);
    let columns: Vec<String> = naming.columns.iter().map(|&at| heading(at)).collect();
    let count = naming.names.len();
    report.section(&format!("{count} {}", if count == 1 { "entry" } else { "entries" }));
    let (columns, example) = (columns.join(" and "), quoted(&naming.names[0]));
    let name = ("name".to_owned(), format!("{columns}, {}; such as {example}", naming.reason));
    let others = roles.given().map(|(role, at)| (role.to_owned(), heading(at)));
    report.pairs(&[name].into_iter().chain(others).collect::<Vec<_>>());
}

fn explain_attributes(
    table: &Table,
    chosen: &[Candidate],
    left_out: &[LeftOut],
    was_picked: bool,
    report: &mut Report,
) {
    let why =
        if was_picked { "picked for splitting the entries well" } else { "as --attribute says" };
    report.section(&format!("{}, {why}", counted(chosen.len(), "attribute")));
    let lines = chosen.iter().flat_map(|candidate| {
        let notes = candidate.typed.notes.iter().map(|note| (String::new(), note.clone()));
        [(candidate.label.clone(), summary(table, candidate))].into_iter().chain(notes)
    });
    report.pairs(&lines.collect::<Vec<_>>());

    if !left_out.is_empty() {
        report.section("Left out of the pack");
        let mut by_reason: BTreeMap<&str, Vec<String>> = BTreeMap::new();
        for LeftOut { candidate, reason } in left_out {
            by_reason.entry(reason).or_default().push(quoted(&candidate.label));
        }
        for (reason, labels) in by_reason {
            report.say(format!("  {}: {reason}", labels.join(", ")));
        }
        // One mistyped cell makes a column of numbers text, which may be why it was left out.
        for LeftOut { candidate, .. } in left_out.iter().filter(|_| was_picked) {
            if let Some(note) = &candidate.typed.near_miss {
                report.say(format!("  {}: {note}", quoted(&candidate.label)));
            }
        }
    }
    if was_picked && !left_out.is_empty() {
        let flags: Vec<String> = chosen
            .iter()
            .map(|candidate| format!("--attribute {}", candidate.spec(table)))
            .collect();
        report.section("To pick otherwise, import again with these flags changed");
        report.say(format!("  {}", flags.join(" ")));
    }
}

fn summary(table: &Table, candidate: &Candidate) -> String {
    let (typed, cells) = (&candidate.typed, &candidate.typed.cells);
    let numbers = || {
        cells
            .iter()
            .filter_map(|cell| if let Cell::Number(number) = cell { Some(*number) } else { None })
    };
    let dates = || {
        cells.iter().filter_map(|cell| if let Cell::Date(date) = cell { Some(*date) } else { None })
    };
    let mut parts = vec![typed.value_type.to_string()];
    parts.extend(typed.unit.as_ref().map(|unit| format!("in {}", quoted(unit))));
    let extremes = numbers().reduce(f64::min).zip(numbers().reduce(f64::max));
    parts.extend(extremes.map(|(least, most)| format!("{least} to {most}")));
    let period = dates().min().zip(dates().max());
    parts.extend(period.map(|(first, last)| format!("{first} to {last}")));
    parts.push(counted(distinct_values(cells), "value"));
    let empty = cells.iter().filter(|cell| **cell == Cell::Empty).count();
    parts.extend((empty > 0).then(|| format!("{empty} empty")));
    if candidate.columns.len() > 1 {
        let headings = candidate.columns.iter().map(|&at| shell_word(&table.columns[at].heading));
        parts.push(format!("from {}", list_some(headings)));
    }
    parts.join(", ")
}
