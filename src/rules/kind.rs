//! What every kind of game must be able to do. `kinds/` has one implementation for each.

use std::borrow::Cow;

use serde::Serialize;
use smallvec::SmallVec;
use utoipa::ToSchema;

use super::entry::{Attribute, Clue, ClueSource, ClueValue, Entry};
use super::hint::Hint;
use super::item::{Item, Mark, Turn, Typed};
use super::scoring::lanes::{LANES, Lanes};
use super::scoring::relabellings::Relabellings;
use super::scoring::row::{self, Row, Symbol};
use super::scoring::symmetry::Symmetry;
use super::settings::{Feedback, Rules};
use crate::refusal::Refusal;

/// What a secret is: a row of symbols, a word from a list, or a named entry with attributes. Later
/// releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum PackKind {
    Code,
    Words,
    Catalog,
}

/// A pack's content. Every method may assume that `rules` fit this content, and that an `Item` came
/// from it under those rules.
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
    fn attributes(&self) -> Option<&[Attribute]> {
        None
    }
    fn clues(&self) -> Option<&[Clue]> {
        None
    }
    /// `None` where the pack has no such clue.
    fn describe_clue(&self, source: ClueSource) -> Option<Clue> {
        source.describe(self.clues()?, self.attributes()?)
    }
    /// The values that `item` has for a clue: none, one or several.
    fn clues_of(&self, _item: Item, _: ClueSource) -> Cow<'_, [ClueValue]> {
        Cow::default()
    }

    /// Checks length, then symbols, then repeats or the list.
    fn parse(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal>;
    /// Reads a secret that a person chose.
    fn parse_secret(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        self.parse(rules, typed)
    }
    /// Whether advice may name the item. `guesses` gives only such items.
    fn may_show(&self, _: &Rules, _: Item) -> bool {
        true
    }
    /// Whether `item`, which a store has kept, can be read under these rules.
    fn holds(&self, rules: &Rules, item: Item) -> bool;
    fn show(&self, rules: &Rules, item: Item) -> ShownItem<'_>;
    /// The item as positions in `symbols`; empty where an item is not a row.
    fn row(&self, rules: &Rules, item: Item) -> Row;

    /// The rows of `items`, laid out in blocks of 64 with a column for each position. Spare lanes
    /// in the last block hold 0. It is a method of the trait so that each kind's own `row` is
    /// inlined.
    fn columns(&self, rules: &Rules, items: &[Item]) -> Vec<Lanes<u8>> {
        let length = rules.row_length();
        let mut columns = vec![[0; LANES]; items.len().div_ceil(LANES) * length];
        for (block, items) in columns.chunks_exact_mut(length).zip(items.chunks(LANES)) {
            for (lane, &item) in (0..LANES).zip(items) {
                let row = self.row(rules, item);
                block.iter_mut().zip(&*row).for_each(|(column, &it)| column[lane] = it as u8);
            }
        }
        columns
    }

    /// It may be 0 only while rules are checked: `Rules::changed` refuses rules with no secret.
    fn secret_count(&self, rules: &Rules) -> u128;
    /// Stored games depend on this order.
    fn nth_secret(&self, rules: &Rules, n: u128) -> Item;
    /// Every secret, in the order of `nth_secret`.
    fn secrets<'a>(&'a self, rules: &'a Rules) -> Box<dyn Iterator<Item = Item> + 'a> {
        Box::new((0..self.secret_count(rules)).map(|n| self.nth_secret(rules, n)))
    }

    /// How many secrets a person may choose from, where they may choose some that are never drawn.
    /// Every item of `guesses` may then be chosen.
    fn choosable_count(&self, _: &Rules) -> Option<usize> {
        None
    }

    /// The first `most` guesses that `symmetry` keeps, in the pack's order.
    fn guesses(&self, rules: &Rules, symmetry: &Symmetry, most: usize) -> Vec<Item>;
    /// `secrets` are all that fit `turns`.
    fn symmetry(&self, _: &Rules, _turns: &[Turn], _secrets: &[Item]) -> Symmetry {
        Symmetry::default()
    }
    fn relabellings(&self, _: &Rules, _turns: &[Turn]) -> Option<Relabellings> {
        None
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
pub struct ShownItem<'a> {
    /// The spelling that the commitment covers.
    pub text: Cow<'a, str>,
    pub symbols: Option<SmallVec<[&'a str; 8]>>,
    pub entry: Option<ShownEntry<'a>>,
}

/// An entry, with the attributes that its cells are values of.
#[derive(Clone, Copy)]
pub struct ShownEntry<'a> {
    pub entry: &'a Entry,
    pub attributes: &'a [Attribute],
}
