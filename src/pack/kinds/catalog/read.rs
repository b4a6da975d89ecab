//! Reads a catalog's `clues` and `media`, and puts them together with its attributes and entries.

use std::collections::HashSet;
use std::sync::Arc;

use super::files::FileCells;
use super::giveaways::ClueCells;
use super::{attributes, entries};
use crate::pack::fields::Fields;
use crate::pack::findings::Findings;
use crate::pack::folder::Folder;
use crate::pack::reading::ENTRIES;
use crate::rules::kinds::catalog::{Catalog, Parts};
use crate::rules::{Clue, ClueType, Content};

const MAX_CLUES: usize = 100;

pub fn read(root: &mut Fields, folder: &Folder, found: &mut Findings) -> Content {
    let mut keys = HashSet::new();
    let declared = attributes::read(root, &mut keys);
    let has_media = root.optional("media").unwrap_or(false);
    let clues = read_clues(root, &mut keys);

    let (pack_id, media) = (&folder.id(), has_media.then_some(&mut found.media));
    let mut files = FileCells { pack_id, media, pictures: Default::default() };
    let entries::Table { entries, rows, image_warnings } =
        entries::read(folder, &declared, &clues, &mut files, &mut found.faults);
    let pictures = files.pictures.into_iter().collect();
    let parts = Parts { attributes: declared.typed, clues, entries, pictures };

    let cells = ClueCells { parts: &parts, file: &folder.label(ENTRIES), rows: &rows };
    found.warnings.append(image_warnings);
    found.faults.append(cells.also_public(|file| !found.media.has_twins(file)));
    // A folder may have been served since before tags were removed, and must not stop the server.
    let for_new_packs = if folder.is_new() { &mut found.faults } else { &mut found.warnings };
    for_new_packs.append(cells.also_public(|file| found.media.has_twins(file)));
    for_new_packs.append(cells.tagged(&found.media));
    if let Some(giveaways) = &mut found.giveaways {
        *giveaways = cells.giveaways(&found.media);
    }
    Content::Catalog(Arc::new(Catalog::new(parts)))
}

fn read_clues(root: &mut Fields, keys: &mut HashSet<String>) -> Vec<Clue> {
    let read = |mut fields: Fields| {
        let key = attributes::read_key(&mut fields, keys);
        let (label, clue_type) = (fields.text("label"), fields.required("type"));
        fields.finish();
        let (key, clue_type) = (key?, clue_type.unwrap_or(ClueType::Text));
        Some(Clue { label: label.unwrap_or_else(|| key.clone()), key, clue_type })
    };
    root.tables("clues", false, MAX_CLUES).into_iter().filter_map(read).collect()
}
