//! The best guess in one position, within a budget of work.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::remaining::fitting;
use super::split::{Guesses, Splitter};
use super::strategy::{CostModel, Strategy};
use crate::rules::{Item, Mode, Puzzle, Symmetry, Turn};

/// The work of listing a guess, checking it against the mode, and laying it out.
const WORK_TO_LIST: u64 = 100;
/// The most guesses in one list, and in all the cached lists together.
pub const MAX_LISTED: usize = 4_000_000;
/// A search with this much work is worth sharing between cores.
const WORK_TO_SHARE: u64 = 20_000_000;

pub struct Position<'a> {
    pub turns: &'a [Turn],
    /// All that fit `turns` and any open clues, in the pack's order. There is at least one.
    pub secrets: &'a [Item],
    /// Only a guess that can win is of use.
    pub is_last_try: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Best {
    pub guess: Item,
    /// False where the budget ended the search.
    pub exhaustive: bool,
    /// What the search is charged. It is the same on every machine.
    pub work: u64,
}

pub struct Solver<'a> {
    pub puzzle: &'a Puzzle,
    pub model: CostModel,
    threads: usize,
    /// Many positions have the same symmetry, and so the same guesses to weigh.
    lists: Mutex<HashMap<Symmetry, Arc<Guesses>>>,
}

impl<'a> Solver<'a> {
    /// For positions of up to `secrets`. Where `threads` is 1, all work is done on the caller's
    /// thread.
    pub fn new(puzzle: &'a Puzzle, strategy: Strategy, secrets: usize, threads: usize) -> Self {
        Self { puzzle, model: CostModel::new(strategy, secrets), threads, lists: Mutex::default() }
    }

    /// Ties go to a guess that could be the secret, and then to the first in the pack's order. So
    /// it never advises a guess that tells nothing, such as one already made.
    pub fn best(&self, position: &Position, budget: u64) -> Best {
        let (puzzle, secrets) = (self.puzzle, position.secrets);
        let price = Splitter::work_for_a_guess(puzzle, secrets.len());
        if secrets.len() <= 2 || price > budget {
            return Best { guess: secrets[0], exhaustive: secrets.len() <= 2, work: 0 };
        }
        let (symmetry, splitter) =
            (puzzle.symmetry(position.turns, secrets), Splitter::new(puzzle, &self.model, secrets));
        let cheapest = |guesses: &Guesses| {
            let is_much = guesses.items.len() as u64 * price > WORK_TO_SHARE;
            splitter
                .cheapest(guesses, if self.threads > 1 && is_much { 4 * self.threads } else { 1 })
        };
        self.search(position, symmetry, price, budget, cheapest)
    }

    /// Weighs the position's secrets and then all other guesses, as far as `budget` pays for them at
    /// `price` each. `cheapest` gives the first of the cheapest, where a cost of 0 cannot be beaten.
    pub fn search(
        &self,
        Position { turns, secrets, is_last_try }: &Position,
        symmetry: Symmetry,
        price: u64,
        budget: u64,
        cheapest: impl Fn(&Guesses) -> Option<(u64, Item)>,
    ) -> Best {
        let (puzzle, mut best) =
            (self.puzzle, Best { guess: secrets[0], exhaustive: true, work: 0 });
        let mut lowest = u64::MAX;
        let mut weigh = |guesses: &Guesses, best: &mut Best| {
            let affordable = (budget.saturating_sub(best.work) / price) as usize;
            let sample = (affordable < guesses.items.len())
                .then(|| Guesses::new(evenly(&guesses.items, affordable)));
            let guesses = sample.as_ref().unwrap_or(guesses);
            if let Some((cost, guess)) = cheapest(guesses).filter(|&(cost, _)| cost < lowest) {
                (lowest, best.guess) = (cost, guess);
            }
            best.exhaustive = lowest == 0 || best.exhaustive && sample.is_none();
            best.work += guesses.items.len() as u64 * price;
            lowest == 0
        };

        let keeps_all = symmetry.keeps_all();
        let is_kept = |&secret: &Item| keeps_all || puzzle.is_kept(&symmetry, secret);
        let possible = Guesses::new(secrets.iter().copied().filter(is_kept).collect());
        if weigh(&possible, &mut best) || *is_last_try || !best.exhaustive {
            return best;
        }

        let most =
            (budget.saturating_sub(best.work) / WORK_TO_LIST).min(MAX_LISTED as u64) as usize;
        let mut others = self.list(symmetry, most);
        best.exhaustive = others.items.len() < most;
        best.work += others.items.len() as u64 * WORK_TO_LIST;
        if puzzle.rules().mode != Mode::Normal {
            others = Arc::new(Guesses::new(allowed(puzzle, turns, &others.items)));
        }
        if others.items != possible.items {
            weigh(&others, &mut best);
        }
        best
    }

    /// The first `most` guesses that `symmetry` keeps.
    fn list(&self, symmetry: Symmetry, most: usize) -> Arc<Guesses> {
        let lists = || self.lists.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(whole) = lists().get(&symmetry).filter(|whole| whole.items.len() < most) {
            return Arc::clone(whole);
        }
        let list = Arc::new(Guesses::new(self.puzzle.guesses(&symmetry, most)));
        if list.items.len() < most {
            let mut lists = lists();
            if lists.values().chain([&list]).map(|list| list.items.len()).sum::<usize>()
                > MAX_LISTED
            {
                lists.clear();
            }
            lists.insert(symmetry, Arc::clone(&list));
        }
        list
    }
}

/// The `guesses` that the game's mode allows after `turns`. The mode must have allowed each of the
/// turns too.
fn allowed(puzzle: &Puzzle, turns: &[Turn], guesses: &[Item]) -> Vec<Item> {
    let guesses = guesses.iter().copied();
    if puzzle.rules().mode == Mode::Strict {
        return fitting(puzzle, turns, guesses);
    }
    // The last guess met every earlier demand of hard mode, so its hint makes them all again.
    let last = &turns[turns.len().saturating_sub(1)..];
    guesses.filter(|&guess| puzzle.mode_allows(last, guess)).collect()
}

/// `count` of `items`, spread over all of them: neighbours in a pack's order are much alike.
fn evenly(items: &[Item], count: usize) -> Vec<Item> {
    (0..count as u64).map(|n| items[(n * items.len() as u64 / count as u64) as usize]).collect()
}
