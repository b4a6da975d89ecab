//! Finds the clues that give their entry away, and those that fit more than one entry.

use std::collections::{HashMap, HashSet};

use super::clue_cells::ClueCells;
use super::name_search::{end_of_name_in_text, name_in_file, name_in_text};
use crate::pack::fault::Faults;
use crate::pack::media::Media;
use crate::rules::kinds::catalog::Parts;
use crate::rules::{Cell, ClueValue, Entry, MediaFile, Translations};
use crate::text::{caseless, quoted};

/// Clues whose file is also an entry's public image. Only files that `among` accepts are checked.
pub fn also_public(cells: &ClueCells, among: impl Fn(&MediaFile) -> bool) -> Faults {
    let is_public = |file: &MediaFile| {
        among(file)
            && cells.parts.pictures.binary_search_by_key(&file.digest, |it| it.digest).is_ok()
    };
    let message = "this file is also an entry's image, which anyone can look up. Use another picture for one of them.";
    cells.judge(|_, _, value| {
        matches!(value, ClueValue::File { file, .. } if is_public(file)).then(|| message.to_owned())
    })
}

/// Clues whose file is served with its tags.
pub fn tagged(cells: &ClueCells, media: &Media) -> Faults {
    cells.judge(|_, _, value| match value {
        ClueValue::File { file, .. } => media.why_tags_stay(file),
        ClueValue::Text(_) => None,
    })
}

/// Clues that an earlier entry has too. A player who reads one rightly may still be told that they are
/// wrong.
pub fn shared(cells: &ClueCells) -> Faults {
    let mut first_with = HashMap::new();
    cells.judge(|entry, _, value| {
        let first = *first_with.entry(value).or_insert(&entry.name);
        (*first != entry.name).then(|| format!("{} has the same clue.", quoted(first)))
    })
}

/// Clues that hold their entry's name, or that its listing shows.
pub fn telling(cells: &ClueCells, media: &Media) -> Faults {
    let mut files_read = HashSet::new();
    cells.judge(|entry, _, value| match value {
        ClueValue::Text(text) if is_listed(entry, text) => {
            Some("the list of entries shows this same text, so anyone can look it up.".into())
        }
        ClueValue::Text(text) => (name_in_text(entry, text, 1).cloned())
            .or_else(|| end_of_name_in_text(entry, text))
            .map(|name| format!("this clue holds the name {}.", quoted(&name))),
        // Each file is searched once. `shared` warns of any later entry that has it.
        ClueValue::File { file, .. } if !files_read.insert(file.digest) => None,
        ClueValue::File { file, .. } => {
            let advice = "Take the name out, or use another file";
            let name = name_in_file(entry, file, media)?;
            Some(format!("this file holds the name {}. {advice}.", quoted(&name)))
        }
    })
}

/// Warns of each text clue that is the translation of one of its own entry's values. A translated
/// name, description or label is the same for all entries, and so points to none.
pub fn clues_among_translations(parts: &Parts, translations: &Translations) -> Vec<String> {
    let mut warnings = Vec::new();
    for (tag, translation) in translations {
        for (at, attribute) in parts.attributes.iter().enumerate() {
            let Some(values) = translation.values.get(&attribute.key) else { continue };
            for entry in &parts.entries {
                let Cell::Text(value) = &entry.cells[at] else { continue };
                if values.get(value).is_some_and(|translated| has_clue(entry, translated)) {
                    let (value, name) = (quoted(value), quoted(&entry.name));
                    warnings.push(format!(
                        "the {tag} translation of {value} is a clue of {name}, so anyone can look it up."
                    ));
                }
            }
        }
    }
    warnings
}

fn has_clue(entry: &Entry, text: &str) -> bool {
    let mut clues = entry.clues.iter().flatten();
    clues.any(|clue| matches!(clue, ClueValue::Text(clue) if caseless(clue) == caseless(text)))
}

fn is_listed(entry: &Entry, text: &str) -> bool {
    let cells =
        entry.cells.iter().filter_map(|it| if let Cell::Text(it) = it { Some(it) } else { None });
    entry.title.iter().chain(cells).any(|listed| caseless(listed) == caseless(text))
}
