//! Packs, their rules and their entries, as JSON has them.

use std::borrow::Cow;

use jiff::civil::Date;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::values::Pairs;
use crate::pack::picture_url;
use crate::rules::kinds::words::{Alphabet, ReadAs};
use crate::rules::{
    self, Allowed, AttributeType, AttributeValue, Clue, Content, Filter, GivenClue, Icon, Location,
    PackKind, ShownEntry, Symbol, Translation, Translations, UNLIMITED,
};
use crate::text::PlainNumber;

/// One playable game, with all that a frontend needs to draw it.
#[derive(Serialize, ToSchema)]
pub struct Pack<'a> {
    /// Its name in URLs and requests.
    #[schema(examples("colors"))]
    id: &'a str,
    kind: PackKind,
    family: Family,
    /// Its name for people.
    #[schema(examples("Color code"))]
    name: &'a str,
    /// A sentence or two on how it is played.
    description: &'a str,
    /// Sources and notices, to be shown to players.
    credit: Option<&'a str>,
    /// Changes whenever the pack's content does.
    #[schema(examples("9f2c41d07be3a655"))]
    revision: String,
    /// A BCP 47 tag.
    #[schema(examples("en"))]
    language: &'a str,
    /// The preset of a game that names none.
    #[schema(examples("easy"))]
    default_preset: &'a str,
    /// Its named sets of rules.
    presets: Vec<Preset<'a>>,
    /// What a row is made of; for words, the alphabet. Null for a catalog.
    symbols: Option<&'a [Symbol]>,
    /// For words: characters that stand for other text in a guess, once it is in lower case. The
    /// server reads them so, and a frontend needs them only to show tiles as they are typed. Null for
    /// other kinds.
    #[schema(value_type = Option<BTreeMap<String, String>>, examples(json!({"ア": "あ"})))]
    read_as: Option<&'a ReadAs>,
    /// The values that the rule `length` may have. Null for a catalog.
    #[schema(value_type = Option<Vec<u16>>, examples(json!([4, 5, 6])))]
    lengths: Option<&'a [u8]>,
    /// What a catalog's entries can be compared by. Null for other kinds.
    attributes: Option<Vec<Attribute<'a>>>,
    /// What only a game shows of an entry. A preset's `clues` say which it gives.
    clues: &'a [Clue],
    /// Whether any entry has a location, so that the rule `distance` can be used.
    #[schema(examples(false))]
    has_locations: bool,
    /// How many entries a catalog has. Null for other kinds.
    entry_count: Option<usize>,
    /// The date of its daily number 1.
    #[schema(value_type = String, format = Date, examples("2026-01-01"))]
    first_daily: Date,
    /// Its words in other languages, by BCP 47 tag. Look for the player's exact tag, and then for its
    /// base language. Each entry has its own `names`.
    #[schema(value_type = BTreeMap<String, Translation>)]
    translations: Cow<'a, Translations>,
}

/// What a pack is about. It tells more than `kind`, by which equations are `words`, since they are
/// played alike. Later releases may add families.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Family {
    Code,
    Words,
    Catalog,
    Equations,
}

/// A named set of rules.
#[derive(Serialize, ToSchema)]
struct Preset<'a> {
    /// Its name in requests.
    #[schema(examples("easy"))]
    id: &'a str,
    /// Its name for people.
    #[schema(examples("Easy"))]
    name: &'a str,
    /// A sentence on what sets it apart.
    description: Option<&'a str>,
    /// A short text such as an emoji, which never has a `/`. Or else the URL of a picture, relative to
    /// the API's root, which always has.
    #[schema(value_type = Option<String>, examples("🟢"))]
    icon: Option<Cow<'a, str>>,
    /// Whether only the operator may play it outside its dailies. In a pack with such a preset, a
    /// request may override no rule but `mode`.
    #[schema(examples(false))]
    daily_only: bool,
    rules: Rules<'a>,
    /// How many of a catalog's entries can be its secret. Null for other kinds.
    entry_count: Option<usize>,
}

