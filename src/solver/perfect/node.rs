//! A position of the search, and what can be said of it without searching.

use xxhash_rust::xxh3::xxh3_128;

use super::known::Known;
use super::measure::Measure;
use super::table::{Index, Table};
use crate::rules::Turn;

/// With more secrets than this, guessing one of them hardly ever tells all the others apart.
const MAX_TOLD_APART: usize = 16;

pub struct Node<'a> {
    /// In the table's order.
    pub secrets: &'a [Index],
    pub turns: &'a [Turn],
    /// `None` in normal mode, where every guess of the table stays legal.
    pub legal: Option<&'a [Index]>,
    pub measure: Measure,
}

impl Node<'_> {
    /// Two nodes with one key have the same secrets, measure and legal guesses.
    pub fn key(&self, table: &Table) -> u128 {
        let legal = self.legal.unwrap_or_default().iter();
        let legal = legal.map(|&guess| xxh3_128(&(!table.item(guess).0).to_le_bytes()));
        let secrets = self.secrets.iter().map(|&secret| table.keys[secret as usize]);
        secrets.chain(legal).fold(self.measure.key(), u128::wrapping_add)
    }
}

/// The cost where hints make no difference: with two secrets, with a guess for each, or with none left.
pub fn by_count(measure: Measure, secrets: usize) -> Option<Known> {
    let cost = measure.one_by_one(secrets);
    let is_settled = secrets <= 2 || cost == 0 || measure == Measure::LostAfter(0);
    is_settled.then(|| Known::exactly(cost, None))
}

/// The cost or a floor for it, found with no search. It tries only `secrets` as guesses, and every
/// mode allows those.
pub fn at_a_glance(table: &Table, secrets: &[Index], measure: Measure) -> Known {
    let count = secrets.len();
    if let Some(known) = by_count(measure, count) {
        return known;
    }
    let first_twin = |secret: Index| table.first_twins[secret as usize];
    if secrets.iter().all(|&secret| first_twin(secret) == first_twin(secrets[0])) {
        return Known::exactly(measure.one_by_one(count), None);
    }
    if measure == Measure::LostAfter(1) {
        return Known::by_guessing(table.item(secrets[0]), measure.one_by_one(count));
    }
    if count > MAX_TOLD_APART {
        return Known::at_least(measure.floor(count, 1, count));
    }

    let cost = |rest, parts| measure.of_a_guess(count) + measure.next().floor(rest, parts, 1);
    let mut with_a_pair = None;
    for &guess in secrets {
        match pairs_left(table, guess, secrets) {
            0 => return Known::by_guessing(table.item(guess), cost(count - 1, count - 1)),
            1 => with_a_pair = with_a_pair.or(Some(guess)),
            _ => {}
        }
    }
    // The best that is left is a guess that cannot win, and tells them all apart.
    let floor = cost(count, count);
    match with_a_pair {
        Some(guess) if cost(count - 1, count - 2) <= floor => {
            Known::by_guessing(table.item(guess), floor)
        }
        _ => Known::at_least(floor),
    }
}

/// How many of `secrets` give `guess` the hint of an earlier one, counted up to 2.
fn pairs_left(table: &Table, guess: Index, secrets: &[Index]) -> usize {
    let (mut met, mut pairs) = ([0; MAX_TOLD_APART], 0);
    for (at, &secret) in secrets.iter().enumerate() {
        let class = table.class(guess, secret);
        pairs += usize::from(met[..at].contains(&class));
        met[at] = class;
        if pairs == 2 {
            break;
        }
    }
    pairs
}
