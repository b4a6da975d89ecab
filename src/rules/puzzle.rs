//! The one face that every kind of pack shows to the rest of the crate.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::row::{self, Row};
use super::{
    Catalog, Entry, Feedback, Hint, Item, LaneScorer, Mark, Rules, Slot, Symbol, Symmetry, Turn,
    Typed, mode,
};
use crate::refusal::Refusal;

/// What a secret is: a row of symbols, a word from a list, or a named entry with attributes. Later
/// releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PackKind {
    Code,
    Words,
    Catalog,
}

/// A pack's content. `rules` always fit it, and an `Item` always came from it under those rules.
pub trait Kind: Send + Sync {
    fn name(&self) -> PackKind;
    fn feedbacks(&self) -> &'static [Feedback];
    /// Playable rules, with `Some` for exactly those that apply to this kind.
    fn default_rules(&self) -> Rules;

    fn symbols(&self) -> Option<&[Symbol]> {
        None
    }
    fn lengths(&self) -> Option<&[u8]> {
        None
    }
    fn catalog(&self) -> Option<&Catalog> {
        None
    }

    /// Checks length, then symbols, then repeats or the list.
    fn parse(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal>;
    /// Reads a secret that a person chose.
    fn parse_secret(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        self.parse(rules, typed)
    }
    /// Whether `item`, which a store has kept, can be read under these rules.
    fn holds(&self, rules: &Rules, item: Item) -> bool;
    fn show(&self, rules: &Rules, item: Item) -> Shown<'_>;
    /// The item as positions in `symbols`; empty where an item is not a row.
    fn row(&self, rules: &Rules, item: Item) -> Row;

    /// At least 1.
    fn secret_count(&self, rules: &Rules) -> u128;
    /// Stored games depend on this order.
    fn nth_secret(&self, rules: &Rules, n: u128) -> Item;

    /// Every secret that a person may choose, where that is more than can be drawn.
    fn choosable(&self, _: &Rules) -> Option<Vec<Item>> {
        None
    }

    /// The first `most` guesses that `symmetry` keeps, in the pack's order.
    fn guesses(&self, rules: &Rules, symmetry: &Symmetry, most: usize) -> Vec<Item>;
    /// `secrets` are all that fit `turns`.
    fn symmetry(&self, _: &Rules, _turns: &[Turn], _secrets: &[Item]) -> Symmetry {
        Symmetry::default()
    }

    fn score(&self, rules: &Rules, guess: Item, secret: Item) -> Mark {
        row::score(rules, &self.row(rules, guess), &self.row(rules, secret))
    }
    fn hint(&self, rules: &Rules, turn: Turn) -> Hint<'_> {
        row::hint(rules, turn.mark)
    }
    /// Whether `hint` can read `mark`, which a store has kept.
    fn is_mark(&self, rules: &Rules, mark: Mark) -> bool {
        row::is_mark(rules, mark)
    }
}

/// An item spelled out.
pub struct Shown<'a> {
    /// The spelling that the commitment covers.
    pub text: Cow<'a, str>,
    pub symbols: Option<SmallVec<[&'a str; 8]>>,
    pub entry: Option<(&'a Catalog, &'a Entry)>,
}

/// A pack's content under one set of rules.
#[derive(Clone)]
pub struct Puzzle {
    kind: Arc<dyn Kind>,
    rules: Rules,
}

impl Puzzle {
    pub fn new(kind: Arc<dyn Kind>, rules: Rules) -> Self {
        Self { kind, rules }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn parse(&self, typed: &Typed) -> Result<Item, Refusal> {
        self.kind.parse(&self.rules, typed)
    }

    pub fn parse_secret(&self, typed: &Typed) -> Result<Item, Refusal> {
        self.kind.parse_secret(&self.rules, typed)
    }

    pub fn holds(&self, item: Item) -> bool {
        self.kind.holds(&self.rules, item)
    }

    pub fn holds_turn(&self, turn: Turn) -> bool {
        self.holds(turn.guess) && self.kind.is_mark(&self.rules, turn.mark)
    }

    pub fn show(&self, item: Item) -> Shown<'_> {
        self.kind.show(&self.rules, item)
    }

    pub fn secret_count(&self) -> u128 {
        self.kind.secret_count(&self.rules)
    }

    pub fn nth_secret(&self, n: u128) -> Item {
        self.kind.nth_secret(&self.rules, n)
    }

    pub fn choosable(&self) -> Option<Vec<Item>> {
        self.kind.choosable(&self.rules)
    }

    /// The first `most` guesses that `symmetry` keeps, in the pack's order, whatever the mode.
    pub fn guesses(&self, symmetry: &Symmetry, most: usize) -> Vec<Item> {
        self.kind.guesses(&self.rules, symmetry, most)
    }

    pub fn symmetry(&self, turns: &[Turn], secrets: &[Item]) -> Symmetry {
        self.kind.symmetry(&self.rules, turns, secrets)
    }

    pub fn is_kept(&self, symmetry: &Symmetry, guess: Item) -> bool {
        symmetry.keeps(&self.row(guess))
    }

    /// A faster `score` for many guesses, where this puzzle has one.
    pub fn lane_scorer(&self) -> Option<LaneScorer> {
        LaneScorer::new(&self.rules, self.kind.symbols()?.len())
    }

    pub fn score(&self, guess: Item, secret: Item) -> Mark {
        self.kind.score(&self.rules, guess, secret)
    }

    pub fn hint(&self, turn: Turn) -> Hint<'_> {
        self.kind.hint(&self.rules, turn)
    }

    /// Whether the game's mode allows `guess` after `turns`. It never looks at the secret.
    pub fn check_mode(&self, turns: &[Turn], guess: Item) -> Result<(), Refusal> {
        mode::check(self, turns, guess)
    }

    /// `check_mode`, without the cost of its sentence.
    pub fn mode_allows(&self, turns: &[Turn], guess: Item) -> bool {
        mode::allows(self, turns, guess)
    }

    /// With `slots` feedback, the best result of each symbol tried, in the pack's order.
    pub fn keyboard(&self, turns: &[Turn]) -> Option<Vec<(&str, Slot)>> {
        (self.rules.feedback == Feedback::Slots).then(|| {
            let mut best = vec![None; self.kind.symbols().unwrap_or_default().len()];
            for turn in turns {
                for (&symbol, slot) in self.row(turn.guess).iter().zip(row::slots(turn.mark)) {
                    best[usize::from(symbol)] = best[usize::from(symbol)].max(Some(slot));
                }
            }
            let symbols = self.kind.symbols().unwrap_or_default().iter();
            let mut tried = Vec::with_capacity(32);
            tried.extend(
                symbols.zip(best).filter_map(|(symbol, slot)| Some((symbol.id.as_str(), slot?))),
            );
            tried
        })
    }

    pub(super) fn row(&self, item: Item) -> Row {
        self.kind.row(&self.rules, item)
    }

    pub(super) fn symbol_id(&self, symbol: u16) -> &str {
        &self.kind.symbols().unwrap_or_default()[usize::from(symbol)].id
    }
}
