//! What the search has learnt of positions.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dashmap::DashMap;

use crate::rules::Item;
use crate::solver::plan::Plan;

/// With their plans, this many take about 100 MB.
const MAX_REMEMBERED: usize = 900_000;

#[derive(Clone)]
pub struct Known {
    /// No play costs less.
    pub cost: u32,
    /// Whether `plan` costs exactly `cost`.
    pub is_exact: bool,
    /// `None` where a rating that looks one guess ahead does as well.
    pub plan: Option<Arc<Plan>>,
}

impl Known {
    pub fn at_least(cost: u32) -> Self {
        Self { cost, is_exact: false, plan: None }
    }

    pub fn exactly(cost: u32, plan: Option<Plan>) -> Self {
        Self { cost, is_exact: true, plan: plan.map(Arc::new) }
    }

    /// Where no part that `guess` leaves needs a plan.
    pub fn by_guessing(guess: Item, cost: u32) -> Self {
        Self::exactly(cost, Some(Plan { guess, parts: Vec::new() }))
    }

    /// Replaces this with `other`, which is about the same position, unless `other` has a lower
    /// cost. Gives by how much the cost rose.
    pub fn raise(&mut self, other: Self) -> u32 {
        let Some(rise) = other.cost.checked_sub(self.cost) else { return 0 };
        *self = other;
        rise
    }
}

/// Positions by their 128-bit keys, which are too long for two to meet by chance.
#[derive(Default)]
pub struct Memory {
    positions: DashMap<u128, Known>,
    added: AtomicUsize,
}

impl Memory {
    pub fn recall(&self, key: u128) -> Option<Known> {
        self.positions.get(&key).map(|known| known.clone())
    }

    /// A full memory forgets everything, which costs time and changes no result.
    pub fn remember(&self, key: u128, known: Known) {
        let is_new = self.positions.insert(key, known).is_none();
        if is_new && (self.added.fetch_add(1, Relaxed) + 1).is_multiple_of(MAX_REMEMBERED) {
            self.positions.clear();
        }
    }
}