/// The rules of a game. One that does not apply to the pack's kind is null.
#[derive(Serialize, ToSchema)]
pub struct Rules<'a> {
    #[serde(flatten)]
    #[schema(inline)]
    as_stored: &'a rules::Rules,
    /// True exactly when `max_guesses` is 200.
    #[schema(examples(false))]
    unlimited: bool,
    /// The keys of the attributes that hints cover, in order.
    attributes: Option<Vec<&'a str>>,
    /// What the game tells about its secret. Only entries that have all of them are drawn.
    clues: Option<Vec<GivenClue>>,
    /// Which entries can be the secret: for each attribute's key, a list of values or
    /// `{"min", "max"}`. Null where any can.
    #[schema(value_type = Option<BTreeMap<String, Value>>)]
    pool: Option<Pairs<&'a str, Value>>,
    /// Whether each hint says how far off the guess is.
    distance: Option<bool>,
    /// How many different secrets each guess is played against.
    #[schema(minimum = 1, maximum = 32, examples(1))]
    boards: Option<u8>,
    /// Whether there is no secret until only one fits: each guess gets the hint that leaves the most.
    #[schema(examples(false))]
    adversary: Option<bool>,
}

/// Something that a catalog's entries can be compared by.
#[derive(Serialize, ToSchema)]
struct Attribute<'a> {
    /// Its name in rules, entries and hints.
    #[schema(examples("rp"))]
    key: &'a str,
    /// Its name for people.
    #[schema(examples("RP"))]
    label: &'a str,
    #[serde(rename = "type")]
    value_type: AttributeType,
    /// What a number counts, such as `kg`.
    unit: Option<&'a str>,
    /// Values this close are `partial`: in the number's own unit, in days, or in steps.
    #[schema(value_type = Option<f64>)]
    near: Option<PlainNumber>,
    /// A scale's steps, from lowest to highest.
    scale: Option<&'a [String]>,
}

/// One thing in a catalog that can be guessed.
#[derive(Serialize, ToSchema)]
pub struct Entry<'a> {
    /// Unique in its pack, and valid as a guess.
    #[schema(examples("miss-fortune"))]
    id: &'a str,
    /// Unique in its pack.
    #[schema(examples("Miss Fortune"))]
    name: &'a str,
    /// Other names that a guess may use.
    #[schema(examples(json!(["mf"])))]
    aliases: &'a [String],
    /// Its names in other languages, by BCP 47 tag. A guess may use any of them.
    #[schema(value_type = BTreeMap<String, String>, examples(json!({"fr": "Allemagne"})))]
    names: Pairs<&'a str, &'a str>,
    /// A line to show under the name.
    #[schema(examples("The Bounty Hunter"))]
    title: Option<&'a str>,
    /// URLs by role, such as `icon` and `loading`. Those that begin with `v1/` are relative to the
    /// API's root. Empty where it has no images.
    #[schema(value_type = BTreeMap<String, String>)]
    images: Pairs<&'a str, &'a str>,
    location: Option<Location>,
    /// Its value for each of the pack's attributes, by key.
    #[schema(value_type = BTreeMap<String, AttributeValue>, examples(json!({"class": ["Marksman"], "rp": 260})))]
    attributes: Pairs<&'a str, AttributeValue<'a>>,
}

