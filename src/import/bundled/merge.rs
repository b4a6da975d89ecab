//! Brings a newer table into a pack, which keeps its settings, its modes and its entries' ids.
//! Three sheets are compared: the new table, the table as it was at the last import, and the pack's
//! entries. Where the pack differs from the last import, it was edited by hand.

use std::collections::{HashMap, HashSet};

use toml::{Table, Value};

use super::existing::{Existing, tables, text_at};
use crate::pack::{Sheet, column_of, column_of_clue, read_list, write_text};
use crate::text::caseless;

/// Where the console keeps a file that was given to one entry by hand.
pub const ADDED: &str = "added/";

/// The columns of the last import that `new` no longer has.
pub fn dropped(old: &Existing, new: &Sheet) -> HashSet<String> {
    old.imported.headings.iter().filter(|it| new.column(it).is_none()).cloned().collect()
}

/// Gives each row the id of the earlier entry that had the same id, or else the same name.
pub fn with_known_ids(old: &Existing, mut new: Sheet) -> Sheet {
    let (mut ids, mut taken) = (vec![None; new.rows.len()], HashSet::new());
    let [in_pack, in_last] =
        [&old.entries, &old.imported].map(|it| HashSet::<String>::from_iter(it.texts("id")));
    for heading in ["id", "name"] {
        let pairs = |sheet: &Sheet| sheet.texts(heading).into_iter().zip(sheet.texts("id"));
        // Later pairs replace earlier ones in the map. So a name from the last import still leads
        // to its entry after the entry was renamed by hand.
        let (alive, gone): (Vec<_>, Vec<_>) =
            pairs(&old.imported).partition(|(_, id)| in_pack.contains(id));
        let earlier = gone.into_iter().chain(pairs(&old.entries)).chain(alive);
        let known: HashMap<_, _> = earlier.map(|(text, id)| (caseless(&text), id)).collect();
        for (id, text) in ids.iter_mut().zip(new.texts(heading)).filter(|(id, _)| id.is_none()) {
            *id = known.get(&caseless(&text)).filter(|&id| taken.insert(id.clone())).cloned();
        }
    }
    let at = new.column_or_new("id");
    for (row, id) in new.rows.iter_mut().zip(&ids) {
        if let Some(id) = id {
            row[at] = write_text(id);
        }
    }
    // "C++" would get the id "c", and so be taken for a "C" that was added or removed by hand.
    let (mut new, has_last) = (new.with_ids(), !old.imported.rows.is_empty());
    let (given, mut used) = (new.texts("id"), &in_pack | &in_last);
    used.extend(given.clone());
    for ((row, id), known) in new.rows.iter_mut().zip(&given).zip(ids) {
        if has_last && known.is_none() && in_pack.contains(id) != in_last.contains(id) {
            let free = (2..).map(|it| format!("{id}-{it}")).find(|it| used.insert(it.clone()));
            row[at] = write_text(&free.unwrap_or_default());
        }
    }
    new
}

/// A sheet whose cells are found by an id and a heading.
struct ById<'a> {
    sheet: &'a Sheet,
    rows: HashMap<String, &'a [String]>,
}

impl<'a> ById<'a> {
    fn new(sheet: &'a Sheet) -> Self {
        let rows = sheet.rows.iter().map(Vec::as_slice);
        Self { sheet, rows: sheet.texts("id").into_iter().zip(rows).collect() }
    }

    fn has(&self, id: &str) -> bool {
        self.rows.contains_key(id)
    }

    /// A function from an id to its cell under `heading`.
    fn column(&self, heading: &str) -> impl Fn(&str) -> Option<&'a String> + use<'a, '_> {
        let at = self.sheet.column(heading);
        move |id| self.rows.get(id)?.get(at?)
    }
}

/// The pack takes what has changed in the table since the last import. So a cell that was mended by
/// hand stays mended, entries that were added or removed by hand stay so, and so do added columns.
pub fn entries(old: &Existing, table: &Sheet, dropped: &HashSet<String>) -> Sheet {
    let [in_table, in_last, in_pack] = [table, &old.imported, &old.entries].map(ById::new);
    let mut ids = table.texts("id");
    ids.retain(|id| in_pack.has(id) || !in_last.has(id));
    // With no last import, nothing tells an entry that was added by hand from one that the table lost.
    let is_added =
        |id: &String| !old.imported.rows.is_empty() && !in_last.has(id) && !in_table.has(id);
    ids.extend(old.entries.texts("id").into_iter().filter(is_added));

    let only_in_pack = old
        .entries
        .headings
        .iter()
        .filter(|it| !dropped.contains(*it) && table.column(it).is_none());
    let headings = Vec::from_iter(table.headings.iter().chain(only_in_pack).cloned());
    let mut rows = vec![Vec::new(); ids.len()];
    for heading in &headings {
        let [table_cell, last_cell, pack_cell] =
            [&in_table, &in_last, &in_pack].map(|it| it.column(heading));
        let pack_wins = when_pack_wins(old, heading);
        for (row, id) in rows.iter_mut().zip(&ids) {
            let cell = match (table_cell(id), pack_cell(id)) {
                (Some(new), Some(own)) if last_cell(id) == Some(new) || pack_wins(own, new) => {
                    Some(own)
                }
                (new, own) => new.or(own),
            };
            row.push(cell.cloned().unwrap_or_default());
        }
    }
    Sheet { headings, rows }
}

/// A test of the pack's cell under `heading` and the table's changed cell, which says whether the
/// pack's stays. Aliases and files are often added by hand, so an empty cell does not clear them.
/// Nor does the table's file replace a cell that lists that file, or one that was added by hand.
fn when_pack_wins(old: &Existing, heading: &str) -> fn(&str, &str) -> bool {
    let is_file_clue =
        |clue| text_at(clue, "type") != "text" && heading_of("clues", clue) == heading;
    if heading.starts_with("images.") || tables(&old.manifest, "clues").any(is_file_clue) {
        |own, new| {
            new.is_empty() || read_list(own).iter().any(|it| it == new || it.starts_with(ADDED))
        }
    } else if heading == "aliases" {
        |_, new| new.is_empty()
    } else {
        |_, _| false
    }
}

fn heading_of(section: &str, declared: &Table) -> String {
    let key = text_at(declared, "key");
    if section == "clues" { column_of_clue(key) } else { column_of(key) }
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

/// Replaces the declaration `older` if its type has changed, but keeps its label. A scale stays a
/// scale when its column is read as texts, since only the pack knows the order of its steps.
fn follow_type(older: &mut Table, newer: &Table) {
    let types = (text_at(older, "type"), text_at(newer, "type"));
    if types.0 != types.1 && types != ("scale", "text") {
        let label = older.remove("label").map(|label| ("label".to_owned(), label));
        *older = newer.clone();
        older.extend(label);
    }
    older.extend(
        ["several", "scale", "unit"]
            .iter()
            .filter_map(|&key| Some((key.to_owned(), newer.get(key)?.clone()))),
    );
}
