//! The `catalog` kind: a secret is a named entry, and hints compare attributes.

mod compare;
mod names;
mod short_forms;
mod sketch;
mod spelling;

use crate::refusal::{Code, Refusal};
use crate::rules::entry::{Attribute, AttributeValue, Entry};
use crate::rules::hint::{AttributeHint, Hint};
use crate::rules::item::{Item, Mark, Turn, Typed};
use crate::rules::kind::{Kind, PackKind, Shown, ShownEntry};
use crate::rules::scoring::row::Row;
use crate::rules::scoring::symmetry::Symmetry;
use crate::rules::settings::{Feedback, MAX_HINTED_ATTRIBUTES, Mode, Rules, UNLIMITED};
use crate::text::{either, quoted};
pub use compare::Comparison;
use compare::VERDICTS;
use names::NameIndex;

/// How many of the entries that fit one name are offered back.
const MAX_NAMESAKES: usize = 20;

pub struct Catalog {
    attributes: Vec<Attribute>,
    entries: Vec<Entry>,
    columns: Vec<Comparison>,
    names: NameIndex,
}

impl Catalog {
    pub fn new(attributes: Vec<Attribute>, entries: Vec<Entry>) -> Self {
        let cells = |at: usize| entries.iter().map(move |entry| &entry.cells[at]);
        let columns = (0..)
            .zip(&attributes)
            .map(|(at, attribute)| Comparison::new(attribute, cells(at)))
            .collect();
        Self { columns, names: NameIndex::new(&entries), attributes, entries }
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The first `wanted` entries that fit `query`, best first.
    pub fn search(&self, query: &str, wanted: usize) -> Vec<&Entry> {
        self.names.search(query, wanted).into_iter().map(|at| &self.entries[at]).collect()
    }

    fn names_of(&self, positions: impl IntoIterator<Item = usize>) -> Vec<String> {
        positions.into_iter().map(|at| self.entries[at].name.clone()).collect()
    }

    fn find(&self, name: &str) -> Result<Item, Refusal> {
        let (detail, suggestions) = match self.names.find(name)[..] {
            [only] => return Ok(Item::from_index(only)),
            [] if name.trim().is_empty() => ("Give the name of an entry.".to_owned(), Vec::new()),
            [] => {
                let near = self.names_of(self.names.near(name));
                let advice = match &near[..] {
                    [] => "Check the spelling.".to_owned(),
                    near => format!("Did you mean {}?", either(near)),
                };
                (format!("Nothing is named {}. {advice}", quoted(name.trim())), near)
            }
            ref several => {
                let names = self.names_of(several.iter().copied().take(MAX_NAMESAKES));
                (format!("{} could be {}. Say which.", quoted(name.trim()), either(&names)), names)
            }
        };
        Err(Refusal::new(Code::UnknownEntry, detail).suggesting(suggestions))
    }
}

fn hinted(rules: &Rules) -> impl Iterator<Item = usize> {
    rules.attributes.iter().flatten().map(|&at| at.into())
}

/// A position in `VERDICTS`.
fn verdict_at(mark: Mark, place: usize) -> usize {
    (mark.hint_bits() >> (3 * place) & 7) as usize
}

impl Kind for Catalog {
    fn name(&self) -> PackKind {
        PackKind::Catalog
    }

    fn feedbacks(&self) -> &'static [Feedback] {
        &[Feedback::Attributes]
    }

    fn default_rules(&self) -> Rules {
        Rules {
            max_guesses: UNLIMITED,
            feedback: Feedback::Attributes,
            mode: Mode::Normal,
            length: None,
            symbol_count: None,
            repeats: None,
            attributes: Some((0..self.attributes.len().min(MAX_HINTED_ATTRIBUTES) as u8).collect()),
        }
    }

    fn attributes(&self) -> Option<&[Attribute]> {
        Some(&self.attributes)
    }

    fn parse(&self, _: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        match typed {
            Typed::Text(name) => self.find(name),
            Typed::Symbols(parts) => match &parts[..] {
                [name] => self.find(name),
                _ => Err(Refusal::new(
                    Code::InvalidRequest,
                    "This game takes one name, as a string.",
                )),
            },
        }
    }

    fn holds(&self, _: &Rules, item: Item) -> bool {
        item.0 < self.entries.len() as u128
    }

    fn is_mark(&self, rules: &Rules, mark: Mark) -> bool {
        (0..hinted(rules).count()).all(|place| verdict_at(mark, place) < VERDICTS.len())
    }

    fn show(&self, _: &Rules, item: Item) -> Shown<'_> {
        let entry = &self.entries[item.index()];
        let shown = ShownEntry { entry, attributes: &self.attributes };
        Shown { text: entry.name.as_str().into(), symbols: None, entry: Some(shown) }
    }

    fn row(&self, _: &Rules, _: Item) -> Row {
        Row::new()
    }

    fn secret_count(&self, _: &Rules) -> u128 {
        self.entries.len() as u128
    }

    fn nth_secret(&self, _: &Rules, n: u128) -> Item {
        Item(n)
    }

    fn guesses(&self, _: &Rules, _: &Symmetry, most: usize) -> Vec<Item> {
        (0..self.entries.len().min(most)).map(Item::from_index).collect()
    }

    fn score(&self, rules: &Rules, guess: Item, secret: Item) -> Mark {
        let verdicts =
            hinted(rules).map(|at| self.columns[at].compare(guess.index(), secret.index()));
        let bits = verdicts.enumerate().map(|(place, verdict)| u64::from(verdict) << (3 * place));
        Mark::new(bits.sum(), guess == secret)
    }

    fn hint(&self, rules: &Rules, turn: Turn) -> Hint<'_> {
        let cells = &self.entries[turn.guess.index()].cells;
        let attributes = hinted(rules).enumerate().map(|(place, at)| {
            let (result, direction) = VERDICTS[verdict_at(turn.mark, place)];
            AttributeHint {
                key: &self.attributes[at].key,
                value: AttributeValue(&cells[at]),
                result,
                direction,
            }
        });
        Hint::Attributes { attributes: attributes.collect() }
    }
}
