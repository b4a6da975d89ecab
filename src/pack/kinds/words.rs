//! A words pack's `answers.txt`, `guesses.txt` and `never-shown.txt`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::alphabet;
pub use super::alphabet::{MAX_LETTERS, add_other_letters, is_letter};
use crate::pack::fault::{Faults, Place};
use crate::pack::fields::Fields;
use crate::pack::folder::Folder;
use crate::rules::kinds::words::{Alphabet, MAX_WORD_LENGTH, WordGroup, WordList};
use crate::rules::{Content, Row};
use crate::text::{numbered_lines, quoted};

pub const ANSWERS: &str = "answers.txt";
pub const GUESSES: &str = "guesses.txt";
const NEVER_SHOWN: &str = "never-shown.txt";
/// In the order that they are read.
pub const FILES: [&str; 3] = [ANSWERS, GUESSES, NEVER_SHOWN];
pub const MAX_WORDS: usize = 2_000_000;

/// Lines with their numbers, less padding, blank lines and `#` comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = numbered_lines(text).map(|(number, line)| (number, line.trim()));
    all.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

pub fn read(root: &mut Fields, folder: &Folder, language: &str, faults: &mut Faults) -> Content {
    let answers = folder.read(ANSWERS, faults);
    let has_answers_file = answers.is_some();
    let [guesses, never_shown] =
        [GUESSES, NEVER_SHOWN].map(|file| folder.has(file).then(|| folder.read(file, faults))?);
    let texts = [answers, guesses, never_shown].map(Option::unwrap_or_default);
    let all_words =
        || texts.iter().flat_map(|text| lines(text)).map(|(_, word)| word).take(MAX_WORDS);
    let alphabet = alphabet::read(root, language, all_words());

    let mut listed: BTreeMap<usize, WordsOfLength> = BTreeMap::new();
    let mut count = 0;
    for (file, text) in FILES.into_iter().zip(&texts) {
        for (line, word) in lines(text) {
            count += 1;
            let added = match count {
                ..=MAX_WORDS => add(&mut listed, &alphabet, word, file),
                _ => Err((1, format!("a pack has at most {MAX_WORDS} words."))),
            };
            if let Err((column, message)) = added {
                faults.add(&folder.label(file), Place::Line { line, column }, message);
            }
            if count > MAX_WORDS {
                break;
            }
        }
    }
    let groups = listed.into_iter().filter_map(|(length, listed)| listed.into_group(length));
    let groups: Vec<WordGroup> = groups.collect();
    if has_answers_file && lines(&texts[0]).next().is_none() {
        faults.add(
            &folder.label(ANSWERS),
            Place::File,
            "there are no words. Give one on each line.",
        );
    } else if groups.is_empty() && faults.is_empty() {
        let message = "every answer is listed here, so no secret is left.";
        faults.add(&folder.label(NEVER_SHOWN), Place::File, message);
    }
    Content::Words(Arc::new(WordList::new(alphabet, groups)))
}

/// The words of one length as the files list them.
#[derive(Default)]
struct WordsOfLength {
    tiles: Vec<u16>,
    /// How many of the first words are answers.
    answer_count: usize,
    /// How many of the last words are never shown.
    never_shown_count: usize,
    spellings: BTreeMap<usize, String>,
}

/// A fault comes with its column.
fn add(
    listed: &mut BTreeMap<usize, WordsOfLength>,
    alphabet: &Alphabet,
    word: &str,
    file: &str,
) -> Result<(), (usize, String)> {
    let (row, spelling) = match alphabet.ascii_tiles(word) {
        Some(row) => (row, Cow::Borrowed("")),
        None => {
            let spelled = alphabet.spell(word);
            let tile = |(column, tile): (usize, Result<u16, String>)| {
                tile.map_err(|tile| {
                    let (tile, word) = (quoted(&tile), quoted(word));
                    (column, format!("{tile} in {word} is not in the pack's alphabet."))
                })
            };
            let row: Row =
                (1..).zip(alphabet.tiles(&spelled)).map(tile).collect::<Result<_, _>>()?;
            let plain: String =
                row.iter().map(|&at| alphabet.symbols()[usize::from(at)].id.as_str()).collect();
            (row, if plain == spelled { "".into() } else { spelled.into() })
        }
    };
    if !(2..=MAX_WORD_LENGTH).contains(&row.len()) {
        let (word, length) = (quoted(word), row.len());
        let message =
            format!("a word has 2 to {MAX_WORD_LENGTH} letters, and {word} has {length}.");
        return Err((1, message));
    }
    let listed = listed.entry(row.len()).or_default();
    if !spelling.is_empty() {
        listed.spellings.insert(listed.tiles.len() / row.len(), spelling.into_owned());
    }
    listed.tiles.extend_from_slice(&row);
    listed.answer_count += usize::from(file == ANSWERS);
    listed.never_shown_count += usize::from(file == NEVER_SHOWN);
    Ok(())
}

impl WordsOfLength {
    /// Of several words with the same tiles, the first is kept. `None` for a length with no answer,
    /// which cannot be played.
    fn into_group(mut self, length: usize) -> Option<WordGroup> {
        let word = |at: u32| &self.tiles[at as usize * length..][..length];
        let mut order: Vec<u32> = (0..(self.tiles.len() / length) as u32).collect();
        order.sort_by_key(|&at| word(at));

        let first_never_shown = order.len() - self.never_shown_count;
        let mut group = WordGroup {
            length: length as u8,
            tiles: Vec::with_capacity(self.tiles.len()),
            answers: Vec::new(),
            spellings: Vec::new(),
            never_shown: Vec::new(),
        };
        for (position, alike) in (0..).zip(order.chunk_by(|&a, &b| word(a) == word(b))) {
            let first = alike[0] as usize;
            group.tiles.extend_from_slice(word(alike[0]));
            if alike.iter().any(|&at| at as usize >= first_never_shown) {
                group.never_shown.push(position);
            } else if first < self.answer_count {
                group.answers.push(position);
            }
            group.spellings.extend(self.spellings.remove(&first).map(|it| (position, it)));
        }
        (!group.answers.is_empty()).then_some(group)
    }
}
