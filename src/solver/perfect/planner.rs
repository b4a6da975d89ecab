//! Plans a large position part by part, and searches each that fits a table.

use rayon::prelude::*;

use super::effort::Effort;
use super::known::{Known, Memory};
use super::legal::ByHint;
use super::measure::Measure;
use super::node::{Node, at_a_glance, by_count};
use super::search::Search;
use super::table::{Index, Table};
use crate::rules::{Item, Mode, Puzzle, Turn};
use crate::solver::blocks::Blocks;
use crate::solver::plan::Plan;
use crate::solver::search::{Position, Solver};
use crate::solver::secrets::partition;
use crate::solver::strategy::Strategy;

/// The opening, and any position with more secrets, first gets a good plan part by part. So a search
/// that runs out of time has something to show.
const MAX_SEARCHED_AT_ONCE: usize = 300;

pub struct Planner<'a> {
    puzzle: &'a Puzzle,
    greedy: Solver<'a>,
    memory: Memory,
    effort: &'a Effort<'a>,
}

/// A position that has no table yet.
pub struct Situation<'a> {
    pub secrets: &'a [Item],
    /// All that are legal.
    pub guesses: &'a [Item],
    pub turns: &'a [Turn],
    pub measure: Measure,
}

impl<'a> Planner<'a> {
    /// For positions of up to `secrets`.
    pub fn new(puzzle: &'a Puzzle, secrets: usize, effort: &'a Effort<'a>) -> Self {
        let greedy =
            Solver::new(puzzle, Strategy::ExpectedSize, secrets, rayon::current_num_threads());
        Self { puzzle, greedy, memory: Memory::default(), effort }
    }

    /// Unless the result is exact, only its plan has a meaning.
    pub fn plan(&self, situation: &Situation) -> Known {
        let &Situation { secrets, guesses, turns, measure } = situation;
        if let Some(known) = by_count(measure, secrets.len()) {
            return known;
        }
        let mut best = Known::at_least(u32::MAX);
        if self.effort.go_on(turns).is_err() {
            return best;
        }
        let has_table = Table::can_hold(secrets.len(), guesses.len());
        let hint = |&secret: &Item| self.puzzle.score(secrets[0], secret);
        let look_alike = secrets.iter().all(|secret| hint(secret).reads_as(hint(&secrets[0])));
        let is_large = turns.is_empty() || secrets.len() > MAX_SEARCHED_AT_ONCE || !has_table;
        // Planning by parts would take twins one at a time, while a table settles them at a glance.
        let goes_by_parts = is_large && !look_alike;
        if goes_by_parts {
            let is_last_try = measure == Measure::LostAfter(1);
            let guess = self.greedy.best(&Position { turns, secrets, is_last_try }, u64::MAX).guess;
            best = self.open_with(guess, situation);
            if !best.is_exact || best.cost == measure.floor(secrets.len(), 1, secrets.len()) {
                return best;
            }
        }

        let table = has_table.then(|| Table::new(self.puzzle, secrets, guesses, self.effort));
        let Some(Ok(table)) = &table else { return Known { is_exact: false, ..best } };
        let all: Vec<Index> = (0..table.items.len() as Index).collect();
        let legal = (self.puzzle.rules().mode != Mode::Normal).then_some(&all[..]);
        let node = Node { secrets: &all[..secrets.len()], turns, legal, measure };
        let glance = at_a_glance(table, node.secrets, measure);
        if glance.is_exact {
            return glance;
        }
        let search =
            Search { puzzle: self.puzzle, table, memory: &self.memory, effort: self.effort };
        best.is_exact = search.improve(&node, &mut best).is_ok();
        if best.is_exact {
            self.memory.remember(node.key(table), best.clone());
        } else if !goes_by_parts {
            // The unfinished search had no plan to beat, so its own may be worse than looking one
            // guess ahead.
            best.plan = None;
        }
        best
    }

    /// Plans the smallest parts first, since they are the likeliest to be finished in time.
    pub fn open_with(&self, guess: Item, situation: &Situation) -> Known {
        let (puzzle, &Situation { secrets, guesses, turns, measure }) = (self.puzzle, situation);
        let mut parts = Vec::from_iter(partition(puzzle, guess, secrets));
        parts.retain(|(mark, _)| !mark.won());
        parts.sort_by_key(|(_, secrets)| secrets.len());
        let by_hint = (puzzle.rules().mode != Mode::Normal)
            .then(|| ByHint::new(puzzle, guess, guesses, Blocks::new(puzzle, guesses).as_ref()));
        let planned = parts.iter().par_bridge().map(|(mark, secrets)| {
            let turn = Turn { guess, mark: *mark };
            let legal: Option<Vec<Item>> = by_hint.as_ref().map(|by_hint| {
                let places = by_hint.legal_after(puzzle, turn, guesses);
                places.into_iter().map(|place| guesses[place as usize]).collect()
            });
            let (guesses, turns) =
                (legal.as_deref().unwrap_or(guesses), &[turns, &[turn]].concat());
            (secrets[0], self.plan(&Situation { secrets, guesses, turns, measure: measure.next() }))
        });
        let (mut cost, mut is_exact) = (measure.of_a_guess(secrets.len()), true);
        let mut plan = Plan { guess, parts: Vec::new() };
        for (first_secret, known) in planned.collect::<Vec<_>>() {
            (cost, is_exact) = (cost.saturating_add(known.cost), is_exact && known.is_exact);
            plan.parts.extend(known.plan.map(|plan| (first_secret, plan)));
        }
        Known { is_exact, ..Known::exactly(cost, Some(plan)) }
    }
}
