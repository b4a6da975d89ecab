//! The `words` kind: a secret is a word from a list.

mod alphabet;
mod typing;

use minicbor::{Decode, Encode};
use smallvec::SmallVec;

use crate::refusal::{Facts, Refusal};
use crate::rules::item::{Item, Typed};
use crate::rules::kind::{Kind, PackKind, ShownItem};
use crate::rules::scoring::row::{self, Row, Symbol};
use crate::rules::scoring::symmetry::Symmetry;
use crate::rules::settings::{Feedback, Rules};
use crate::text::{excerpt, quoted};
pub use alphabet::{Alphabet, MAX_LETTER_LENGTH, MAX_WORD_LENGTH, ReadAs, without_accents};

/// The words of one length. An `Item` is a position in this list.
#[derive(Clone, Encode, Decode)]
pub struct WordGroup {
    #[n(0)]
    pub length: u8,
    /// Every allowed guess, in the alphabet's order, one after another.
    #[n(1)]
    pub tiles: Vec<u16>,
    /// The positions of the words that may be drawn: ascending, and at least one.
    #[n(2)]
    pub answers: Vec<u32>,
    /// The words that are not spelled as their tiles are, by ascending position.
    #[n(3)]
    pub spellings: Vec<(u32, String)>,
    /// The positions of the words that are taken as guesses and never shown otherwise: ascending,
    /// and none an answer.
    #[n(4)]
    pub never_shown: Vec<u32>,
}

impl WordGroup {
    fn count(&self) -> usize {
        self.tiles.len() / usize::from(self.length)
    }

    fn word(&self, at: usize) -> &[u16] {
        &self.tiles[at * usize::from(self.length)..][..self.length.into()]
    }

    fn may_show(&self, at: usize) -> bool {
        self.never_shown.binary_search(&(at as u32)).is_err()
    }

    fn find(&self, row: &[u16]) -> Option<usize> {
        let (mut low, mut high) = (0, self.count());
        while low < high {
            let middle = low.midpoint(high);
            match self.word(middle).cmp(row) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

pub struct WordList {
    alphabet: Alphabet,
    groups: Vec<WordGroup>,
    lengths: Vec<u8>,
}

impl WordList {
    /// `groups` come by ascending length.
    pub fn new(alphabet: Alphabet, groups: Vec<WordGroup>) -> Self {
        Self { alphabet, lengths: groups.iter().map(|group| group.length).collect(), groups }
    }

    /// The answers, the other words that may be shown, and those that never are.
    pub fn by_use(&self) -> [Vec<String>; 3] {
        let mut lists = [const { Vec::new() }; 3];
        for group in &self.groups {
            for at in 0..group.count() {
                let is_answer = group.answers.binary_search(&(at as u32)).is_ok();
                let list = if is_answer { 0 } else { 2 - usize::from(group.may_show(at)) };
                lists[list].push(self.spell(group, at).text.into_owned());
            }
        }
        lists
    }

    fn spell<'a>(&'a self, group: &'a WordGroup, position: usize) -> ShownItem<'a> {
        let symbols = self.alphabet.symbols();
        let ids: SmallVec<[&str; 8]> =
            group.word(position).iter().map(|&at| symbols[usize::from(at)].id.as_str()).collect();
        let text = match group.spellings.binary_search_by_key(&position, |&(at, _)| at as usize) {
            Ok(found) => group.spellings[found].1.as_str().into(),
            Err(_) => ids.concat().into(),
        };
        ShownItem { text, symbols: Some(ids), entry: None }
    }

    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    pub fn into_parts(self) -> (Alphabet, Vec<WordGroup>) {
        (self.alphabet, self.groups)
    }

    pub fn groups(&self) -> &[WordGroup] {
        &self.groups
    }

    fn group(&self, rules: &Rules) -> &WordGroup {
        &self.groups[self.lengths.partition_point(|&length| Some(length) < rules.length)]
    }
}

impl Kind for WordList {
    fn name(&self) -> PackKind {
        PackKind::Words
    }

    fn feedbacks(&self) -> &'static [Feedback] {
        row::FEEDBACKS
    }

    fn default_rules(&self) -> Rules {
        let commonest = self.groups.iter().rev().max_by_key(|group| group.answers.len());
        Rules {
            length: Some(commonest.map_or(5, |group| group.length)),
            ..Rules::plain(6, Feedback::Slots)
        }
    }

    fn symbols(&self) -> Option<&[Symbol]> {
        Some(self.alphabet.symbols())
    }

    fn lengths(&self) -> Option<&[u8]> {
        Some(&self.lengths)
    }

    fn parse(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        let (row, word) = self.alphabet.read_guess(rules, typed, "letter")?;
        // No near words are suggested: in a pack with no wider list, they would be its answers.
        self.group(rules).find(&row).map(Item::from_index).ok_or_else(|| {
            let detail = format!("{} is not in the word list. Try another word.", quoted(&word));
            Refusal::of(Facts::NotInList { word: excerpt(&word) }, detail)
        })
    }

    /// The end of a game shows its secret to whoever played it.
    fn parse_secret(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        let item = self.parse(rules, typed)?;
        let detail = "That word may be guessed, but is never the secret. Choose another.";
        self.may_show(rules, item)
            .then_some(item)
            .ok_or_else(|| Refusal::of(Facts::NeverSecret, detail))
    }

    fn may_show(&self, rules: &Rules, item: Item) -> bool {
        self.group(rules).may_show(item.index())
    }

    fn holds(&self, rules: &Rules, item: Item) -> bool {
        item.0 < self.group(rules).count() as u128
    }

    fn show(&self, rules: &Rules, item: Item) -> ShownItem<'_> {
        self.spell(self.group(rules), item.index())
    }

    fn row(&self, rules: &Rules, item: Item) -> Row {
        Row::from_slice(self.group(rules).word(item.index()))
    }

    fn secret_count(&self, rules: &Rules) -> u128 {
        // A pack with faults may have no words, and its presets are still checked.
        if self.groups.is_empty() { 0 } else { self.group(rules).answers.len() as u128 }
    }

    fn choosable_count(&self, rules: &Rules) -> Option<usize> {
        let group = self.group(rules);
        Some(group.count() - group.never_shown.len())
    }

    fn guesses(&self, rules: &Rules, _: &Symmetry, most: usize) -> Vec<Item> {
        let group = self.group(rules);
        (0..group.count())
            .filter(|&at| group.may_show(at))
            .take(most)
            .map(Item::from_index)
            .collect()
    }

    fn nth_secret(&self, rules: &Rules, n: u128) -> Item {
        Item(self.group(rules).answers[n as usize].into())
    }
}
