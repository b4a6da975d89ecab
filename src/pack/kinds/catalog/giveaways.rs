//! Clues that a player could match with their entry, and so need not guess, or with another.

use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::LazyLock;

use memchr::memmem;
use moka::sync::Cache;

use super::clue_cells::ClueCells;
use crate::pack::fault::Faults;
use crate::pack::media::Media;
use crate::rules::kinds::catalog::Parts;
use crate::rules::{Cell, ClueValue, Entry, FileType, MediaFile, Translations};
use crate::text::{caseless, plain_words, quoted};

/// A shorter run of bytes turns up in a compressed picture by chance.
const FEWEST_BYTES: usize = 4;
/// A shorter alias or id is an everyday word, or a command in an SVG's path.
const FEWEST_CHARS: usize = 3;

/// Clues whose file is `among` those asked about, and which the list of entries serves too.
pub fn also_public(cells: &ClueCells, among: impl Fn(&MediaFile) -> bool) -> Faults {
    let is_public = |file: &MediaFile| {
        among(file)
            && cells.parts.pictures.binary_search_by_key(&file.digest, |it| it.digest).is_ok()
    };
    let message = "this file is also an entry's image, which anyone can look up. Use another picture for one of them.";
    cells.judge(|_, _, value| {
        matches!(value, ClueValue::File { file, .. } if is_public(file)).then(|| message.to_owned())
    })
}

/// Clues whose file is served with its tags.
pub fn tagged(cells: &ClueCells, media: &Media) -> Faults {
    cells.judge(|_, _, value| match value {
        ClueValue::File { file, .. } => media.why_tags_stay(file),
        ClueValue::Text(_) => None,
    })
}

/// A player who reads such a clue rightly may still be told that they are wrong.
pub fn shared(cells: &ClueCells) -> Faults {
    let mut first_with = HashMap::new();
    cells.judge(|entry, _, value| {
        let first = *first_with.entry(value).or_insert(&entry.name);
        (*first != entry.name).then(|| format!("{} has the same clue.", quoted(first)))
    })
}

/// Clues that hold their entry's name, or that its listing shows.
pub fn telling(cells: &ClueCells, media: &Media) -> Faults {
    let mut files_read = HashSet::new();
    cells.judge(|entry, _, value| match value {
        ClueValue::Text(text) if is_listed(entry, text) => {
            Some("the list of entries shows this same text, so anyone can look it up.".into())
        }
        ClueValue::Text(text) => (name_in_text(entry, text, 1).cloned())
            .or_else(|| end_of_name_in_text(entry, text))
            .map(|name| format!("this clue holds the name {}.", quoted(&name))),
        // Any later entry with this file is told that it shares a clue.
        ClueValue::File { file, .. } if !files_read.insert(file.digest) => None,
        ClueValue::File { file, .. } => {
            let advice = "Take the name out, or use another file";
            let name = name_in_file(entry, file, media)?;
            Some(format!("this file holds the name {}. {advice}.", quoted(&name)))
        }
    })
}

fn name_in_file(entry: &Entry, file: &MediaFile, media: &Media) -> Option<String> {
    type Search = (MediaFile, Vec<String>);
    // A pack is read again after each edit, and its files seldom change.
    static FOUND: LazyLock<Cache<Search, Option<String>>> = LazyLock::new(|| Cache::new(50_000));
    let search = || {
        let bytes = media.read(file)?;
        let name = match file.file_type {
            FileType::Svg => name_in_text(entry, &String::from_utf8_lossy(&bytes), FEWEST_CHARS),
            _ => names(entry, 1).find(|name| is_in_bytes(name, &bytes)),
        };
        io::Result::Ok(name.cloned())
    };
    FOUND.try_get_with((*file, names(entry, 1).cloned().collect()), search).ok().flatten()
}

/// Warns of each text clue that is the translation of one of its own entry's values. A translated
/// name, description or label is the same for all entries, and so points to none.
pub fn clues_among_translations(parts: &Parts, translations: &Translations) -> Vec<String> {
    let mut warnings = Vec::new();
    for (tag, translation) in translations {
        for (at, attribute) in parts.attributes.iter().enumerate() {
            let Some(values) = translation.values.get(&attribute.key) else { continue };
            for entry in &parts.entries {
                let Cell::Text(value) = &entry.cells[at] else { continue };
                if values.get(value).is_some_and(|translated| has_clue(entry, translated)) {
                    let (value, name) = (quoted(value), quoted(&entry.name));
                    warnings.push(format!(
                        "the {tag} translation of {value} is a clue of {name}, so anyone can look it up."
                    ));
                }
            }
        }
    }
    warnings
}

fn has_clue(entry: &Entry, text: &str) -> bool {
    let mut clues = entry.clues.iter().flatten();
    clues.any(|clue| matches!(clue, ClueValue::Text(clue) if caseless(clue) == caseless(text)))
}

fn is_listed(entry: &Entry, text: &str) -> bool {
    let cells =
        entry.cells.iter().filter_map(|it| if let Cell::Text(it) = it { Some(it) } else { None });
    entry.title.iter().chain(cells).any(|listed| caseless(listed) == caseless(text))
}

/// Its own name, if that has `fewest` characters, and its others that are not too short.
fn names(entry: &Entry, fewest: usize) -> impl Iterator<Item = &String> {
    let translations = entry.translations.iter().map(|(_, name)| name);
    let id = Some(&entry.id).filter(|id| id.contains(char::is_alphabetic));
    let others = entry.aliases.iter().chain(translations).chain(id);
    let own = Some(&entry.name).filter(|name| name.chars().count() >= fewest);
    own.into_iter().chain(others.filter(|name| name.chars().count() >= FEWEST_CHARS))
}

fn name_in_text<'a>(entry: &'a Entry, text: &str, fewest: usize) -> Option<&'a String> {
    let spaced = |text: &str| format!(" {} ", plain_words(text).join(" "));
    // "Ahri's" holds the word "Ahri", and "Kai'Sa" is one word.
    let texts = [spaced(text), spaced(&text.replace(['\'', '’'], " "))];
    names(entry, fewest).find(|name| {
        let name = spaced(name);
        // Chinese, Japanese and Thai put no spaces around a word.
        let is_unspaced = name.contains(|c| c >= '\u{e00}');
        let sought = if is_unspaced { name.trim() } else { &name };
        !sought.trim().is_empty() && texts.iter().any(|text| text.contains(sought))
    })
}

/// "Mira Voss" gives Captain Mira Voss away.
fn end_of_name_in_text(entry: &Entry, text: &str) -> Option<String> {
    let [.., first, last] = Vec::from_iter(entry.name.split_whitespace())[..] else { return None };
    let end = format!("{first} {last}");
    (first.starts_with(char::is_uppercase) && text.contains(&end)).then_some(end)
}

/// A name may be left in a colour profile, or in a file of no known format, as UTF-8 or UTF-16.
fn is_in_bytes(name: &str, bytes: &[u8]) -> bool {
    let words = plain_words(name);
    let spellings = [
        name.to_owned(),
        name.to_lowercase(),
        name.to_uppercase(),
        words.join("-"),
        words.join("_"),
    ];
    let utf16 = |text: &String| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let long = spellings.iter().filter(|text| text.len() >= FEWEST_BYTES);
    let mut sought = long.flat_map(|text| [text.clone().into_bytes(), utf16(text)]);
    sought.any(|sought| memmem::find(bytes, &sought).is_some())
}
