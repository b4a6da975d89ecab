//! A words pack's `alphabet` and `read_as`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use super::languages::alphabet_of;
use crate::pack::fields::Fields;
use crate::rules::kinds::words::{Alphabet, MAX_LETTER_LENGTH, ReadAs, without_accents};
use crate::text::{is_mark, quoted};

pub const MAX_LETTERS: usize = 30_000;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a string of letters, or a list of them")]
enum Letters {
    Joined(String),
    Listed(Vec<String>),
}

pub fn is_letter(grapheme: &str) -> bool {
    let joins = |c: char| is_mark(c) || matches!(c, '\u{200c}' | '\u{200d}');
    grapheme.starts_with(char::is_alphabetic)
        && grapheme.chars().all(|c| c.is_alphabetic() || joins(c))
}

/// Adds each letter of `words` that `alphabet` cannot read, without its accents. An empty `alphabet`
/// means that the language is unknown. Any accent may then make a letter of its own, so the accents are
/// kept.
pub fn add_other_letters<'a>(alphabet: &mut Alphabet, words: impl Iterator<Item = &'a str>) {
    let is_known = !alphabet.symbols().is_empty();
    let mut others = BTreeSet::new();
    for word in words.filter(|word| alphabet.ascii_tiles(word).is_none()) {
        let tiles = alphabet.tiles(&alphabet.spell(word));
        let unknown = tiles.into_iter().filter_map(Result::err).filter(|tile| is_letter(tile));
        others.extend(unknown.map(|tile| if is_known { without_accents(&tile) } else { tile }));
    }
    others.into_iter().take(MAX_LETTERS).for_each(|letter| alphabet.add(letter));
}

/// Where the pack lists no letters, they are the language's and any other in `words`.
pub fn read<'a>(
    root: &mut Fields,
    language: &str,
    words: impl Iterator<Item = &'a str>,
) -> Alphabet {
    let speller = Alphabet::new(language, ReadAs::new(), []);
    let read_as = read_read_as(root, &speller).unwrap_or_default();
    if let Some(letters) = read_letters(root, &speller) {
        return Alphabet::new(language, read_as, letters);
    }
    let letters = alphabet_of(language).unwrap_or_default().chars().map(String::from);
    let mut alphabet = Alphabet::new(language, read_as, letters);
    add_other_letters(&mut alphabet, words);
    alphabet
}

fn is_short(text: &str) -> bool {
    text.graphemes(true).nth(MAX_LETTER_LENGTH).is_none()
        && !text.contains(|c: char| c.is_control() || c.is_whitespace())
}

fn read_letters(root: &mut Fields, speller: &Alphabet) -> Option<Vec<String>> {
    let letters: Vec<String> = match root.optional("alphabet")? {
        Letters::Joined(text) => {
            let text = speller.spell(&text);
            text.split_whitespace()
                .flat_map(|part| part.graphemes(true))
                .map(String::from)
                .collect()
        }
        Letters::Listed(letters) => letters.iter().map(|letter| speller.spell(letter)).collect(),
    };
    let message = match letters.iter().find(|letter| letter.is_empty() || !is_short(letter)) {
        Some(wrong) => format!(
            "{} is not a letter. One has 1 to {MAX_LETTER_LENGTH} characters, and no space.",
            quoted(wrong)
        ),
        None if (2..=MAX_LETTERS).contains(&letters.len()) => return Some(letters),
        None => format!("an alphabet has 2 to {MAX_LETTERS} letters."),
    };
    root.fault("alphabet", message);
    None
}

fn read_read_as(root: &mut Fields, speller: &Alphabet) -> Option<ReadAs> {
    let given: BTreeMap<String, String> = root.optional("read_as")?;
    let read = |(typed, text): (&String, &String)| {
        let (character, text) = (speller.spell(typed).parse::<char>(), speller.spell(text));
        character.ok().filter(|_| is_short(&text)).map(|it| (it, text)).ok_or_else(|| quoted(typed))
    };
    let read_as: Result<ReadAs, String> = given.iter().map(read).collect();
    let advice = format!("Give one character, and up to {MAX_LETTER_LENGTH} that it is read as");
    read_as.map_err(|key| root.fault("read_as", format!("{key} cannot be read. {advice}."))).ok()
}
