//! The entries that can be the secret under rules that leave some out.

use std::collections::{HashSet, VecDeque};
use std::sync::{Arc, PoisonError, RwLock};

use super::compare::rank_in;
use super::parts::Parts;
use crate::rules::entry::{Allowed, Attribute, Cell, ClueSource, Entry, Filter};
use crate::rules::settings::Rules;
use crate::text::caseless;

/// How many pools are remembered. Each takes up to four bytes for every entry.
const REMEMBERED: usize = 32;

/// The latest pools. Finding a pool reads every entry, and each guess needs the pool of its game.
#[derive(Default)]
pub struct Pools(RwLock<VecDeque<(Rules, Arc<[u32]>)>>);

impl Pools {
    /// The positions of the entries that can be the secret, ascending. `None` where all can.
    pub fn get(&self, parts: &Parts, rules: &Rules) -> Option<Arc<[u32]>> {
        if !rules.narrows_secrets() {
            return None;
        }
        let is_alike = |other: &Rules| {
            (&other.clues, &other.pool, other.distance)
                == (&rules.clues, &rules.pool, rules.distance)
        };
        let known = self.0.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, pool)) = known.iter().find(|(other, _)| is_alike(other)) {
            return Some(Arc::clone(pool));
        }
        drop(known);
        let pool = find(parts, rules);
        let mut known = self.0.write().unwrap_or_else(PoisonError::into_inner);
        known.truncate(REMEMBERED - 1);
        known.push_front((rules.clone(), Arc::clone(&pool)));
        Some(pool)
    }
}

fn find(parts: &Parts, rules: &Rules) -> Arc<[u32]> {
    let tests: Vec<_> = (rules.pool.iter())
        .map(|Filter { attribute, allowed }| {
            let at = usize::from(*attribute);
            (at, test_of(&parts.attributes[at], allowed))
        })
        .collect();
    let can_be_secret = |entry: &Entry| {
        let has = |source| match source {
            ClueSource::Clue(at) => !entry.clues[usize::from(at)].is_empty(),
            ClueSource::Attribute(at) => entry.cells[usize::from(at)] != Cell::Empty,
        };
        (entry.location.is_some() || !rules.distance)
            && rules.clues.iter().all(|clue| has(clue.source))
            && tests.iter().all(|(at, passes)| passes(&entry.cells[*at]))
    };
    (0..).zip(&parts.entries).filter(|(_, entry)| can_be_secret(entry)).map(|(at, _)| at).collect()
}

/// An empty cell passes no test.
fn test_of<'a>(attribute: &'a Attribute, allowed: &'a Allowed) -> Box<dyn Fn(&Cell) -> bool + 'a> {
    match allowed {
        Allowed::OneOf(values) => {
            let texts = values.iter().filter_map(|value| value.in_words(None));
            let texts: HashSet<String> = texts.map(|text| caseless(&text)).collect();
            let values: HashSet<&Cell> = values.iter().collect();
            Box::new(move |cell| match cell {
                Cell::Text(text) => texts.contains(&caseless(text)),
                Cell::List(items) => items.iter().any(|item| texts.contains(&caseless(item))),
                _ => values.contains(cell),
            })
        }
        Allowed::Between { min, max } => {
            let rank = rank_in(attribute);
            // An open end ranks as NaN, which `max` and `min` ignore.
            let range = rank(min).max(f64::MIN)..=rank(max).min(f64::MAX);
            Box::new(move |cell| range.contains(&rank(cell)))
        }
    }
}
