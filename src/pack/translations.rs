//! The `translations` of `pack.toml`.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::fields::Fields;
use super::kinds::catalog::columns::language_tag;
use super::presets::MAX_DESCRIPTION_CHARS;
use super::reading::MEBIBYTE;
use crate::rules::kinds::catalog::Catalog;
use crate::rules::{
    AttributeType, Cell, Content, Preset, PresetTranslation, Translation, Translations,
};
use crate::text::{caseless, quoted};

const MAX_LANGUAGES: usize = 100;
const MAX_LABEL_CHARS: usize = 200;
/// As JSON. Every list of packs holds them all.
const MAX_BYTES: usize = MEBIBYTE as usize;

/// An attribute's values without case, each with all the ways in which entries spell it.
type Spellings<'a> = HashMap<String, BTreeSet<&'a str>>;

struct TranslationReader<'a> {
    content: &'a Content,
    presets: &'a [Preset],
    /// By an attribute's position. Finding them reads every entry, so languages share them.
    spellings: HashMap<usize, Spellings<'a>>,
}

pub fn read(root: &mut Fields, content: &Content, presets: &[Preset]) -> Translations {
    let mut translations = Translations::new();
    let Some(mut languages) = root.table("translations") else { return translations };
    let tags = languages.keys();
    if tags.len() > MAX_LANGUAGES {
        let count = tags.len();
        let message =
            format!("a pack has at most {MAX_LANGUAGES} translations, and this one has {count}.");
        root.fault("translations", message);
    }
    let mut reader = TranslationReader { content, presets, spellings: HashMap::new() };
    for given in tags.iter().take(MAX_LANGUAGES) {
        let translation = languages.table(given).map(|fields| reader.translation(fields));
        match language_tag(given) {
            Ok(tag) if translations.contains_key(&tag) => {
                languages.fault(given, format!("{} is translated twice.", quoted(&tag)))
            }
            Ok(tag) => _ = translations.insert(tag, translation.unwrap_or_default()),
            Err(advice) => {
                languages.fault(given, format!("{} names no language; {advice}", quoted(given)))
            }
        }
    }
    if serde_json::to_vec(&translations).is_ok_and(|json| json.len() > MAX_BYTES) {
        root.fault("translations", "a pack's translations have at most 1 MiB in all, as JSON.");
    }
    translations
}

impl<'a> TranslationReader<'a> {
    fn translation(&mut self, mut fields: Fields) -> Translation {
        let kind = self.content.kind();
        let attributes = kind.attributes().unwrap_or_default().iter();
        let with_units = attributes.clone().filter(|it| it.unit.is_some());
        let clues = kind.clues().unwrap_or_default().iter();
        let symbols = kind.symbols().unwrap_or_default().iter();
        let preset_ids = self.presets.iter().map(|it| &it.id);
        let translation = Translation {
            name: label(&mut fields, "name"),
            description: fields.short_text("description", MAX_DESCRIPTION_CHARS),
            presets: by_key(fields.table("presets"), preset_ids, preset),
            attributes: by_key(fields.table("attributes"), attributes.map(|it| &it.key), label),
            units: by_key(fields.table("units"), with_units.map(|it| &it.key), label),
            clues: by_key(fields.table("clues"), clues.map(|it| &it.key), label),
            symbols: by_key(fields.table("symbols"), symbols.map(|it| &it.id), label),
            values: self.values(fields.table("values")),
        };
        fields.finish();
        translation
    }

    /// Anyone may read a pack's translations, so only what anyone may read can be translated.
    fn values(&mut self, fields: Option<Fields>) -> BTreeMap<String, BTreeMap<String, String>> {
        let Some(mut fields) = fields else { return BTreeMap::new() };
        let mut values = BTreeMap::new();
        if let Content::Catalog(catalog) = self.content {
            for clue in catalog.parts().clues.iter().map(|clue| &clue.key) {
                let why = "anyone can read a pack's translations, so a clue's values have none.";
                fields.forbid(clue, format!("{} is a clue, and {why}", quoted(clue)));
            }
            for (at, attribute) in catalog.attributes().iter().enumerate() {
                let (key, value_type) = (&attribute.key, attribute.value_type);
                if matches!(value_type, AttributeType::Number | AttributeType::Date) {
                    let why = "only a text, a list or a scale has values to translate.";
                    fields.forbid(key, format!("{} is a {value_type}, and {why}", quoted(key)));
                } else if let Some(given) = fields.table(key) {
                    let known = self.spellings.entry(at).or_insert_with(|| spellings(catalog, at));
                    values.insert(key.clone(), values_of(key, given, known));
                }
            }
        }
        fields.finish();
        values.retain(|_, translated| !translated.is_empty());
        values
    }
}

/// What `read` makes of each of the `known` keys that the table has. Any other key is a fault.
fn by_key<'k, T>(
    table: Option<Fields>,
    known: impl Iterator<Item = &'k String>,
    read: fn(&mut Fields, &str) -> Option<T>,
) -> BTreeMap<String, T> {
    let Some(mut table) = table else { return BTreeMap::new() };
    let found = known.filter_map(|key| Some((key.clone(), read(&mut table, key)?))).collect();
    table.finish();
    found
}

fn label(fields: &mut Fields, key: &str) -> Option<String> {
    fields.short_text(key, MAX_LABEL_CHARS)
}

fn preset(presets: &mut Fields, id: &str) -> Option<PresetTranslation> {
    let mut fields = presets.table(id)?;
    let name = label(&mut fields, "name");
    let description = fields.short_text("description", MAX_DESCRIPTION_CHARS);
    fields.finish();
    Some(PresetTranslation { name, description })
}

fn spellings(catalog: &Catalog, attribute: usize) -> Spellings<'_> {
    let in_cells = catalog.entries().iter().flat_map(|entry| match &entry.cells[attribute] {
        Cell::Text(text) => std::slice::from_ref(text),
        Cell::List(items) => &items[..],
        _ => &[],
    });
    let mut spellings = Spellings::new();
    for value in catalog.attributes()[attribute].scale.iter().flatten().chain(in_cells) {
        spellings.entry(caseless(value)).or_default().insert(value);
    }
    spellings
}

/// A value that no entry has is left out with a warning, so that removing an entry neither breaks
/// the pack nor leaves its value on show.
fn values_of(key: &str, mut given: Fields, known: &Spellings) -> BTreeMap<String, String> {
    let mut values = BTreeMap::new();
    for value in given.keys() {
        let Some(translated) = label(&mut given, &value) else { continue };
        let Some(spellings) = known.get(&caseless(&value)) else {
            let (value_given, key) = (quoted(&value), quoted(key));
            given.warn(&value, format!("no entry has {value_given} as its {key}. Remove it."));
            continue;
        };
        for &spelling in spellings {
            // Where the table has both "may" and "May", each keeps its own translation.
            if spelling == value || !given.has(spelling) {
                values.insert(spelling.to_owned(), translated.clone());
            }
        }
    }
    values
}
