//! What a guess is and what hint it earns. No clock, no I/O and no randomness.

mod alphabet;
mod attribute;
mod catalog;
mod changes;
mod code;
mod hint;
mod lanes;
mod mode;
mod names;
mod puzzle;
mod row;
mod settings;
mod symmetry;
#[cfg(test)]
mod tests;
mod words;

use serde::{Deserialize, Serialize};

pub use alphabet::{Alphabet, without_accents};
pub use attribute::{Attribute, AttributeType, AttributeValue, Cell, Comparison, PlainNumber};
pub use catalog::{Catalog, Entry};
pub use changes::RuleChanges;
pub use code::{CodeSet, MAX_CODE_LENGTH, MAX_SYMBOLS, is_separator};
pub use hint::{Direction, Hint, Outcome, Slot};
pub use lanes::{Copies, LANES, LaneScorer, Lanes, Tile};
pub use puzzle::{Kind, PackKind, Puzzle, Shown};
pub use row::{Row, Symbol};
pub use settings::{Feedback, MAX_HINTED_ATTRIBUTES, Mode, Repeats, Rules, UNLIMITED};
pub use symmetry::Symmetry;
pub use words::{MAX_WORD_LENGTH, WordGroup, WordList};

/// A guess or a secret, packed. Only the puzzle that made it can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Item(u128);

impl Item {
    pub fn to_bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }

    pub fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(u128::from_le_bytes(bytes))
    }

    fn from_index(index: usize) -> Self {
        Self(index as u128)
    }

    fn index(self) -> usize {
        self.0 as usize
    }
}

/// A hint, packed. The lowest bit says "won", which no hint implies: two entries may share every
/// attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Mark(u64);

impl Mark {
    fn new(hint_bits: u64, won: bool) -> Self {
        Self(hint_bits << 1 | u64::from(won))
    }

    fn hint_bits(self) -> u64 {
        self.0 >> 1
    }

    /// Whether a player sees the same hint in both, won or not.
    pub fn reads_as(self, other: Self) -> bool {
        self.hint_bits() == other.hint_bits()
    }

    pub fn won(self) -> bool {
        self.0 & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub guess: Item,
    pub mark: Mark,
}

/// A guess as it was sent.
#[derive(Clone, Debug)]
pub enum Typed {
    Text(String),
    /// One string for each symbol.
    Symbols(Vec<String>),
}

impl From<&str> for Typed {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
