//! The `code` kind: a secret is a row of symbols, such as digits or colours.

mod odometer;
mod typing;

use std::collections::HashMap;

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use crate::refusal::Refusal;
use crate::rules::item::{Item, Turn, Typed};
use crate::rules::kind::{Kind, PackKind, ShownItem};
use crate::rules::scoring::relabellings::Relabellings;
use crate::rules::scoring::row::{self, Row, Symbol};
use crate::rules::scoring::symmetry::Symmetry;
use crate::rules::settings::{Feedback, Repeats, Rules};
use crate::text::{caseless, longest_typing};
use odometer::Odometer;

/// An `Item` has a byte for each position.
pub const MAX_CODE_LENGTH: u8 = 16;
/// With `MAX_CODE_LENGTH`, this keeps the number of secrets within a `u128`.
pub const MAX_SYMBOLS: usize = 100;

/// What may stand between the symbols of a guess.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '、' | '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub struct CodeSet {
    symbols: Vec<Symbol>,
    lengths: Vec<u8>,
    /// Every id is one character, so a row is written with no separator.
    compact: bool,
    /// Ids, numbers and labels, without case.
    spellings: HashMap<String, u16>,
    /// The most characters that a row can be typed in, apart from separators.
    longest_row: usize,
}

impl CodeSet {
    /// `lengths` is sorted and not empty.
    pub fn new(symbols: Vec<Symbol>, lengths: Vec<u8>) -> Self {
        let numbered = || (0u16..).zip(&symbols);
        // Of two equal spellings the later stays, so an id wins over a number, and that over a label.
        let labels = numbered().map(|(at, symbol)| (caseless(&symbol.label), at));
        let numbers = numbered().filter_map(|(at, symbol)| Some((symbol.number?.to_string(), at)));
        let ids = numbered().map(|(at, symbol)| (caseless(&symbol.id), at));
        let spellings: HashMap<_, _> = labels.chain(numbers).chain(ids).collect();
        let compact = symbols.iter().all(|symbol| symbol.id.graphemes(true).count() == 1);
        let longest = spellings.keys().map(|spelling| spelling.chars().count()).max().unwrap_or(0);
        let longest_row = longest_typing(longest * usize::from(MAX_CODE_LENGTH));
        Self { symbols, lengths, compact, spellings, longest_row }
    }

    fn in_play(&self, rules: &Rules) -> &[Symbol] {
        &self.symbols[..rules.symbol_count.map_or(self.symbols.len(), usize::from)]
    }

    /// Each turn, with the row of its guess.
    fn with_rows(&self, rules: &Rules, turns: &[Turn]) -> Vec<(Row, Turn)> {
        turns.iter().map(|&turn| (self.row(rules, turn.guess), turn)).collect()
    }

    /// How many symbols a secret can have at each position, given those before it.
    fn choices(&self, rules: &Rules) -> impl DoubleEndedIterator<Item = u128> {
        let count = self.in_play(rules).len();
        let distinct = rules.repeats != Some(Repeats::Any);
        (0..rules.row_length()).map(move |at| (if distinct { count - at } else { count }) as u128)
    }
}

fn pack(row: &[u16]) -> Item {
    Item(row.iter().rev().fold(0, |packed, &symbol| packed << 8 | u128::from(symbol)))
}

impl Kind for CodeSet {
    fn name(&self) -> PackKind {
        PackKind::Code
    }

    fn feedbacks(&self) -> &'static [Feedback] {
        row::FEEDBACKS
    }

    fn default_rules(&self) -> Rules {
        Rules {
            length: self.lengths.iter().copied().min_by_key(|length| length.abs_diff(4)),
            symbol_count: Some(self.symbols.len() as u8),
            repeats: Some(Repeats::Any),
            ..Rules::plain(10, Feedback::Counts)
        }
    }

    fn symbols(&self) -> Option<&[Symbol]> {
        Some(&self.symbols)
    }

    fn lengths(&self) -> Option<&[u8]> {
        Some(&self.lengths)
    }

    fn parse(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        self.parse_row(rules, typed, rules.repeats != Some(Repeats::None))
    }

    fn parse_secret(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        self.parse_row(rules, typed, rules.repeats == Some(Repeats::Any))
    }

    fn holds(&self, rules: &Rules, item: Item) -> bool {
        let count = self.in_play(rules).len();
        item.to_bytes().iter().all(|&symbol| usize::from(symbol) < count)
    }

    fn show(&self, rules: &Rules, item: Item) -> ShownItem<'_> {
        let row = self.row(rules, item);
        let ids: SmallVec<_> =
            row.iter().map(|&at| self.symbols[usize::from(at)].id.as_str()).collect();
        let text = ids.join(if self.compact { "" } else { " " });
        ShownItem { text: text.into(), symbols: Some(ids), entry: None }
    }

    fn row(&self, rules: &Rules, item: Item) -> Row {
        Row::from_buf_and_len(item.to_bytes().map(u16::from), rules.row_length())
    }

    fn secret_count(&self, rules: &Rules) -> u128 {
        self.choices(rules).product()
    }

    fn guesses(&self, rules: &Rules, symmetry: &Symmetry, most: usize) -> Vec<Item> {
        let (count, may_repeat) =
            (self.in_play(rules).len() as u16, rules.repeats != Some(Repeats::None));
        let (mut guesses, mut row, mut next) = (Vec::new(), Row::new(), 0);
        while guesses.len() < most {
            let fits = |symbol: &u16| {
                (may_repeat || !row.contains(symbol)) && symmetry.allows(&row, *symbol)
            };
            match (next..count).find(fits) {
                Some(symbol) if row.len() + 1 == rules.row_length() => {
                    guesses.push(Item(pack(&row).0 | u128::from(symbol) << (8 * row.len())));
                    next = symbol + 1;
                }
                Some(symbol) => {
                    row.push(symbol);
                    next = 0;
                }
                None => match row.pop() {
                    Some(symbol) => next = symbol + 1,
                    None => break,
                },
            }
        }
        guesses
    }

    fn symmetry(&self, rules: &Rules, turns: &[Turn], secrets: &[Item]) -> Symmetry {
        let turns = self.with_rows(rules, turns);
        let secrets = secrets.iter().map(|&secret| self.row(rules, secret));
        Symmetry::of_code(rules, self.in_play(rules).len(), &turns, secrets)
    }

    fn relabellings(&self, rules: &Rules, turns: &[Turn]) -> Option<Relabellings> {
        let turns = self.with_rows(rules, turns);
        Some(Relabellings::new(rules, self.in_play(rules).len(), &turns))
    }

    fn secrets<'a>(&'a self, rules: &'a Rules) -> Box<dyn Iterator<Item = Item> + 'a> {
        let may_repeat = rules.repeats == Some(Repeats::Any);
        Box::new(Odometer::new(self.in_play(rules).len(), rules.row_length(), may_repeat))
    }

    /// Secrets come in dictionary order.
    fn nth_secret(&self, rules: &Rules, mut n: u128) -> Item {
        let mut row = Row::new();
        for choices in self.choices(rules).rev() {
            row.push((n % choices) as u16);
            n /= choices;
        }
        row.reverse();
        if rules.repeats != Some(Repeats::Any) {
            // Each digit counted only the symbols still unused; put the used ones back.
            for at in (0..row.len()).rev() {
                let taken = row[at];
                row[at + 1..].iter_mut().for_each(|later| *later += u16::from(*later >= taken));
            }
        }
        pack(&row)
    }
}
