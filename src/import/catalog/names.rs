//! The name of each row, by a plan, and which rows make each entry.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::content::Content;
use super::plan::{Plan, Role};
use crate::import::options::Options;
use crate::import::report::{Report, list_some, rows, shell_word};
use crate::import::table::Table;
use crate::import::vocabulary::GIVEN_NAME;
use crate::pack::{Faults, MAX_NAME_CHARS};
use crate::text::{caseless, quoted};

pub struct NamedRows {
    pub name: String,
    /// Positions in the table. There are several only where repeats are merged.
    pub rows: Vec<usize>,
}

/// Whether `whole` has all of `part`'s words, in their order.
fn holds(whole: &str, part: &str) -> bool {
    let spaced = |text: &str| format!(" {} ", caseless(text).replace(['-', '(', ')', ','], " "));
    spaced(whole).contains(&spaced(part))
}

/// A row's name, on one line. A part that another contains is dropped: `Drake` and `Mega Drake`
/// give `Mega Drake`.
fn join(table: &Table, columns: &[usize], row: usize) -> String {
    let part = |&at: &usize| {
        (table.columns[at].cells.text(row))
            .split(|c: char| c.is_whitespace() || c.is_control())
            .filter(|word| !word.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let parts: Vec<String> = columns.iter().map(part).filter(|part| !part.is_empty()).collect();
    // A given name may equal the family name, as in Li Li.
    if parts.len() == 1 || table.columns[columns[0]].is_headed(GIVEN_NAME) {
        return parts.join(" ");
    }
    let is_held = |at: usize| {
        let by = |other: usize| {
            holds(&parts[other], &parts[at]) && (other < at || !holds(&parts[at], &parts[other]))
        };
        (0..parts.len()).any(|other| other != at && by(other))
    };
    let kept = (0..parts.len()).filter(|&at| !is_held(at));
    Vec::from_iter(kept.map(|at| parts[at].as_str())).join(" ")
}

pub fn names_from(table: &Table, columns: &[usize]) -> Vec<String> {
    (0..table.rows.len()).map(|row| join(table, columns, row)).collect()
}

/// The positions of rows that share a name: one group for each name, in the order of the file.
pub fn namesakes(names: &[String]) -> Vec<Vec<usize>> {
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        by_name.entry(caseless(name)).or_default().push(at);
    }
    let mut groups: Vec<Vec<usize>> = by_name.into_values().filter(|rows| rows.len() > 1).collect();
    groups.sort();
    groups
}

/// How many different texts `column` has in `rows`.
pub fn variety(table: &Table, column: usize, rows: &[usize]) -> usize {
    let texts = rows.iter().map(|&row| caseless(&table.columns[column].cells.text(row)));
    texts.collect::<HashSet<_>>().len()
}

/// Removes the rows that have no name, and those that equal an earlier row in every cell. For each
/// row that the table had, it returns the new position of that row or of its original, or `None` if
/// it had no name.
pub fn remove_nameless_and_copies(
    table: &mut Table,
    plan: &Plan,
    report: &mut Report,
) -> Result<Vec<Option<usize>>, Faults> {
    let names = &names_from(table, &plan.columns(&Role::Name));
    let nameless: Vec<usize> = (0..names.len()).filter(|&at| names[at].is_empty()).collect();
    let are_equal = |one: usize, other: usize| {
        table.columns.iter().all(|column| column.cells.get(one) == column.cells.get(other))
    };
    let groups = namesakes(names);
    let pairs = groups.iter().flat_map(|group| group[1..].iter().map(|&at| (at, group[0])));
    let originals: IndexMap<usize, usize> =
        pairs.filter(|&(at, first)| are_equal(first, at)).collect();
    let copies: Vec<usize> = originals.keys().copied().collect();
    for (positions, why) in [
        (&nameless, "for having no name"),
        (&copies, "as duplicates of an earlier row in every cell"),
    ] {
        let numbers: Vec<usize> = positions.iter().map(|&at| table.rows[at]).collect();
        if !numbers.is_empty() {
            report.say(format!("  Left out, {why}: {}.", rows(&numbers)));
        }
    }
    let mut left_out = [nameless, copies].concat();
    left_out.sort_unstable();
    if !left_out.is_empty() {
        table.remove_rows(&left_out);
    }
    let standing_for = |row: usize| {
        let row = originals.get(&row).copied().unwrap_or(row);
        left_out.binary_search(&row).err().map(|removed_before| row - removed_before)
    };
    match table.rows.is_empty() {
        true => Err(table.fault("no row has a name. Give --name another column.")),
        false => Ok((0..names.len()).map(standing_for).collect()),
    }
}

/// The entries, whose names are unique whatever their case.
pub fn entries(
    table: &Table,
    plan: &Plan,
    options: &Options,
    report: &mut Report,
) -> Result<Vec<NamedRows>, Faults> {
    let (columns, qualifiers) = (plan.columns(&Role::Name), plan.columns(&Role::Qualifier));
    let mut names = names_from(table, &columns);
    for group in namesakes(&names) {
        if qualifiers.iter().any(|&column| variety(table, column, &group) > 1) {
            group
                .into_iter()
                .for_each(|row| qualify(&mut names[row], join(table, &qualifiers, row)));
        }
    }
    report_odd_names(table, &columns, &names, report);

    let (mut faults, groups) = (Faults::default(), namesakes(&names));
    let mut fault = |row: usize, message: String| {
        faults.add(&table.file, table.place(row, columns[0]), message)
    };
    for row in (0..names.len()).filter(|&row| names[row].chars().count() > MAX_NAME_CHARS) {
        fault(
            row,
            format!(
                "a name has at most {MAX_NAME_CHARS} characters. Shorten it, or give --name another column."
            ),
        );
    }
    if !plan.merges_repeats && !groups.is_empty() {
        let way_out = way_out(table, &[&columns[..], &qualifiers].concat(), &groups, options);
        for group in &groups {
            let (numbers, name) =
                (list_some(group.iter().map(|&at| table.rows[at])), quoted(&names[group[0]]));
            fault(group[1], format!("rows {numbers} have the same name, {name}. {way_out}"));
        }
    }
    let mut entries: Vec<NamedRows> = names
        .into_iter()
        .enumerate()
        .map(|(row, name)| NamedRows { name, rows: vec![row] })
        .collect();
    for group in groups {
        group.iter().for_each(|&row| entries[row].rows.clear());
        let first = group[0];
        entries[first].rows = group;
    }
    entries.retain(|entry| !entry.rows.is_empty());
    if options.schedule.is_some() {
        entries.sort_by_cached_key(|entry| caseless(&entry.name));
    }
    faults.or(entries)
}

/// The name of each of `rows`, which come from `remove_nameless_and_copies`.
pub fn of_rows(entries: &[NamedRows], rows: &[Option<usize>]) -> impl Iterator<Item = String> {
    let named = entries.iter().flat_map(|entry| entry.rows.iter().map(|&row| (row, &entry.name)));
    let names: HashMap<usize, &String> = named.collect();
    rows.iter().map(move |row| row.map(|row| names[&row].clone()).unwrap_or_default())
}

/// `Newton (Eastvale)`, but `Mega Drake` and not `Drake (Mega Drake)`.
fn qualify(name: &mut String, qualifier: String) {
    if holds(&qualifier, name) {
        *name = qualifier;
    } else if !qualifier.is_empty() {
        *name = format!("{name} ({qualifier})");
    }
}

/// Advice on rows that share a name. It suggests a column that tells them all apart, if there is
/// one, and prefers words to figures.
fn way_out(table: &Table, columns: &[usize], groups: &[Vec<usize>], options: &Options) -> String {
    let tells_apart = |&other: &usize| {
        groups.iter().all(|group| variety(table, other, group) == group.len())
            && Content::of(&table.columns[other], options) == Content::Values
    };
    let is_wordy = |&other: &usize| {
        groups[0]
            .iter()
            .any(|&row| table.columns[other].cells.text(row).contains(char::is_alphabetic))
    };
    let merge = "To make them one entry, give --merge-repeats.";
    match (0..table.columns.len()).filter(tells_apart).min_by_key(|other| !is_wordy(other)) {
        Some(other) => {
            let flag = |&at: &usize| format!("--name {}", shell_word(&table.columns[at].heading));
            let flags = Vec::from_iter(columns.iter().chain([&other]).map(flag)).join(" ");
            format!("{merge} Or rename one, or tell them apart by another column: {flags}")
        }
        None => format!("{merge} Or rename or remove one."),
    }
}

fn report_odd_names(table: &Table, columns: &[usize], names: &[String], report: &mut Report) {
    let is_broken = |at: &usize| {
        columns
            .iter()
            .any(|&column| table.columns[column].cells.text(*at).contains(char::is_control))
    };
    let broken: Vec<usize> = (0..names.len()).filter(is_broken).map(|at| table.rows[at]).collect();
    if !broken.is_empty() {
        report.say(format!(
            "  A name is one line, so line breaks, tabs and control codes became spaces in {}.",
            rows(&broken)
        ));
    }
    let marked: Vec<String> = names
        .iter()
        .filter(|name| name.ends_with([']', '†', '‡', '*']))
        .map(|name| quoted(name))
        .collect();
    if !marked.is_empty() {
        report.say(format!(
            "  Kept as they are, though they may end in a footnote's mark: {}.",
            list_some(marked)
        ));
    }
}
