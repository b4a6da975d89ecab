//! Reads a pack from its folder, led by `pack.toml`.

use std::sync::Arc;

use jiff::civil::{Date, date};
use serde::Deserialize;
use serde_json::Value;

use super::fault::{Faults, Place};
use super::fields::{Document, Fields};
use super::folder::Folder;
use super::kinds::catalog::{self, Findings};
use super::kinds::{code, words};
use super::media::Media;
use super::reading::MANIFEST;
use crate::format;
use crate::rules::{About, Allowed, Content, Filter, Kind, Pack, Preset, RuleChanges, Rules};
use crate::text::{either, is_mark, quoted};

pub const ID_RULE: &str =
    "up to 64 letters, digits, `-`, `_` and `.`, starting with a letter or a digit";
const MAX_PRESETS: usize = 100;
const DEFAULT_FIRST_DAILY: Date = date(2026, 1, 1);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum KindName {
    Code,
    Words,
    Catalog,
    Equations,
}

/// Whether `text` may name a pack or a preset, in a URL and as a folder.
pub fn is_id(text: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || is_mark(c) || matches!(c, '-' | '_' | '.');
    text.chars().count() <= 64
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(allowed)
}

/// A pack, and the way to its files.
#[derive(Clone)]
pub struct LoadedPack {
    pub pack: Arc<Pack>,
    pub media: Arc<Media>,
}

/// A sound pack, and what its maker may want to mend all the same.
pub struct Inspected {
    pub loaded: LoadedPack,
    pub warnings: Vec<String>,
    pub giveaways: Vec<String>,
}

/// The pack in `folder`, or all that is wrong with it.
pub fn read(folder: &Folder) -> Result<LoadedPack, Faults> {
    read_finding(folder, Findings::default()).map(|inspected| inspected.loaded)
}

/// The same, with warnings.
pub fn inspect(folder: &Folder) -> Result<Inspected, Faults> {
    read_finding(folder, Findings { giveaways: Some(Faults::default()), ..Findings::default() })
}

fn read_finding(folder: &Folder, mut found: Findings) -> Result<Inspected, Faults> {
    let mut faults = Faults::default();
    let Some(text) = folder.read(MANIFEST, &mut faults) else { return Err(faults) };
    let document = Document::new(folder.label(MANIFEST), &text);
    let pack = document.root().and_then(|root| read_root(root, folder, &mut found));
    faults.extend(document.faults());
    faults.append(found.faults);
    let pack = pack.filter(|_| faults.is_empty()).ok_or(faults)?;
    Ok(Inspected {
        loaded: LoadedPack { pack: Arc::new(pack), media: Arc::new(found.media) },
        warnings: found.warnings.into_warnings(),
        giveaways: found.giveaways.unwrap_or_default().into_warnings(),
    })
}

/// Reads as far as it can. What it returns is sound only if no fault was recorded.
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
    let first_daily = root.date("first_daily").unwrap_or(DEFAULT_FIRST_DAILY);
    let language = root.text("language").unwrap_or_else(|| "en".to_owned());
    if language.parse::<icu_locale_core::LanguageIdentifier>().is_err() {
        root.fault("language", "`language` must be a language tag, such as \"en\" or \"pt-BR\".");
    }

    let content = match root.required("kind")? {
        KindName::Code => code::read(&mut root),
        KindName::Words => words::read(&mut root, folder, &language, &mut found.faults),
        KindName::Catalog => catalog::read(&mut root, folder, found),
        KindName::Equations => Content::Equations(Arc::default()),
    };
    let presets = read_presets(&mut root, &*content.kind(), found.faults.is_empty());
    let unmatched = presets.iter().flat_map(|preset| unmatched_in_pool(preset, &*content.kind()));
    for message in unmatched.chain(presets.iter().flat_map(unwinnable)) {
        found.warnings.add(&folder.label(MANIFEST), Place::File, message);
    }
    let default_preset = read_default_preset(&mut root, &presets);
    root.finish();

    let about =
        About { id, name, description, credit, language, first_daily, default_preset, presets };
    let unnamed = |error| format!("the pack cannot be encoded: {error}.");
    format::new_pack(about, content)
        .map_err(|error| found.faults.add(&folder.label(MANIFEST), Place::File, unnamed(error)))
        .ok()
}

