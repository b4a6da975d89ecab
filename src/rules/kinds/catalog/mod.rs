//! The `catalog` kind: a secret is a named entry, and hints compare attributes.

mod bare_forms;
mod compare;
mod names;
mod parts;
mod pools;
mod short_forms;
mod sketch;
mod spelling;
mod titles;

use std::borrow::Cow;

use crate::refusal::{Code, Facts, Refusal};
use crate::rules::entry::{
    Attribute, AttributeValue, Clue, ClueSource, ClueValue, Distance, Entry, Spot,
};
use crate::rules::hint::{AttributeHint, Hint};
use crate::rules::item::{Item, Mark, Turn, Typed};
use crate::rules::kind::{Kind, PackKind, ShownEntry, ShownItem};
use crate::rules::scoring::row::Row;
use crate::rules::scoring::symmetry::Symmetry;
use crate::rules::settings::{Feedback, MAX_HINTED_ATTRIBUTES, Rules, UNLIMITED};
use crate::text::{either, excerpt, quoted};
pub use compare::Comparison;
use compare::VERDICTS;
use names::{NameIndex, Suggestion};
pub use parts::{OwnFile, Parts};
use pools::Pools;

/// How many of the entries that fit one name are offered back.
const MAX_NAMESAKES: usize = 20;

pub struct Catalog {
    parts: Parts,
    /// One for each attribute.
    comparisons: Vec<Comparison>,
    /// One for each entry, or none where no entry has a location.
    spots: Vec<Option<Spot>>,
    names: NameIndex,
    pools: Pools,
}

impl Catalog {
    pub fn new(parts: Parts) -> Self {
        let Parts { attributes, entries, .. } = &parts;
        let cells = |at: usize| entries.iter().map(move |entry| &entry.cells[at]);
        let comparisons = (0..)
            .zip(attributes)
            .map(|(at, attribute)| Comparison::new(attribute, cells(at)))
            .collect();
        let has_places = entries.iter().any(|entry| entry.location.is_some());
        let spots = entries.iter().filter(|_| has_places).map(|it| it.location.map(Spot::from));
        let (spots, names) = (spots.collect(), NameIndex::new(entries));
        Self { comparisons, spots, names, pools: Pools::default(), parts }
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    pub fn into_parts(self) -> Parts {
        self.parts
    }

    pub fn attributes(&self) -> &[Attribute] {
        &self.parts.attributes
    }

    pub fn entries(&self) -> &[Entry] {
        &self.parts.entries
    }

    pub fn has_places(&self) -> bool {
        !self.spots.is_empty()
    }

    pub fn files(&self) -> Vec<OwnFile> {
        self.parts.files()
    }

    fn distance(&self, guess: Item, secret: Item) -> Option<Distance> {
        let spot = |item: Item| *self.spots.get(item.index())?;
        match guess == secret {
            true => Some(Distance::ZERO),
            false => Some(spot(guess)?.distance_to(spot(secret)?)),
        }
    }

    /// The first `wanted` entries that fit `query`, best first.
    pub fn search(&self, query: &str, wanted: usize) -> Vec<&Entry> {
        let entries = &self.parts.entries;
        self.names.search(entries, query, wanted).into_iter().map(|at| &entries[at]).collect()
    }

    fn names_of(&self, positions: impl IntoIterator<Item = usize>) -> Vec<String> {
        positions.into_iter().map(|at| self.parts.entries[at].name.clone()).collect()
    }

    /// A suggested entry's name, in the language that was nearest to what was typed. If that
    /// translation does not name this entry alone, it is the entry's own name.
    fn worded(&self, (at, translation): Suggestion) -> String {
        let entry = &self.parts.entries[at];
        let translated = translation.map(|nth| &entry.translations[nth].1);
        translated.filter(|name| *self.names.find(name) == [at]).unwrap_or(&entry.name).clone()
    }

    fn find(&self, name: &str) -> Result<Item, Refusal> {
        let given = name.trim();
        let (facts, detail, suggestions) = match self.names.find(name)[..] {
            [only] => return Ok(Item::from_index(only)),
            [] if given.is_empty() => {
                (Facts::EmptyName, "Give the name of an entry.".to_owned(), Vec::new())
            }
            [] => {
                let near =
                    Vec::from_iter(self.names.near(name).into_iter().map(|it| self.worded(it)));
                let advice = match &near[..] {
                    [] => "Check the spelling.".to_owned(),
                    near => format!("Did you mean {}?", either(near)),
                };
                let detail = format!("Nothing is named {}. {advice}", quoted(given));
                (Facts::NoMatch { name: excerpt(given) }, detail, near)
            }
            ref several => {
                let names = self.names_of(several.iter().copied().take(MAX_NAMESAKES));
                let detail = format!("{} could be {}. Say which.", quoted(given), either(&names));
                (Facts::Ambiguous { name: excerpt(given) }, detail, names)
            }
        };
        Err(Refusal::of(facts, detail).suggesting(suggestions))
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
        let hinted = 0..self.parts.attributes.len().min(MAX_HINTED_ATTRIBUTES) as u8;
        Rules {
            attributes: Some(hinted.collect()),
            ..Rules::plain(UNLIMITED, Feedback::Attributes)
        }
    }

    fn attributes(&self) -> Option<&[Attribute]> {
        Some(&self.parts.attributes)
    }

    fn clues(&self) -> Option<&[Clue]> {
        Some(&self.parts.clues)
    }

    fn clues_of(&self, item: Item, source: ClueSource) -> Cow<'_, [ClueValue]> {
        self.parts.clues_of(&self.parts.entries[item.index()], source)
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

    fn parse_secret(&self, rules: &Rules, typed: &Typed) -> Result<Item, Refusal> {
        let item = self.parse(rules, typed)?;
        let pool = self.pools.get(&self.parts, rules);
        if pool.is_some_and(|pool| pool.binary_search(&(item.0 as u32)).is_err()) {
            let entry = &self.parts.entries[item.index()];
            let name = entry.name.clone();
            let (facts, why) = if rules.distance && entry.location.is_none() {
                (Facts::LacksLocation { name }, "has no location")
            } else if rules.clues.iter().any(|clue| self.clues_of(item, clue.source).is_empty()) {
                (Facts::LacksClue { name }, "lacks one of the clues")
            } else {
                (Facts::OutsidePool { name }, "is outside the pool")
            };
            let detail = format!("{} cannot be the secret here: it {why}.", quoted(&entry.name));
            return Err(Refusal::of(facts, detail));
        }
        Ok(item)
    }

    fn holds(&self, _: &Rules, item: Item) -> bool {
        item.0 < self.parts.entries.len() as u128
    }

    fn is_mark(&self, rules: &Rules, mark: Mark) -> bool {
        (0..hinted(rules).count()).all(|place| verdict_at(mark, place) < VERDICTS.len())
    }

    fn show(&self, _: &Rules, item: Item) -> ShownItem<'_> {
        if item == Item::SKIP {
            return ShownItem { text: Cow::default(), symbols: None, entry: None };
        }
        let entry = &self.parts.entries[item.index()];
        let shown = ShownEntry { entry, attributes: &self.parts.attributes };
        ShownItem { text: entry.name.as_str().into(), symbols: None, entry: Some(shown) }
    }