impl<'a> Pack<'a> {
    pub fn new(pack: &'a rules::Pack) -> Self {
        let (about, catalog) = (&pack.about, pack.catalog());
        let preset = |(at, preset): (usize, &'a rules::Preset)| Preset {
            id: &preset.id,
            name: &preset.name,
            description: preset.description.as_deref(),
            icon: preset.icon.as_ref().map(|icon| match icon {
                Icon::Text(text) => text.into(),
                Icon::Picture(file) => picture_url(&about.id, *file).into(),
            }),
            daily_only: preset.is_daily_only,
            rules: Rules::new(pack, &preset.rules),
            entry_count: pack.pool_sizes().map(|sizes| sizes[at]),
        };
        Self {
            id: &about.id,
            kind: pack.kind.name(),
            family: match pack.content {
                Content::Code(_) => Family::Code,
                Content::Words(_) => Family::Words,
                Content::Catalog(_) => Family::Catalog,
                Content::Equations(_) => Family::Equations,
            },
            name: &about.name,
            description: &about.description,
            credit: about.credit.as_deref(),
            revision: pack.revision.to_string(),
            language: &about.language,
            default_preset: &pack.preset(about.default_preset).id,
            presets: about.presets.iter().enumerate().map(preset).collect(),
            symbols: pack.kind.symbols(),
            read_as: pack.alphabet().map(Alphabet::read_as),
            lengths: pack.kind.lengths(),
            attributes: catalog
                .map(|catalog| catalog.attributes().iter().map(Attribute::new).collect()),
            clues: pack.kind.clues().unwrap_or_default(),
            has_locations: catalog.is_some_and(|catalog| catalog.has_places()),
            entry_count: catalog.map(|catalog| catalog.entries().len()),
            first_daily: about.first_daily,
            translations: Cow::Borrowed(&about.translations),
        }
    }

    /// With only the translations that a player of `language` needs, if one is named.
    pub fn in_language(mut self, language: Option<&str>) -> Self {
        if let Some(language) = language {
            let copy = |tag: &str| Some((tag.to_owned(), self.translations.get(tag)?.clone()));
            let needed = rules::tags_for(language).into_iter().filter_map(copy).collect();
            self.translations = Cow::Owned(needed);
        }
        self
    }

    /// Translated values tell what entries hold, which a deleted upload no longer shows.
    pub fn hide_values(&mut self) {
        self.translations.to_mut().values_mut().for_each(|it| it.values.clear());
    }
}

impl<'a> Rules<'a> {
    pub fn new(pack: &'a rules::Pack, rules: &'a rules::Rules) -> Self {
        let (catalog, attributes) = (pack.catalog(), pack.kind.attributes().unwrap_or_default());
        let key = |at: u8| attributes[usize::from(at)].key.as_str();
        let filter =
            |Filter { attribute, allowed }: &_| (key(*attribute), Allowed::as_json(allowed));
        Self {
            as_stored: rules,
            unlimited: rules.max_guesses == UNLIMITED,
            attributes: rules
                .attributes
                .as_ref()
                .map(|hinted| hinted.iter().copied().map(key).collect()),
            clues: catalog.map(|catalog| rules.given_clues(catalog)),
            pool: (!rules.pool.is_empty()).then(|| Pairs(rules.pool.iter().map(filter).collect())),
            distance: catalog.map(|_| rules.distance),
            boards: rules.length.and(Some(rules.boards)),
            adversary: rules.length.and(Some(rules.adversary)),
        }
    }
}

impl<'a> Attribute<'a> {
    fn new(attribute: &'a rules::Attribute) -> Self {
        Self {
            key: &attribute.key,
            label: &attribute.label,
            value_type: attribute.value_type,
            unit: attribute.unit.as_deref(),
            near: attribute.near.map(PlainNumber),
            scale: attribute.scale.as_deref(),
        }
    }
}

impl<'a> Entry<'a> {
    pub fn new(ShownEntry { entry, attributes }: ShownEntry<'a>) -> Self {
        let pairs =
            |all: &'a [(String, String)]| Pairs(all.iter().map(|(a, b)| (&**a, &**b)).collect());
        let keys = attributes.iter().map(|attribute| attribute.key.as_str());
        Self {
            id: &entry.id,
            name: &entry.name,
            aliases: &entry.aliases,
            title: entry.title.as_deref(),
            names: pairs(&entry.translations),
            images: pairs(&entry.images),
            location: entry.location,
            attributes: Pairs(keys.zip(entry.cells.iter().map(AttributeValue)).collect()),
        }
    }
}
