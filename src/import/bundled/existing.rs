//! The pack that a draft has already, and how its last import was made.

use std::collections::HashSet;

use super::choices::Choices;
use super::uses::{ColumnRole, ColumnUse};
use crate::import::catalog::{Decision, key_for};
use crate::pack::{Bundle, ENTRIES, Faults, MANIFEST, Place, Sheet};

pub const LAST_CHOICES: &str = "source/last-import/choices.json";
pub const LAST_ENTRIES: &str = "source/last-import/entries.csv";

pub struct Existing {
    pub manifest: toml::Table,
    pub entries: Sheet,
    /// The entries as the last import's table gave them. It is empty if there has been none.
    pub imported: Sheet,
    pub last_choices: Choices,
}

pub fn parse_manifest(text: &str) -> Result<toml::Table, Faults> {
    let fault = |error: toml::de::Error| {
        Faults::one(MANIFEST, Place::File, format!("{}.", error.message()))
    };
    text.parse().map_err(fault)
}

/// The tables under `[[section]]`.
pub fn tables<'a>(
    manifest: &'a toml::Table,
    section: &str,
) -> impl Iterator<Item = &'a toml::Table> + use<'a> {
    let listed = manifest.get(section).and_then(toml::Value::as_array);
    listed.into_iter().flatten().filter_map(toml::Value::as_table)
}

pub fn text_at<'a>(table: &'a toml::Table, key: &str) -> &'a str {
    table.get(key).and_then(toml::Value::as_str).unwrap_or_default()
}

impl Existing {
    pub fn read(bundle: &dyn Bundle) -> Result<Option<Self>, Faults> {
        let Some(manifest) = bundle.text(MANIFEST)? else { return Ok(None) };
        let last = bundle.text(LAST_CHOICES)?.and_then(|json| serde_json::from_str(&json).ok());
        Ok(Some(Self {
            manifest: parse_manifest(&manifest)?,
            entries: Sheet::read(&bundle.text(ENTRIES)?.unwrap_or_default()).with_ids(),
            imported: Sheet::read(&bundle.text(LAST_ENTRIES)?.unwrap_or_default()),
            last_choices: last.unwrap_or_default(),
        }))
    }

    pub fn kind(&self) -> &str {
        text_at(&self.manifest, "kind")
    }

    /// What `[[section]]` declares for a column with this label. The pack may have given it another
    /// label since, or may spell its key otherwise than in snake_case.
    fn declaration(&self, section: &str, label: &str) -> Option<&toml::Table> {
        let snake_case = |text: &str| key_for(text, &mut HashSet::new());
        let (key, all) = (snake_case(label), || tables(&self.manifest, section));
        (all().find(|it| text_at(it, "key") == key))
            .or_else(|| all().find(|it| text_at(it, "label") == label))
            .or_else(|| all().find(|it| snake_case(text_at(it, "key")) == key))
    }

    /// Gives a column the role and type that it has in the pack. A column that the pack lacks is
    /// left out, since it may have been kept from players on purpose.
    pub fn align(&self, given: &mut ColumnUse) {
        if !matches!(given.role, ColumnRole::Attribute | ColumnRole::Clue | ColumnRole::LeftOut) {
            return;
        }
        let label = given.label.clone().unwrap_or_else(|| given.columns.concat());
        let find = |section| self.declaration(section, &label);
        let (role, declared) = match (find("attributes"), find("clues")) {
            (Some(attribute), _) => (ColumnRole::Attribute, attribute),
            (None, Some(clue)) => (ColumnRole::Clue, clue),
            (None, None) => {
                (given.role, given.note) =
                    (ColumnRole::LeftOut, Some("the game does not have it".into()));
                return;
            }
        };
        given.role = role;
        given.value_type = declared.get("type").and_then(|it| it.clone().try_into().ok());
    }

    /// The key that the pack has for the attribute or the clue of `decision`.
    pub fn key_of(&self, decision: &Decision) -> Option<String> {
        let section = if decision.role.is_clue() { "clues" } else { "attributes" };
        Some(text_at(self.declaration(section, &decision.label)?, "key").to_owned())
    }
}