fn unwinnable(
    Preset { id, rules: Rules { boards, max_guesses, .. }, .. }: &Preset,
) -> Option<String> {
    let id = quoted(id);
    (max_guesses < boards).then(|| {
        format!("{id} cannot be won: it has {boards} boards, and a `max_guesses` of {max_guesses}.")
    })
}

/// A mistyped value among others would shrink a pool unnoticed.
fn unmatched_in_pool(Preset { id, rules, .. }: &Preset, kind: &dyn Kind) -> Vec<String> {
    let mut warnings = Vec::new();
    for &Filter { attribute, ref allowed } in &rules.pool {
        let Allowed::OneOf(values) = allowed else { continue };
        for value in values {
            let pool = vec![Filter { attribute, allowed: Allowed::OneOf(vec![value.clone()]) }];
            if kind.secret_count(&Rules { pool, ..kind.default_rules() }) == 0 {
                let value = quoted(&value.in_words(None).unwrap_or_default());
                warnings
                    .push(format!("no entry has {value}, which the pool of {} lists.", quoted(id)));
            }
        }
    }
    warnings
}

/// Where the content has faults, clues and locations may be missing for that reason alone.
fn read_presets(root: &mut Fields, kind: &dyn Kind, is_content_sound: bool) -> Vec<Preset> {
    let mut presets: Vec<Preset> = Vec::new();
    let needs_presets = root.has("presets") && kind.attributes().is_some_and(<[_]>::is_empty);
    for mut fields in root.tables("presets", needs_presets, MAX_PRESETS) {
        let id: Option<String> = fields.required("id");
        match &id {
            Some(id) if !is_id(id) => {
                fields.fault("id", format!("a preset's id must be {ID_RULE}."))
            }
            Some(id) if presets.iter().any(|preset| preset.id == *id) => {
                fields.fault("id", format!("there is already a preset {}.", quoted(id)));
            }
            _ => {}
        }
        let id = id.unwrap_or_default();
        let name = fields.text("name").unwrap_or_else(|| id.clone());
        let mut given = fields.table("rules");
        let changes = given.as_mut().map(read_rules).unwrap_or_default();
        let rules = kind.default_rules().changed(&changes, kind).unwrap_or_else(|refusal| {
            let rule = refusal.field.unwrap_or_default();
            let rule = rule.trim_start_matches("/rules/");
            if is_content_sound || !["clues", "pool", "distance"].contains(&rule) {
                given.as_ref().unwrap_or(&fields).fault(rule, refusal.detail);
            }
            kind.default_rules()
        });
        given.into_iter().for_each(Fields::finish);
        fields.finish();
        presets.push(Preset { id, name, rules });
    }
    if presets.is_empty() {
        presets.push(Preset {
            id: "classic".into(),
            name: "Classic".into(),
            rules: kind.default_rules(),
        });
    }
    presets
}

fn read_rules(fields: &mut Fields) -> RuleChanges {
    RuleChanges {
        max_guesses: fields.optional("max_guesses"),
        unlimited: fields.optional("unlimited"),
        feedback: fields.optional("feedback"),
        mode: fields.optional("mode"),
        length: fields.optional("length"),
        symbol_count: fields.optional("symbol_count"),
        repeats: fields.optional("repeats"),
        attributes: fields.optional("attributes"),
        clues: fields.optional("clues"),
        pool: fields.optional("pool").map(as_json),
        distance: fields.optional("distance"),
        boards: fields.optional("boards"),
        adversary: fields.optional("adversary"),
    }
}

/// JSON has no dates, so they become text.
fn as_json(table: toml::Table) -> serde_json::Map<String, Value> {
    fn convert(value: toml::Value) -> Value {
        match value {
            toml::Value::Datetime(date) => date.to_string().into(),
            toml::Value::Array(values) => values.into_iter().map(convert).collect(),
            toml::Value::Table(table) => as_json(table).into(),
            other => serde_json::to_value(other).unwrap_or_default(),
        }
    }
    table.into_iter().map(|(key, value)| (key, convert(value))).collect()
}

fn read_default_preset(root: &mut Fields, presets: &[Preset]) -> u8 {
    let Some(id) = root.text("default_preset") else { return 0 };
    let position = presets.iter().position(|preset| preset.id == id);
    if position.is_none() {
        let ids = either(presets.iter().map(|preset| &preset.id));
        root.fault("default_preset", format!("there is no preset {}. Use {ids}.", quoted(&id)));
    }
    position.unwrap_or(0) as u8
}
