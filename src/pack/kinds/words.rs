//! A words pack's alphabet, `answers.txt` and `guesses.txt`.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;
use unicode_segmentation::UnicodeSegmentation;

use super::languages::alphabet_of;
use crate::pack::fault::{Faults, Place};
use crate::pack::fields::Fields;
use crate::pack::folder::Folder;
use crate::rules::Content;
use crate::rules::kinds::words::{Alphabet, MAX_WORD_LENGTH, WordGroup, WordList, without_accents};
use crate::text::{is_mark, quoted};

pub const ANSWERS: &str = "answers.txt";
pub const GUESSES: &str = "guesses.txt";
pub const MAX_WORDS: usize = 2_000_000;
const MAX_LETTERS: usize = 30_000;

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

/// Lines with their numbers, less padding, blank lines and `#` comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(all).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The alphabet of a pack whose file gives none: the language's, and any other letter in `words`.
/// In a language that we do not know, any accent may make a letter, so none is folded.
pub fn default_alphabet<'a>(language: &str, words: impl Iterator<Item = &'a str>) -> Alphabet {
    let known = alphabet_of(language);
    let mut alphabet = Alphabet::new(language, known.unwrap_or_default().chars().map(String::from));
    let mut others = BTreeSet::new();
    for word in words.filter(|word| alphabet.ascii_tiles(word).is_none()) {
        let word = alphabet.spell(word);
        let unknown = alphabet
            .tiles(&word)
            .into_iter()
            .filter_map(Result::err)
            .filter(|tile| is_letter(tile));
        others.extend(
            unknown
                .map(|tile| if known.is_some() { without_accents(tile) } else { tile.to_owned() }),
        );
    }
    others.into_iter().take(MAX_LETTERS).for_each(|letter| alphabet.add(letter));
    alphabet
}

pub fn read(root: &mut Fields, folder: &Folder, language: &str, faults: &mut Faults) -> Content {
    let answers = folder.read(ANSWERS, faults);
    let guesses = folder.has(GUESSES).then(|| folder.read(GUESSES, faults)).flatten();
    let has_answers_file = answers.is_some();
    let texts = [answers, guesses].map(Option::unwrap_or_default);
    let all_words =
        || texts.iter().flat_map(|text| lines(text)).map(|(_, word)| word).take(MAX_WORDS);
    let alphabet =
        read_alphabet(root, language).unwrap_or_else(|| default_alphabet(language, all_words()));

    let mut listed: BTreeMap<usize, Listed> = BTreeMap::new();
    let mut count = 0;
    for (file, text) in [ANSWERS, GUESSES].into_iter().zip(&texts) {
        for (line, word) in lines(text) {
            count += 1;
            let added = match count {
                ..=MAX_WORDS => add(&mut listed, &alphabet, word, file == ANSWERS),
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
    if has_answers_file && lines(&texts[0]).next().is_none() {
        faults.add(
            &folder.label(ANSWERS),
            Place::File,
            "there are no words. Give one on each line.",
        );
    }
    let groups = listed.into_iter().filter_map(|(length, listed)| listed.into_group(length));
    Content::Words(Arc::new(WordList::new(alphabet, groups.collect())))
}

fn read_alphabet(root: &mut Fields, language: &str) -> Option<Alphabet> {
    let mut alphabet = Alphabet::new(language, []);
    let letters: Vec<String> = match root.optional("alphabet")? {
        Letters::Joined(text) => alphabet
            .spell(&text)
            .split_whitespace()
            .flat_map(|part| part.graphemes(true))
            .map(String::from)
            .collect(),
        Letters::Listed(letters) => letters.iter().map(|letter| alphabet.spell(letter)).collect(),
    };
    if let Some(wrong) = letters
        .iter()
        .find(|letter| letter.graphemes(true).count() != 1 || letter.contains(char::is_control))
    {
        root.fault("alphabet", format!("{} is not one letter.", quoted(wrong)));
        return None;
    }
    if !(2..=MAX_LETTERS).contains(&letters.len()) {
        root.fault("alphabet", format!("an alphabet has 2 to {MAX_LETTERS} letters."));
        return None;
    }
    letters.into_iter().for_each(|letter| alphabet.add(letter));
    Some(alphabet)
}

/// The words of one length as the files list them, answers first.
#[derive(Default)]
struct Listed {
    tiles: Vec<u16>,
    answer_count: usize,
    spellings: BTreeMap<usize, String>,
}

/// A fault comes with its column.
fn add(
    listed: &mut BTreeMap<usize, Listed>,
    alphabet: &Alphabet,
    word: &str,
    is_answer: bool,
) -> Result<(), (usize, String)> {
    let (row, spelling) = match alphabet.ascii_tiles(word) {
        Some(row) => (row, Cow::Borrowed("")),
        None => {
            let spelled = alphabet.spell(word);
            let tile = |(column, tile): (usize, Result<u16, &str>)| {
                tile.map_err(|tile| {
                    (
                        column,
                        format!(
                            "{} in {} is not in the pack's alphabet.",
                            quoted(tile),
                            quoted(word)
                        ),
                    )
                })
            };
            let row: crate::rules::Row =
                (1..).zip(alphabet.tiles(&spelled)).map(tile).collect::<Result<_, _>>()?;
            let plain: String =
                row.iter().map(|&at| alphabet.symbols()[usize::from(at)].id.as_str()).collect();
            (row, if plain == spelled { "".into() } else { spelled.into() })
        }
    };
    if !(2..=MAX_WORD_LENGTH).contains(&row.len()) {
        return Err((
            1,
            format!(
                "a word has 2 to {MAX_WORD_LENGTH} letters, and {} has {}.",
                quoted(word),
                row.len()
            ),
        ));
    }
    let listed = listed.entry(row.len()).or_default();
    if !spelling.is_empty() {
        listed.spellings.insert(listed.tiles.len() / row.len(), spelling.into_owned());
    }
    listed.tiles.extend_from_slice(&row);
    listed.answer_count += usize::from(is_answer);
    Ok(())
}

impl Listed {
    /// Of words that fold alike the first stays. A length with no answer cannot be played.
    fn into_group(mut self, length: usize) -> Option<WordGroup> {
        let word = |at: u32| &self.tiles[at as usize * length..][..length];
        let mut order: Vec<u32> = (0..(self.tiles.len() / length) as u32).collect();
        order.sort_by_key(|&at| word(at));
        order.dedup_by_key(|at| word(*at));

        let tiles = Vec::with_capacity(order.len() * length);
        let mut group =
            WordGroup { length: length as u8, tiles, answers: Vec::new(), spellings: Vec::new() };
        for (position, at) in (0..).zip(order) {
            group.tiles.extend_from_slice(word(at));
            group.answers.extend(((at as usize) < self.answer_count).then_some(position));
            group
                .spellings
                .extend(self.spellings.remove(&(at as usize)).map(|spelling| (position, spelling)));
        }
        (self.answer_count > 0).then_some(group)
    }
}
