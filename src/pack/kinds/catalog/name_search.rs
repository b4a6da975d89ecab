//! Looks for an entry's names in the text or the file of a clue.

use std::io;
use std::sync::LazyLock;

use memchr::memmem;
use moka::sync::Cache;

use crate::pack::media::Media;
use crate::rules::{Entry, FileType, MediaFile};
use crate::text::plain_words;

/// A shorter run of bytes turns up in a compressed picture by chance.
const FEWEST_BYTES: usize = 4;
/// A shorter alias or id is an everyday word, or a command in an SVG's path.
const FEWEST_CHARS: usize = 3;

pub fn name_in_file(entry: &Entry, file: &MediaFile, media: &Media) -> Option<String> {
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

/// The names to look for: the entry's own if it has at least `fewest` characters, and its aliases,
/// translations and id if they have at least `FEWEST_CHARS`.
fn names(entry: &Entry, fewest: usize) -> impl Iterator<Item = &String> {
    let translations = entry.translations.iter().map(|(_, name)| name);
    let id = Some(&entry.id).filter(|id| id.contains(char::is_alphabetic));
    let others = entry.aliases.iter().chain(translations).chain(id);
    let own = Some(&entry.name).filter(|name| name.chars().count() >= fewest);
    own.into_iter().chain(others.filter(|name| name.chars().count() >= FEWEST_CHARS))
}

pub fn name_in_text<'a>(entry: &'a Entry, text: &str, fewest: usize) -> Option<&'a String> {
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

/// The last two words of the entry's name, if `text` has them: "Mira Voss" gives Captain Mira Voss
/// away.
pub fn end_of_name_in_text(entry: &Entry, text: &str) -> Option<String> {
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
