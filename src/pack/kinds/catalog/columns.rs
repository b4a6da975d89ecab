//! The columns that `entries.csv` may have.

use icu_locale_core::LanguageIdentifier;

use super::attributes::Declared;
use crate::rules::{Clue, ClueType};
use crate::text::{caseless, either, near_names};

/// An attribute with one of these keys has its column headed `attributes.<key>`.
const OWN_COLUMNS: [&str; 4] = ["name", "id", "aliases", "title"];
pub const LATITUDE: &str = "location.latitude";
pub const LONGITUDE: &str = "location.longitude";

#[derive(PartialEq)]
pub enum Role {
    Name,
    Id,
    Aliases,
    Translation(String),
    Title,
    Image(String),
    Latitude,
    Longitude,
    Attribute(usize),
    Clue(usize),
    /// Where the clips of the clue at this position begin.
    ClueStart(usize),
    /// A column with no heading, which must be empty.
    Unheaded,
    /// A column that has been reported already.
    Skipped,
}

/// The heading of the column for the attribute `key`.
pub fn column_of(key: &str) -> String {
    if OWN_COLUMNS.contains(&caseless(key).as_str()) {
        format!("attributes.{key}")
    } else {
        key.to_owned()
    }
}

pub fn column_of_clue(key: &str) -> String {
    format!("clues.{key}")
}

pub fn role_of(heading: &str, declared: &Declared, clues: &[Clue]) -> Result<Role, String> {
    let heading = caseless(heading);
    let key = heading.strip_prefix("attributes.").unwrap_or(&heading);
    Ok(match (heading.as_str(), heading.split_once('.')) {
        ("", _) => Role::Unheaded,
        ("name", _) => Role::Name,
        ("id", _) => Role::Id,
        ("aliases", _) => Role::Aliases,
        ("title", _) => Role::Title,
        (LATITUDE, _) => Role::Latitude,
        (LONGITUDE, _) => Role::Longitude,
        (_, Some(("images", role))) if !role.is_empty() => Role::Image(role.to_owned()),
        (_, Some(("names", tag))) => Role::Translation(language_tag(tag)?),
        (_, Some(("clues", key))) => {
            let keys: Vec<&str> = clues.iter().map(|clue| &*clue.key).collect();
            let start_of = key.strip_suffix(".start");
            let at = position("clue", start_of.unwrap_or(key), &keys, &[])?;
            match start_of {
                None => Role::Clue(at),
                Some(_) if clues[at].clue_type == ClueType::Audio => Role::ClueStart(at),
                Some(_) => return Err("only a clue of type audio has a start.".to_owned()),
            }
        }
        _ if declared.untyped.iter().any(|untyped| caseless(untyped) == key) => Role::Skipped,
        _ if clues.iter().any(|clue| caseless(&clue.key) == key) => {
            return Err(format!("a clue's column is headed clues.{key}."));
        }
        _ => {
            let keys: Vec<&str> = declared.typed.iter().map(|it| &*it.key).collect();
            let others = [&OWN_COLUMNS[..], &[LATITUDE, LONGITUDE]].concat();
            Role::Attribute(position("attribute", key, &keys, &others)?)
        }
    })
}

/// In its usual spelling, such as `pt-BR`.
pub fn language_tag(text: &str) -> Result<String, String> {
    let tag = text.trim().replace('_', "-").parse::<LanguageIdentifier>();
    tag.map(|tag| tag.to_string())
        .map_err(|_| "use a language tag, such as fr or pt-BR.".to_owned())
}

/// The position of `key` among `keys`. If it is missing, the error suggests near names from `keys` and
/// `others`.
fn position(what: &str, key: &str, keys: &[&str], others: &[&str]) -> Result<usize, String> {
    keys.iter().position(|known| caseless(known) == key).ok_or_else(|| {
        let advice = match &near_names(key, keys.iter().chain(others).copied())[..] {
            [] => "Add one, or remove the column.".to_owned(),
            near => format!("Did you mean {}?", either(near)),
        };
        format!("pack.toml has no {what} with this key. {advice}")
    })
}
