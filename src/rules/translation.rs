//! A pack's own words in other languages.

use std::collections::BTreeMap;

use minicbor::{Decode, Encode};
use serde::Serialize;
use utoipa::ToSchema;

/// By language tag, in its usual spelling.
pub type Translations = BTreeMap<String, Translation>;

/// A pack's words in one language. For whatever is null or missing here, use the pack's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, ToSchema, Encode, Decode)]
pub struct Translation {
    /// The pack's name.
    #[schema(examples("Pays"))]
    #[n(0)]
    pub name: Option<String>,
    /// The pack's description.
    #[n(1)]
    pub description: Option<String>,
    /// By a preset's id.
    #[n(2)]
    pub presets: BTreeMap<String, PresetTranslation>,
    /// Attributes' labels, by key. An attribute that is given as a clue has its label here too.
    #[schema(examples(json!({"region": "Région"})))]
    #[n(3)]
    pub attributes: BTreeMap<String, String>,
    /// Attributes' units, by key.
    #[n(4)]
    pub units: BTreeMap<String, String>,
    /// Clues' labels, by key.
    #[n(5)]
    pub clues: BTreeMap<String, String>,
    /// Symbols' labels, by id.
    #[n(6)]
    pub symbols: BTreeMap<String, String>,
    /// By an attribute's key, and then by a value exactly as entries spell it. Each item of a list
    /// is a value.
    #[schema(examples(json!({"continent": {"Africa": "Afrique"}})))]
    #[n(7)]
    pub values: BTreeMap<String, BTreeMap<String, String>>,
}

/// A preset's words in one language.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema, Encode, Decode)]
pub struct PresetTranslation {
    /// Its name for people.
    #[schema(examples("Drapeau"))]
    #[n(0)]
    pub name: Option<String>,
    /// Its description.
    #[n(1)]
    pub description: Option<String>,
}

/// Where to look for a text, in order: `language`, such as `pt-BR`, and its base language, `pt`.
pub fn tags_for(language: &str) -> [&str; 2] {
    [language, language.split_once('-').map_or(language, |(base, _)| base)]
}

/// The first text that `pick` finds in the translations for `language`.
pub(super) fn find<'a>(
    translations: &'a Translations,
    language: Option<&str>,
    pick: impl Fn(&'a Translation) -> Option<&'a str>,
) -> Option<&'a str> {
    tags_for(language?).into_iter().find_map(|tag| pick(translations.get(tag)?))
}
