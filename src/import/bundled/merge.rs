//! Brings a newer table into a pack, which keeps its settings, its modes and its entries' ids.

use std::collections::{HashMap, HashSet};

use toml::{Table, Value};

use super::existing::{Existing, tables, text_at};
use crate::pack::{Sheet, column_of};
use crate::text::caseless;

/// The columns of the last import that `new` no longer has.
pub fn dropped(old: &Existing, new: &Sheet) -> HashSet<String> {
    old.last.headings.iter().filter(|heading| new.column(heading).is_none()).cloned().collect()
}

/// Where the console keeps a file that was given to one entry by hand.
const ADDED: &str = "added/";

/// The rows are those of `new`. They keep what was added by hand: other columns, files, and the
/// aliases for which `new` has nothing.
pub fn entries(old: &Existing, mut new: Sheet, dropped: &HashSet<String>) -> Sheet {
    let matches = matching_rows(&old.entries, &new);
    let file_clues = tables(&old.manifest, "clues").filter(|clue| text_at(clue, "type") != "text");
    let file_clues = Vec::from_iter(file_clues.map(|clue| heading_of("clues", clue)));
    let columns = old.entries.headings.iter().enumerate();
    for (from, heading) in columns.filter(|(_, it)| *it == "id" || !dropped.contains(*it)) {
        let keeps: fn(&str, &str) -> bool = match heading.as_str() {
            "id" => |_, _| true,
            _ if heading.starts_with("images.") || file_clues.contains(heading) => keeps_files,
            _ if heading == "aliases" || new.column(heading).is_none() => |_, new| new.is_empty(),
            _ => continue,
        };
        let to = new.column_or_new(heading);
        for (row, earlier) in new.rows.iter_mut().zip(&matches) {
            let cell = earlier.map(|earlier| &old.entries.rows[earlier][from]);
            if let Some(cell) = cell.filter(|cell| keeps(cell, &row[to])) {
                row[to].clone_from(cell);
            }
        }
    }
    new
}

/// A file that is found again by its entry's name replaces neither its successor nor its fellows.
fn keeps_files(old: &str, new: &str) -> bool {
    new.is_empty() || old.split('|').map(str::trim).any(|it| it == new || it.starts_with(ADDED))
}

/// For each row of `new`, the one of `old` that has its id, or else its name.
fn matching_rows(old: &Sheet, new: &Sheet) -> Vec<Option<usize>> {
    let (mut matches, mut taken) = (vec![None; new.rows.len()], HashSet::new());
    for heading in ["id", "name"] {
        let known: HashMap<String, usize> =
            old.texts(heading).iter().map(|it| caseless(it)).zip(0..).collect();
        for (found, text) in
            matches.iter_mut().zip(new.texts(heading)).filter(|(it, _)| it.is_none())
        {
            *found = known.get(&caseless(&text)).copied().filter(|&at| taken.insert(at));
        }
    }
    matches
}

fn heading_of(section: &str, declared: &Table) -> String {
    let key = text_at(declared, "key");
    if section == "clues" { format!("clues.{key}") } else { column_of(key) }
}

fn attribute_keys(manifest: &Table) -> Vec<Value> {
    tables(manifest, "attributes").map(|it| text_at(it, "key").into()).collect()
}

/// `old`, with the attributes and clues that `new` declares.
pub fn manifest(old: &Table, new: &Table, dropped: &HashSet<String>) -> Table {
    let mut merged = old.clone();
    for section in ["attributes", "clues"] {
        let staying = tables(old, section).filter(|it| !dropped.contains(&heading_of(section, it)));
        let mut declared = Vec::from_iter(staying.cloned());
        for newer in tables(new, section) {
            match declared.iter_mut().find(|it| it.get("key") == newer.get("key")) {
                Some(older) => follow_type(older, newer),
                None => declared.push(newer.clone()),
            }
        }
        merged.remove(section);
        merged.extend((!declared.is_empty()).then(|| (section.to_owned(), declared.into())));
    }
    merged.extend(new.get("media").map(|media| ("media".to_owned(), media.clone())));
    let (before, after) = (attribute_keys(old), attribute_keys(&merged));
    let presets = merged.get_mut("presets").and_then(Value::as_array_mut).into_iter().flatten();
    for hinted in
        presets.filter_map(|it| it.get_mut("rules")?.get_mut("attributes")?.as_array_mut())
    {
        // A mode that gave hints on everything goes on doing so.
        if !hinted.is_empty() && before.iter().all(|key| hinted.contains(key)) {
            hinted.extend(after.iter().filter(|key| !before.contains(key)).cloned());
        }
        hinted.retain(|key| after.contains(key));
    }
    merged
}

/// A scale's steps come as texts, and only the pack knows their order.
fn follow_type(older: &mut Table, newer: &Table) {
    let types = (text_at(older, "type"), text_at(newer, "type"));
    if types.0 != types.1 && types != ("scale", "text") {
        let label = older.remove("label").map(|label| ("label".to_owned(), label));
        *older = newer.clone();
        older.extend(label);
    }
    older.extend(
        ["several", "scale"]
            .iter()
            .filter_map(|&key| Some((key.to_owned(), newer.get(key)?.clone()))),
    );
}
