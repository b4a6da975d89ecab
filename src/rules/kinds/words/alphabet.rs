//! How a words pack turns what is typed into tiles.

use std::collections::HashMap;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use icu_normalizer::DecomposingNormalizerBorrowed;
use unicode_segmentation::UnicodeSegmentation;

use crate::rules::scoring::row::{Row, Symbol};
use crate::text::{is_accent, nfc};

/// Other spellings of a letter, tried only where the alphabet lacks the first.
const VARIANTS: [(&str, &str); 15] = [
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
];

pub struct Alphabet {
    language: LanguageIdentifier,
    symbols: Vec<Symbol>,
    positions: HashMap<String, u16>,
    /// `positions` for the commonest letters, without hashing.
    ascii: [Option<u16>; 128],
}

impl Alphabet {
    /// `letters` are graphemes in lower case NFC.
    pub fn new(language: &str, letters: impl IntoIterator<Item = String>) -> Self {
        let language = language.parse().unwrap_or(LanguageIdentifier::UNKNOWN);
        let mut alphabet =
            Self { language, symbols: Vec::new(), positions: HashMap::new(), ascii: [None; 128] };
        letters.into_iter().for_each(|letter| alphabet.add(letter));
        alphabet
    }

    pub fn add(&mut self, letter: String) {
        let Ok(position) = u16::try_from(self.symbols.len()) else { return };
        if self.positions.contains_key(&letter) {
            return;
        }
        if let [byte] = letter.as_bytes() {
            self.ascii[usize::from(*byte)] = Some(position);
        }
        // ß has no capital of one letter, and a tile must not become two.
        let capital =
            nfc(&CaseMapper::new().uppercase_to_string(&letter, &self.language)).into_owned();
        let label = if capital.graphemes(true).count() == 1 { capital } else { letter.clone() };
        self.positions.insert(letter.clone(), position);
        self.symbols.push(Symbol { id: letter, number: None, label, color: None });
    }

    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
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

    /// The tiles of a `spell`ed word, with each grapheme that folds to none in its place.
    pub fn tiles<'a>(&self, word: &'a str) -> Vec<Result<u16, &'a str>> {
        let mut tiles = Vec::with_capacity(word.len());
        for grapheme in word.graphemes(true) {
            match self.fold(grapheme) {
                Some(folded) => tiles.extend(folded.into_iter().map(Ok)),
                None => tiles.push(Err(grapheme)),
            }
        }
        tiles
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
