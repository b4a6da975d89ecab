//! The `equations` kind: a secret is a true equation, such as `2+3*4=14`. Clients know it as `words`.

mod arithmetic;
mod grammar;

use std::sync::OnceLock;

use smallvec::SmallVec;

use super::words::Alphabet;
use crate::refusal::{Facts, Refusal};
use crate::rules::item::{Item, Typed};
use crate::rules::kind::{Kind, PackKind, ShownItem};
use crate::rules::scoring::row::{self, Row, Symbol};
use crate::rules::scoring::symmetry::Symmetry;
use crate::rules::settings::{Feedback, Rules};
use grammar::SYMBOLS;

/// An `Item` has four bits for each symbol, the first highest, so the longest fits a `u32`.
const LENGTHS: [u8; 4] = [5, 6, 7, 8];
/// How else people write a symbol, besides in full width.
const READ_AS: [(char, &str); 8] =
    [(' ', ""), ('x', "*"), ('×', "*"), ('·', "*"), ('÷', "/"), (':', "/"), ('−', "-"), ('–', "-")];

/// For each length, its secrets in the order of `SYMBOLS`. They are the same in every pack.
static SECRETS: [OnceLock<Box<[u32]>>; LENGTHS.len()] = [const { OnceLock::new() }; _];

pub struct Equations {
    alphabet: Alphabet,
}

impl Default for Equations {
    fn default() -> Self {
        let full_width = |it: char| Some((char::from_u32(u32::from(it) + 0xfee0)?, it.to_string()));
        let others = READ_AS.into_iter().map(|(typed, read)| (typed, read.into()));
        let read_as = others.chain(SYMBOLS.chars().flat_map(full_width)).collect();
        Self { alphabet: Alphabet::new("en", read_as, SYMBOLS.chars().map(String::from)) }
    }
}

impl Equations {
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }
}

fn secrets(rules: &Rules) -> &'static [u32] {
    SECRETS[rules.row_length() - usize::from(LENGTHS[0])].get_or_init(|| {
        let mut all = Vec::new();
        grammar::each_secret(rules.row_length(), &mut |text| all.push(pack(text)));
        all.sort_unstable();
        all.into()
    })
}

fn pack(text: &str) -> u32 {
    text.chars().flat_map(|it| SYMBOLS.find(it)).fold(0, |packed, at| packed << 4 | at as u32)
}

fn id_of<'a>(symbol: u16) -> &'a str {
    &SYMBOLS[symbol.into()..][..1]
}

impl Kind for Equations {
    fn name(&self) -> PackKind {
        PackKind::Words
    }

    fn feedbacks(&self) -> &'static [Feedback] {
        row::FEEDBACKS
    }

    fn default_rules(&self) -> Rules {
        Rules { length: Some(8), ..Rules::plain(6, Feedback::Slots) }
    }

    fn symbols(&self) -> Option<&[Symbol]> {
        Some(self.alphabet.symbols())
    }

    fn lengths(&self) -> Option<&[u8]> {
        Some(&LENGTHS)
    }

    fn parse(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        let (row, _) =
            self.alphabet.read_guess(rules, typed, "symbol").map_err(|mut refusal| {
                if let Some(Facts::UnknownSymbol { allowed, .. }) = &mut refusal.facts {
                    *allowed = SYMBOLS.chars().map(String::from).collect();
                    refusal.detail += " Use digits, +, -, *, / and =.";
                }
                refusal
            })?;
        let text: String = row.into_iter().map(id_of).collect();
        grammar::check(&text)?;
        Ok(Item(pack(&text).into()))
    }

    fn parse_secret(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        let item = self.parse(rules, typed)?;
        let detail = "That may be guessed, but in a secret no number begins with 0, and only the result may be 0.";
        self.may_show(rules, item)
            .then_some(item)
            .ok_or_else(|| Refusal::of(Facts::LeadingZero, detail))
    }

    /// Advice keeps to equations that could be a secret.
    fn may_show(&self, rules: &Rules, item: Item) -> bool {
        !grammar::has_leading_zero(&self.show(rules, item).text)
    }

    fn holds(&self, rules: &Rules, item: Item) -> bool {
        item.0 >> (4 * rules.row_length()) == 0
            && self.row(rules, item).iter().all(|&symbol| usize::from(symbol) < SYMBOLS.len())
    }

    fn show(&self, rules: &Rules, item: Item) -> ShownItem<'_> {
        let ids: SmallVec<[&str; 8]> = self.row(rules, item).into_iter().map(id_of).collect();
        ShownItem { text: ids.concat().into(), symbols: Some(ids), entry: None }
    }

    fn row(&self, rules: &Rules, item: Item) -> Row {
        (0..rules.row_length()).rev().map(|at| (item.0 as u32 >> (4 * at) & 15) as u16).collect()
    }

    fn secret_count(&self, rules: &Rules) -> u128 {
        secrets(rules).len() as u128
    }

    fn nth_secret(&self, rules: &Rules, n: u128) -> Item {
        Item(secrets(rules)[n as usize].into())
    }

    fn guesses(&self, rules: &Rules, _: &Symmetry, most: usize) -> Vec<Item> {
        self.secrets(rules).take(most).collect()
    }
}
