//! The `code` kind: a secret is a row of symbols, such as digits or colours.

mod odometer;

use std::borrow::Cow;
use std::collections::HashMap;

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use crate::refusal::{Facts, Refusal};
use crate::rules::item::{Item, Turn, Typed};
use crate::rules::kind::{Kind, PackKind, ShownItem};
use crate::rules::scoring::relabellings::Relabellings;
use crate::rules::scoring::row::{self, Row, Symbol};
use crate::rules::scoring::symmetry::Symmetry;
use crate::rules::settings::{Feedback, Repeats, Rules};
use crate::text::{caseless, either, excerpt, longest_typing, near_names, quoted};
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
        let spellings: HashMap<_, _> = (numbered()
            .map(|(at, symbol)| (caseless(&symbol.label), at)))
        .chain(numbered().filter_map(|(at, symbol)| Some((symbol.number?.to_string(), at))))
        .chain(numbered().map(|(at, symbol)| (caseless(&symbol.id), at)))
        .collect();
        let compact = symbols.iter().all(|symbol| symbol.id.graphemes(true).count() == 1);
        let longest = spellings.keys().map(|spelling| spelling.chars().count()).max().unwrap_or(0);
        let longest_row = longest_typing(longest * usize::from(MAX_CODE_LENGTH));
        Self { symbols, lengths, compact, spellings, longest_row }
    }

    /// Text too long to be a row is refused in any case, and folding it could take milliseconds.
    fn fold_case<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match text.chars().filter(|&c| !is_separator(c)).nth(self.longest_row) {
            Some(_) => text.into(),
            None => caseless(text).into(),
        }
    }

    fn in_play(&self, rules: &Rules) -> &[Symbol] {
        &self.symbols[..rules.symbol_count.map_or(self.symbols.len(), usize::from)]
    }

    /// A row as `show` writes it, split before its case is folded: folding makes two symbols of `ß`
    /// or `Ⅳ`. It may need splitting within a grapheme too, since 🇦 beside 🇧 is one.
    fn read_as_shown(&self, rules: &Rules, text: &str) -> Option<Row> {
        let text = Some(text.trim()).filter(|text| !text.is_ascii())?;
        let read = |parts: Vec<&str>| -> Option<Row> {
            let symbol = |part: &&str| self.symbol_in_play(rules, &self.fold_case(part));
            (parts.len() == rules.row_length()).then(|| parts.iter().map(symbol).collect())?
        };
        match self.compact {
            true => read(text.graphemes(true).collect())
                .or_else(|| read(text.split_inclusive(|_| true).collect())),
            false => read(text.split_whitespace().collect()),
        }
    }

    fn symbol_in_play(&self, rules: &Rules, spelling: &str) -> Option<u16> {
        let count = self.in_play(rules).len();
        self.spellings.get(spelling).copied().filter(|&at| usize::from(at) < count)
    }

    fn split<'a>(&self, text: &'a str) -> SmallVec<[&'a str; 16]> {
        let parts: SmallVec<[&str; 16]> =
            text.split(is_separator).filter(|part| !part.is_empty()).collect();
        let is_symbol = |part: &str| self.spellings.contains_key(part);
        // No row is one symbol long, so a lone "12" is 1 and 2, and a lone "ss" is no ß.
        let is_a_row = |part: &str| {
            part.bytes().all(|byte| byte.is_ascii_digit())
                || (self.compact || !is_symbol(part)) && characters(part).all(is_symbol)
        };
        match parts[..] {
            [only] if is_a_row(only) => characters(only).collect(),
            _ if self.compact => parts
                .iter()
                .flat_map(|&part| {
                    if is_symbol(part) {
                        SmallVec::from_slice(&[part])
                    } else {
                        characters(part).collect::<SmallVec<[_; 16]>>()
                    }
                })
                .collect(),
            _ => parts,
        }
    }

    fn read(&self, rules: &Rules, parts: &[&str]) -> Result<Row, Refusal> {
        row::check_length(rules, parts.len(), "symbol").map_err(|mut refusal| {
            let in_turn: Row =
                (0..self.in_play(rules).len() as u16).cycle().take(rules.row_length()).collect();
            let example = self.show(rules, pack(&in_turn)).text;
            refusal.detail += &format!(" Write it like {}.", quoted(&example));
            refusal
        })?;
        let in_play = self.in_play(rules);
        let ids = || in_play.iter().map(|symbol| symbol.id.as_str());
        let symbol = |part: &&str| {
            self.symbol_in_play(rules, part).ok_or_else(|| {
                let detail = format!(
                    "{} is not a symbol in this game. Use {}.",
                    quoted(part),
                    either(ids())
                );
                let allowed = ids().map(String::from).collect();
                Refusal::of(Facts::UnknownSymbol { symbol: excerpt(part), allowed }, detail)
                    .suggesting(near_names(part, ids()))
            })
        };
        parts.iter().map(symbol).collect()
    }

    fn parse_row(&self, rules: &Rules, typed: &Typed, may_repeat: bool) -> Result<Item, Refusal> {
        let row = match typed {
            Typed::Text(text) => match self.read_as_shown(rules, text) {
                Some(row) => row,
                None => self.read(rules, &self.split(&self.fold_case(text)))?,
            },
            Typed::Symbols(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.fold_case(part)).collect();
                self.read(rules, &parts.iter().map(Cow::as_ref).collect::<Vec<_>>())?
            }
        };
        if !may_repeat && let Some(at) = (1..row.len()).find(|&at| row[..at].contains(&row[at])) {
            let symbol = self.symbols[usize::from(row[at])].id.clone();
            let id = quoted(&symbol);
            let (facts, rule) = match rules.repeats {
                Some(Repeats::Guesses) => (
                    Facts::RepeatInSecret { symbol },
                    "A guess may repeat a symbol, but a secret needs `repeats: any` to",
                ),
                _ => {
                    (Facts::RepeatedSymbol { symbol }, "Under these rules every symbol must differ")
                }
            };
            let detail = format!("{id} appears more than once. {rule}.");
            return Err(Refusal::of(facts, detail));
        }
        Ok(pack(&row))
    }

    /// How many symbols a secret can have at each position, given those before it.
    fn choices(&self, rules: &Rules) -> impl DoubleEndedIterator<Item = u128> {
        let count = self.in_play(rules).len();
        let distinct = rules.repeats != Some(Repeats::Any);
        (0..rules.row_length()).map(move |at| (if distinct { count - at } else { count }) as u128)
    }
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    // Finding graphemes is slow, and in ASCII each byte is one.
    let (ascii, other) = if text.is_ascii() { (text, "") } else { ("", text) };
    (0..ascii.len()).map(move |at| &ascii[at..=at]).chain(other.graphemes(true))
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
        let turns: Vec<_> = turns.iter().map(|&turn| (self.row(rules, turn.guess), turn)).collect();
        let secrets = secrets.iter().map(|&secret| self.row(rules, secret));
        Symmetry::of_code(rules, self.in_play(rules).len(), &turns, secrets)
    }

    fn relabellings(&self, rules: &Rules, turns: &[Turn]) -> Option<Relabellings> {
        let turns: Vec<_> = turns.iter().map(|&turn| (self.row(rules, turn.guess), turn)).collect();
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
