//! Reads a catalog's `clues` and `media`, and puts them together with its attributes and entries.

use std::collections::HashSet;
use std::sync::Arc;

use super::clue_cells::ClueCells;
use super::files::FileCells;
use super::trial_steps::try_steps;
use super::{attributes, entries, giveaways};
use crate::pack::fields::Fields;
use crate::pack::file_names::ENTRIES;
use crate::pack::findings::Findings;
use crate::pack::folder::Folder;
use crate::rules::kinds::catalog::{Catalog, Parts};
use crate::rules::{Clue, ClueType, Content, Preset};
use crate::text::caseless;

const MAX_CLUES: usize = 100;

pub fn read(root: &mut Fields, folder: &Folder, found: &mut Findings) -> Content {
    let mut keys = HashSet::new();
    let declared = attributes::read(root, &mut keys);
    let has_media = root.optional("media").unwrap_or(false);
    let clues = read_clues(root, &mut keys);

    let (pack_id, media) = (&folder.id(), has_media.then_some(&mut found.media));
    let mut files = FileCells { pack_id, media, pictures: Default::default() };
    let entries::EntryTable { entries, rows, image_warnings } =
        entries::read(folder, &declared, &clues, &mut files, &mut found.faults);
    let pictures = files.pictures.into_iter().collect();
    let parts = Parts { attributes: declared.typed, clues, entries, pictures };

    let cells = ClueCells { parts: &parts, file: &folder.label(ENTRIES), rows: &rows };
    found.warnings.append(image_warnings);
    found.faults.append(giveaways::also_public(&cells, |file| !found.media.has_twins(file)));
    // These are only warnings in a folder: an older release may have served it as it is, and it must
    // not stop the server.
    let for_new_packs = if folder.is_new() { &mut found.faults } else { &mut found.warnings };
    for_new_packs.append(giveaways::also_public(&cells, |file| found.media.has_twins(file)));
    for_new_packs.append(giveaways::tagged(&cells, &found.media));
    if let Some(warnings) = &mut found.giveaways {
        warnings.append(giveaways::shared(&cells));
        warnings.append(giveaways::telling(&cells, &found.media));
    }
    found.rows = rows;
    Content::Catalog(Arc::new(Catalog::new(parts)))
}

/// For a pack with a schedule. Its table may be in the schedule's order, which lists of entries and
/// ties in advice would give away.
pub fn sorted_by_name(parts: &Parts) -> Content {
    let mut parts = parts.clone();
    parts.entries.sort_by_cached_key(|entry| caseless(&entry.name));
    Content::Catalog(Arc::new(Catalog::new(parts)))
}

/// Finds the files of which `presets` could make no steps.
pub fn try_effects(parts: &Parts, presets: &[Preset], folder: &Folder, found: &mut Findings) {
    let cells = ClueCells { parts, file: &folder.label(ENTRIES), rows: &found.rows };
    let (faults, warnings) = try_steps(&cells, presets, &found.media);
    found.faults.append(faults);
    if let Some(giveaways) = &mut found.giveaways {
        giveaways.append(warnings);
    }
}

fn read_clues(root: &mut Fields, keys: &mut HashSet<String>) -> Vec<Clue> {
    let read = |mut fields: Fields| {
        let key = attributes::read_key(&mut fields, keys);
        let (label, clue_type) = (fields.text("label"), fields.required("type"));
        let has_several = fields.optional("several").unwrap_or(false);
        fields.finish();
        let (key, clue_type) = (key?, clue_type.unwrap_or(ClueType::Text));
        Some(Clue { label: label.unwrap_or_else(|| key.clone()), key, clue_type, has_several })
    };
    root.tables("clues", false, MAX_CLUES).into_iter().filter_map(read).collect()
}
