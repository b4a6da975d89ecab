//! A pack under one set of rules: all that games and the solver know of any kind.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::entry::{ClueSource, ClueValue};
use super::hint::{Hint, Slot};
use super::item::{Item, Mark, Turn, Typed};
use super::kind::{Kind, ShownItem};
use super::scoring::lanes::{LaneScorer, Lanes};
use super::scoring::relabellings::Relabellings;
use super::scoring::row::{self, Row};
use super::scoring::symmetry::Symmetry;
use super::settings::{Feedback, Rules};
use crate::refusal::Refusal;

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

    pub fn may_show(&self, item: Item) -> bool {
        self.kind.may_show(&self.rules, item)
    }

    pub fn holds(&self, item: Item) -> bool {
        self.kind.holds(&self.rules, item)
    }

    pub fn is_mark(&self, mark: Mark) -> bool {
        self.kind.is_mark(&self.rules, mark)
    }

    pub fn show(&self, item: Item) -> ShownItem<'_> {
        self.kind.show(&self.rules, item)
    }

    pub fn clues_of(&self, item: Item, source: ClueSource) -> Cow<'_, [ClueValue]> {
        self.kind.clues_of(item, source)
    }

    pub fn secret_count(&self) -> u128 {
        self.kind.secret_count(&self.rules)
    }

    pub fn nth_secret(&self, n: u128) -> Item {
        self.kind.nth_secret(&self.rules, n)
    }

    /// Every secret, in the order of `nth_secret`.
    pub fn secrets(&self) -> impl Iterator<Item = Item> {
        self.kind.secrets(&self.rules)
    }

    /// How many secrets a person may choose from, where they may choose some that are never drawn.
    /// Every item of `guesses` may then be chosen.
    pub fn choosable_count(&self) -> Option<usize> {
        self.kind.choosable_count(&self.rules)
    }

    /// The first `most` guesses that `symmetry` keeps, in the pack's order, whatever the mode.
    pub fn guesses(&self, symmetry: &Symmetry, most: usize) -> Vec<Item> {
        self.kind.guesses(&self.rules, symmetry, most)
    }

    pub fn symmetry(&self, turns: &[Turn], secrets: &[Item]) -> Symmetry {
        self.kind.symmetry(&self.rules, turns, secrets)
    }

    /// `None` unless the puzzle is a code.
    pub fn relabellings(&self, turns: &[Turn]) -> Option<Relabellings> {
        self.kind.relabellings(&self.rules, turns)
    }

    pub fn is_kept(&self, symmetry: &Symmetry, guess: Item) -> bool {
        symmetry.keeps(&self.row(guess))
    }

    /// A faster `score` for many guesses, where this puzzle has one.
    pub fn lane_scorer(&self) -> Option<LaneScorer> {
        LaneScorer::new(&self.rules).filter(|_| self.lane_columns().is_some())
    }

    /// The length of a row. `None` unless items are rows whose symbols each fit the byte of a lane.
    pub fn lane_columns(&self) -> Option<usize> {
        (self.kind.symbols()?.len() <= 256).then(|| self.rules.row_length())
    }

    /// Only where there are `lane_columns`.
    pub fn columns(&self, items: &[Item]) -> Vec<Lanes<u8>> {
        self.kind.columns(&self.rules, items)
    }

    /// Orders a row's marks by how much they give away.
    pub fn generosity(&self, mark: Mark) -> impl Ord + use<> {
        row::generosity(&self.rules, mark)
    }

    pub fn score(&self, guess: Item, secret: Item) -> Mark {
        self.kind.score(&self.rules, guess, secret)
    }

    pub fn hint(&self, turn: Turn) -> Hint<'_> {
        self.kind.hint(&self.rules, turn)
    }

    /// With `slots` feedback, the best result of each symbol tried, in the pack's order.
    pub fn keyboard(&self, turns: &[Turn]) -> Option<Vec<(&str, Slot)>> {
        (self.rules.feedback == Feedback::Slots).then(|| {
            let symbols = self.kind.symbols().unwrap_or_default();
            let mut best: SmallVec<[_; 64]> = smallvec![None; symbols.len()];
            for turn in turns {
                for (&symbol, slot) in self.row(turn.guess).iter().zip(row::slots(turn.mark)) {
                    best[usize::from(symbol)] = best[usize::from(symbol)].max(Some(slot));
                }
            }
            let mut keys = Vec::with_capacity(best.iter().flatten().count());
            keys.extend(symbols.iter().zip(best).filter_map(|(it, slot)| Some((&*it.id, slot?))));
            keys
        })
    }

    pub fn rows(&self, items: &[Item]) -> impl ExactSizeIterator<Item = Row> {
        items.iter().map(|&item| self.row(item))
    }

    pub fn row(&self, item: Item) -> Row {
        self.kind.row(&self.rules, item)
    }

    pub(super) fn symbol_id(&self, symbol: u16) -> &str {
        &self.kind.symbols().unwrap_or_default()[usize::from(symbol)].id
    }
}
