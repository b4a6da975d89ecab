//! A typed guess or secret as a row of a code's symbols, or why it makes none.

use std::borrow::Cow;

use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use super::{CodeSet, is_separator, pack};
use crate::refusal::{Facts, Refusal};
use crate::rules::item::{Item, Typed};
use crate::rules::kind::Kind;
use crate::rules::scoring::row::{self, Row};
use crate::rules::settings::{Repeats, Rules};
use crate::text::{caseless, either, excerpt, near_names, quoted};

impl CodeSet {
    pub(super) fn parse_row(
        &self,
        rules: &Rules,
        typed: &Typed,
        may_repeat: bool,
    ) -> Result<Item, Refusal> {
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

    /// Text too long to be a row is refused in any case, and folding it could take milliseconds.
    fn fold_case<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match text.chars().filter(|&c| !is_separator(c)).nth(self.longest_row) {
            Some(_) => text.into(),
            None => caseless(text).into(),
        }
    }

    /// Reads a row that is written as `show` writes it. The text is split before its case is
    /// folded, since folding makes two symbols of `ß` or `Ⅳ`. It may need splitting within a
    /// grapheme too, since 🇦 beside 🇧 is one grapheme.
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
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    // Finding graphemes is slow, and in ASCII each byte is one.
    let (ascii, other) = if text.is_ascii() { (text, "") } else { ("", text) };
    (0..ascii.len()).map(move |at| &ascii[at..=at]).chain(other.graphemes(true))
}