    fn row(&self, _: &Rules, _: Item) -> Row {
        Row::new()
    }

    fn secret_count(&self, rules: &Rules) -> u128 {
        let pool = self.pools.get(&self.parts, rules);
        pool.map_or(self.parts.entries.len(), |pool| pool.len()) as u128
    }

    fn nth_secret(&self, rules: &Rules, n: u128) -> Item {
        Item(self.pools.get(&self.parts, rules).map_or(n, |pool| pool[n as usize].into()))
    }

    fn guesses(&self, _: &Rules, _: &Symmetry, most: usize) -> Vec<Item> {
        (0..self.parts.entries.len().min(most)).map(Item::from_index).collect()
    }

    fn score(&self, rules: &Rules, guess: Item, secret: Item) -> Mark {
        if guess == Item::SKIP {
            return Mark::new(0, false);
        }
        let verdicts =
            hinted(rules).map(|at| self.comparisons[at].compare(guess.index(), secret.index()));
        let bits = verdicts.enumerate().map(|(place, verdict)| u64::from(verdict) << (3 * place));
        let distance = rules.distance.then(|| self.distance(guess, secret)).flatten();
        Mark::new(bits.sum(), guess == secret)
            .with_distance_bits(distance.map_or(0, Distance::to_bits))
    }

    fn hint(&self, rules: &Rules, turn: Turn) -> Hint<'_> {
        if turn.guess == Item::SKIP {
            return Hint::Skip;
        }
        let cells = &self.parts.entries[turn.guess.index()].cells;
        let attributes = hinted(rules).enumerate().map(|(place, at)| {
            let (result, direction) = VERDICTS[verdict_at(turn.mark, place)];
            AttributeHint {
                key: &self.parts.attributes[at].key,
                value: AttributeValue(&cells[at]),
                result,
                direction,
            }
        });
        let distance = Distance::from_bits(turn.mark.distance_bits());
        Hint::Attributes { attributes: attributes.collect(), distance }
    }
}
