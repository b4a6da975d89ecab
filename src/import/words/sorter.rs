//! Sorts what is listed into answers, words that may only be guessed, and what is left out.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};

use super::listing::Listed;
use crate::import::report::Examples;
use crate::pack::words::is_letter;
use crate::rules::Row;
use crate::rules::kinds::words::{Alphabet, MAX_LETTER_LENGTH, MAX_WORD_LENGTH};

/// Whether `text` is only letters, of `alphabet` or not, and as many as a word may have.
pub fn is_word(text: &str, alphabet: &Alphabet) -> bool {
    let fits = |length: usize| (2..=MAX_WORD_LENGTH).contains(&length);
    if text.chars().nth(4 * MAX_LETTER_LENGTH * MAX_WORD_LENGTH).is_some() {
        return false;
    }
    let word = alphabet.spell(text);
    alphabet.ascii_tiles(&word).map(|row| fits(row.len())).unwrap_or_else(|| {
        let tiles = alphabet.tiles(&word);
        // Where an apostrophe is a letter, a word in quotes is still no word.
        word.starts_with(char::is_alphabetic)
            && fits(tiles.len())
            && tiles.iter().all(|tile| tile.as_ref().err().is_none_or(|other| is_letter(other)))
    })
}

/// Words in lower case, a line for each.
#[derive(Default)]
pub struct Words {
    pub text: String,
    pub count: usize,
}

impl Words {
    fn push(&mut self, word: &str) {
        self.text.extend([word, "\n"]);
        self.count += 1;
    }
}

/// Every answer must be added before any guess.
pub struct Sorter<'a> {
    alphabet: &'a Alphabet,
    /// A hash of the tiles of each word so far.
    seen: HashSet<u64>,
    hasher: RandomState,
    pub answers: Words,
    pub guesses: Words,
    /// How many answers have each number of tiles.
    pub lengths: BTreeMap<usize, usize>,
    /// The answers that fold as an earlier one does.
    pub repeats: Examples,
    /// How many guesses have a length that no answer has.
    pub unplayable: usize,
}

impl<'a> Sorter<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        Self {
            alphabet,
            seen: HashSet::new(),
            hasher: RandomState::new(),
            answers: Words::default(),
            guesses: Words::default(),
            lengths: BTreeMap::new(),
            repeats: Examples::default(),
            unplayable: 0,
        }
    }

    /// The word's length in tiles, unless an earlier word has the same tiles.
    fn new_length(&mut self, word: &str) -> Option<usize> {
        let tiles = || self.alphabet.tiles(word).into_iter().flatten().collect();
        let row: Row = self.alphabet.ascii_tiles(word).unwrap_or_else(tiles);
        self.seen.insert(self.hasher.hash_one(&row)).then_some(row.len())
    }

    pub fn add_answer(&mut self, listed: Listed) {
        let word = self.alphabet.spell(listed.text);
        match self.new_length(&word) {
            Some(length) => {
                *self.lengths.entry(length).or_default() += 1;
                self.answers.push(&word);
            }
            None => self.repeats.add(|| listed.cite()),
        }
    }

    /// Returns false if the word is in the pack already.
    pub fn add_guess(&mut self, listed: Listed) -> bool {
        let word = self.alphabet.spell(listed.text);
        let Some(length) = self.new_length(&word) else { return false };
        match self.lengths.contains_key(&length) {
            true => self.guesses.push(&word),
            false => self.unplayable += 1,
        }
        true
    }
}
