//! Rows that share a name, and how to tell them apart.

use std::collections::{HashMap, HashSet};

use crate::import::report::{list_some, shell_word};
use crate::import::table::Table;
use crate::pack::{Faults, MAX_NAME_CHARS};
use crate::text::{caseless, quoted};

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

/// Refuses names that repeat or are too long. They were made from `columns`.
pub fn check(table: &Table, columns: &[usize], names: &[String]) -> Result<(), Faults> {
    let mut faults = Faults::default();
    let place = |at: usize| table.place(at, columns[0]);
    for at in (0..names.len()).filter(|&at| names[at].chars().count() > MAX_NAME_CHARS) {
        faults.add(&table.file, place(at), format!("a name has at most {MAX_NAME_CHARS} characters. Shorten it, or give --name another column."));
    }
    let groups = namesakes(names);
    let way_out = if groups.is_empty() { String::new() } else { way_out(table, columns, &groups) };
    for group in groups {
        let numbers = list_some(group.iter().map(|&at| table.rows[at]));
        faults.add(
            &table.file,
            place(group[1]),
            format!("rows {numbers} have the same name, {}. {way_out}", quoted(&names[group[0]])),
        );
    }
    faults.or(())
}

/// Names a column that would tell all the namesakes apart, a wordy one if there is one.
fn way_out(table: &Table, columns: &[usize], groups: &[Vec<usize>]) -> String {
    let tells_apart = |other: &usize| {
        let cells = &table.columns[*other].cells;
        groups.iter().all(|group| {
            group.iter().map(|&at| caseless(&cells.text(at))).collect::<HashSet<_>>().len()
                == group.len()
        })
    };
    let is_wordy = |other: &usize| {
        groups[0]
            .iter()
            .any(|&at| table.columns[*other].cells.text(at).contains(char::is_alphabetic))
    };
    match (0..table.columns.len()).filter(tells_apart).min_by_key(|other| !is_wordy(other)) {
        Some(other) => {
            let flags: Vec<String> = columns
                .iter()
                .chain([&other])
                .map(|&at| format!("--name {}", shell_word(&table.columns[at].heading)))
                .collect();
            format!("Rename one, or tell them apart by another column: {}", flags.join(" "))
        }
        None => "Rename or remove one, or join more columns with --name.".to_owned(),
    }
}
