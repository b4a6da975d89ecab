//! Reads a pack from its folder, led by `pack.toml`.

use std::sync::Arc;

use jiff::civil::{Date, date};
use serde::Deserialize;

use super::fault::{Faults, Place};
use super::fields::{Document, Fields};
use super::file_names::MANIFEST;
use super::findings::Findings;
use super::folder::Folder;
use super::id::{ID_RULE, is_id};
use super::kinds::{catalog, code, words};
use super::media::Media;
use super::{presets, translations};
use crate::format;
use crate::rules::{About, Content, Pack};
use crate::text::quoted;

/// Never to change, since the packs that name no date have numbered their dailies by it.
const DEFAULT_FIRST_DAILY: Date = date(2026, 1, 1);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum KindName {
    Code,
    Words,
    Catalog,
    Equations,
}

/// A pack, and the way to its files.
#[derive(Clone)]
pub struct LoadedPack {
    pub pack: Arc<Pack>,
    pub media: Arc<Media>,
}

/// A pack with no faults, and what its maker may want to mend all the same.
pub struct Inspected {
    pub loaded: LoadedPack,
    pub warnings: Faults,
    pub giveaways: Faults,
}

impl Inspected {
    /// The pack, and its warnings and giveaways together.
    pub fn into_parts(mut self) -> (LoadedPack, Faults) {
        self.warnings.append(self.giveaways);
        (self.loaded, self.warnings)
    }
}

/// The pack in `folder`, or all that is wrong with it.
pub fn read(folder: &Folder) -> Result<LoadedPack, Faults> {
    read_with(folder, Findings::default()).map(|inspected| inspected.loaded)
}

/// As `read`, and also finds the pack's warnings and giveaways.
pub fn inspect(folder: &Folder) -> Result<Inspected, Faults> {
    read_with(folder, Findings { giveaways: Some(Faults::default()), ..Findings::default() })
}

fn read_with(folder: &Folder, mut found: Findings) -> Result<Inspected, Faults> {
    let mut faults = Faults::default();
    let Some(text) = folder.read(MANIFEST, &mut faults) else { return Err(faults) };
    let document = Document::new(folder.label(MANIFEST), &text);
    let pack = document.root().and_then(|root| read_root(root, folder, &mut found));
    faults.extend(document.faults());
    faults.append(found.faults);
    found.warnings.extend(document.warnings());
    let pack = pack.filter(|_| faults.is_empty()).ok_or(faults)?;
    Ok(Inspected {
        loaded: LoadedPack { pack: Arc::new(pack), media: Arc::new(found.media) },
        warnings: found.warnings,
        giveaways: found.giveaways.unwrap_or_default(),
    })
}

/// Reads as far as it can. What it returns may be used only if no fault was recorded.
fn read_root(mut root: Fields, folder: &Folder, found: &mut Findings) -> Option<Pack> {
    let id = folder.id();
    if !is_id(&id) {
        let message =
            format!("the folder's name, {}, is the pack's id, and must be {ID_RULE}.", quoted(&id));
        found.faults.add(&folder.label(MANIFEST), Place::File, message);
    }
    if root.text("id").is_some_and(|given| given != id) {
        root.fault(
            "id",
            format!("a pack's id is its folder's name, {}. Leave `id` out.", quoted(&id)),
        );
    }
    let name = root.text("name").unwrap_or_else(|| id.clone());
    let description = root.text("description").unwrap_or_default();
    let credit = root.text("credit");
    let first_daily = root.date("first_daily").unwrap_or_else(|| {
        let message = format!(
            "there is no `first_daily`, so daily #1 was on {DEFAULT_FIRST_DAILY}. For a new pack, \
             set it to the date on which the pack opens. For a pack that people play already, add \
             `first_daily = {DEFAULT_FIRST_DAILY}`."
        );
        found.warnings.add(&folder.label(MANIFEST), Place::File, message);
        DEFAULT_FIRST_DAILY
    });
    let language = root.text("language").unwrap_or_else(|| "en".to_owned());
    if language.parse::<icu_locale_core::LanguageIdentifier>().is_err() {
        root.fault("language", "`language` must be a language tag, such as \"en\" or \"pt-BR\".");
    }

    found.media = Media::new(folder.media());
    let content = match root.required("kind")? {
        KindName::Code => code::read(&mut root),
        KindName::Words => words::read(&mut root, folder, &language, &mut found.faults),
        KindName::Catalog => catalog::read(&mut root, folder, found),
        KindName::Equations => Content::Equations(Arc::default()),
    };
    let presets = presets::read(&mut root, folder, &content, found);
    for message in presets::warnings(&presets, &*content.kind()) {
        found.warnings.add(&folder.label(MANIFEST), Place::File, message);
    }
    // The tests try the built-in packs' files, so that a server need not at each start.
    if let (Content::Catalog(catalog), false) = (&content, matches!(folder, Folder::Builtin(_))) {
        catalog::try_effects(catalog.parts(), &presets, folder, found);
    }
    let default_preset = presets::read_default(&mut root, &presets);
    let translations = translations::read(&mut root, &content, &presets);
    root.finish();
    if let (Content::Catalog(catalog), Some(giveaways)) = (&content, &mut found.giveaways) {
        for message in catalog::clues_among_translations(catalog.parts(), &translations) {
            giveaways.add(&folder.label(MANIFEST), Place::File, message);
        }
    }

    let has_schedule = presets.iter().any(|preset| preset.schedule.is_some());
    let content = match content {
        Content::Catalog(catalog) if has_schedule => catalog::sorted_by_name(catalog.parts()),
        content => content,
    };

    let about = About {
        id,
        name,
        description,
        credit,
        language,
        first_daily,
        default_preset,
        presets,
        translations,
    };
    let unnamed = |error| format!("the pack cannot be encoded: {error}.");
    format::new_pack(about, content)
        .map_err(|error| found.faults.add(&folder.label(MANIFEST), Place::File, unnamed(error)))
        .ok()
}
