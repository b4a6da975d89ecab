//! The ids of entries that were given none.

use std::collections::{HashMap, HashSet};

use crate::rules::Entry;
use crate::text::{caseless, plain_words};

/// Gives a slug of its name to each entry without an id. Entries that share a slug are all
/// numbered, so that the bare slug names none of them.
pub fn assign_ids(entries: &mut [Entry]) {
    let slug =
        |entry: &Entry| Some(plain_words(&entry.name).join("-")).filter(|slug| !slug.is_empty());
    let wanted: Vec<String> = (entries.iter())
        .map(|entry| {
            if entry.id.is_empty() {
                slug(entry).unwrap_or_else(|| "entry".into())
            } else {
                caseless(&entry.id)
            }
        })
        .collect();
    let mut seen = HashSet::new();
    let shared: HashSet<&String> = wanted.iter().filter(|id| !seen.insert(id.as_str())).collect();
    let mut numbers: HashMap<&String, usize> = HashMap::new();
    for (entry, slug) in entries.iter_mut().zip(&wanted).filter(|(entry, _)| entry.id.is_empty()) {
        entry.id.clone_from(slug);
        while shared.contains(slug) && seen.contains(entry.id.as_str()) {
            let number = numbers.entry(slug).or_default();
            *number += 1;
            entry.id = format!("{slug}-{number}");
        }
    }
}
