//! How a words pack turns what is typed into tiles.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use icu_normalizer::DecomposingNormalizerBorrowed;
use unicode_segmentation::UnicodeSegmentation;

use crate::rules::scoring::row::{Row, Symbol};
use crate::text::{is_accent, nfc};

/// Pairs of a letter and another spelling of it, which is tried only where the alphabet lacks the
/// letter.
const VARIANTS: [(&str, &str); 19] = [
    ("æ", "ae"),
    ("œ", "oe"),
    ("ĳ", "ij"),
    ("ş", "ș"),
    ("ș", "ş"),
    ("ţ", "ț"),
    ("ς", "σ"),
    ("ך", "כ"),
    ("ם", "מ"),
    ("ן", "נ"),
    ("ף", "פ"),
    ("ץ", "צ"),
    ("أ", "ا"),
    ("إ", "ا"),
    ("آ", "ا"),
    // Lam with alef, which some Arabic keyboards send as one character.
    ("\u{fefb}", "لا"),
    ("\u{fef7}", "لأ"),
    ("\u{fef9}", "لإ"),
    ("\u{fef5}", "لآ"),
];

/// A `Mark` has two bits for each tile.
pub const MAX_WORD_LENGTH: usize = 31;
/// In graphemes, as `c’h` has three.
pub const MAX_LETTER_LENGTH: usize = 4;

/// Characters that stand for other text, in words, guesses and letters alike.
pub type ReadAs = BTreeMap<char, String>;

pub struct Alphabet {
    language: LanguageIdentifier,
    read_as: ReadAs,
    symbols: Vec<Symbol>,
    /// Each letter's position in `symbols`, by its spelling once `read_as` is applied.
    positions: HashMap<String, u16>,
    /// `positions` by byte, for ASCII letters. It is empty where some letter has several graphemes,
    /// since two bytes may then make one tile.
    ascii: Vec<Option<u16>>,
    /// The graphemes in the longest letter.
    longest: usize,
}

impl Alphabet {
    /// `letters` are in lower case NFC.
    pub fn new(language: &str, read_as: ReadAs, letters: impl IntoIterator<Item = String>) -> Self {
        let mut alphabet = Self {
            language: language.parse().unwrap_or(LanguageIdentifier::UNKNOWN),
            read_as,
            symbols: Vec::new(),
            positions: HashMap::new(),
            ascii: vec![None; 128],
            longest: 1,
        };
        letters.into_iter().for_each(|letter| alphabet.add(letter));
        alphabet
    }

    pub fn add(&mut self, letter: String) {
        let Ok(position) = u16::try_from(self.symbols.len()) else { return };
        let read = self.rewrite(&letter).into_owned();
        if self.positions.contains_key(&read) {
            return;
        }
        let length = |text: &str| text.graphemes(true).count();
        self.longest = self.longest.max(length(&read));
        match letter.as_bytes() {
            _ if self.longest > 1 => self.ascii.clear(),
            &[byte] if read == letter => self.ascii[usize::from(byte)] = Some(position),
            _ => {}
        }
        // ß has no capital of one letter, and a tile must not grow.
        let capital = CaseMapper::new().uppercase_to_string(&letter, &self.language);
        let capital = Some(nfc(&capital).into_owned()).filter(|it| length(it) == length(&letter));
        let label = capital.unwrap_or_else(|| letter.clone());
        self.positions.insert(read, position);
        self.symbols.push(Symbol { id: letter, number: None, label, color: None });
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub fn read_as(&self) -> &ReadAs {
        &self.read_as
    }

    fn rewrite<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if !text.contains(|c| self.read_as.contains_key(&c)) {
            return text.into();
        }
        let read = |(at, c): (usize, char)| {
            self.read_as.get(&c).map_or(&text[at..at + c.len_utf8()], String::as_str)
        };
        nfc(&text.char_indices().map(read).collect::<String>()).into_owned().into()
    }

    /// Lower case NFC, by the language's rules, with its accents.
    pub fn spell(&self, typed: &str) -> String {
        let typed = typed.trim();
        if typed.is_ascii() && !typed.contains('I') {
            return typed.to_ascii_lowercase();
        }
        nfc(&CaseMapper::new().lowercase_to_string(&nfc(typed), &self.language)).into_owned()
    }

    /// The tiles of a word that is plain letters of the alphabet, all ASCII.
    pub fn ascii_tiles(&self, word: &str) -> Option<Row> {
        word.bytes().map(|byte| *self.ascii.get(usize::from(byte))?).collect()
    }

    /// The tiles of a `spell`ed word, with an `Err` for each grapheme that folds to no letter. The
    /// longest letter that fits is taken first.
    pub fn tiles(&self, word: &str) -> Vec<Result<u16, String>> {
        let word = self.rewrite(word);
        let graphemes: Vec<&str> = word.graphemes(true).collect();
        let (mut rest, mut tiles) = (&graphemes[..], Vec::with_capacity(graphemes.len()));
        while let [grapheme, after @ ..] = rest {
            let digraph = (2..=self.longest.min(rest.len())).rev().find_map(|length| {
                Some((*self.positions.get(&rest[..length].concat())?, &rest[length..]))
            });
            rest = digraph.map_or(after, |(_, after)| after);
            match digraph.map(|(tile, _)| Row::from_slice(&[tile])).or_else(|| self.fold(grapheme))
            {
                Some(folded) => tiles.extend(folded.into_iter().map(Ok)),
                None => tiles.push(Err((*grapheme).to_owned())),
            }
        }
        tiles
    }

    /// The ids of the tiles that `typed` makes, without whatever makes none.
    pub fn letters_in(&self, typed: &str) -> Vec<&str> {
        let tiles = self.tiles(&self.spell(typed)).into_iter().flatten();
        tiles.map(|at| self.symbols[usize::from(at)].id.as_str()).collect()
    }

    /// A letter of the alphabet is itself. Anything else loses as few accents as make it one, so
    /// that Vietnamese ấ is â and not a.
    fn fold(&self, grapheme: &str) -> Option<Row> {
        let letter =
            |text: &str| self.positions.get(text).map(|&position| Row::from_slice(&[position]));
        let variant = |text: &str| {
            let (_, other) = VARIANTS.iter().find(|(variant, _)| *variant == text)?;
            other.graphemes(true).map(|part| self.positions.get(part).copied()).collect()
        };
        letter(grapheme).or_else(|| variant(grapheme)).or_else(|| {
            let bare = without_accents(grapheme);
            let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(grapheme);
            let mut accents = decomposed.chars().filter(|&c| is_accent(c));
            accents
                .find_map(|accent| letter(&nfc(&format!("{bare}{accent}"))))
                .or_else(|| letter(&bare))
                .or_else(|| variant(&bare))
        })
    }
}

pub fn without_accents(grapheme: &str) -> String {
    let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(grapheme);
    nfc(&decomposed.replace(is_accent, "")).into_owned()
}
