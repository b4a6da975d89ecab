//! Perfect play: the plan that needs the fewest guesses in all, or wins the most games.

mod candidates;
mod cost;
mod effort;
mod known;
mod legal;
mod node;
mod part_counts;
mod search;
mod table;

use rayon::prelude::*;

use self::cost::Measure;
pub use self::effort::Effort;
use self::known::{Known, Memory};
use self::legal::ByHint;
use self::node::{Node, at_a_glance, by_count};
use self::search::Search;
use self::table::{Index, Table};
use super::blocks::Blocks;
use super::plan::Plan;
use super::rate::every_secret;
use super::rating::Rating;
use super::search::{MAX_LISTED, Position, Solver};
use super::secrets::{all_secrets, partition, too_large};
use super::strategy::Strategy;
use crate::refusal::{Code, Refusal};
use crate::rules::{Item, Mode, Puzzle, Symmetry, Turn};

/// The opening, and any position with more secrets, first gets a good plan part by part. So a search
/// that runs out of time has something to show.
const MAX_SEARCHED_AT_ONCE: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Goal {
    /// Search for the fewest guesses in all, as if there were no limit
    Optimal,
    /// Search for the most secrets found within the limit
    MostWins,
}

/// Rates the best plan that `effort` finds. Where that is not `proven`, it is still no worse than
/// `Strategy::ExpectedSize`, which plays what the search did not reach.
pub fn rate_perfect_play(
    puzzle: &Puzzle,
    goal: Goal,
    first_guess: Option<Item>,
    effort: &Effort,
) -> Result<Rating, Refusal> {
    let known = best_plan(puzzle, goal, first_guess, effort)?;
    let play = |plan| every_secret::rate(puzzle, Strategy::ExpectedSize, plan, u64::MAX, &|_| {});
    Ok(Rating { proven: known.is_exact, ..play(known.plan.as_deref())? })
}

fn best_plan(
    puzzle: &Puzzle,
    goal: Goal,
    first_guess: Option<Item>,
    effort: &Effort,
) -> Result<Known, Refusal> {
    let rules = puzzle.rules();
    if rules.adversary || rules.boards > 1 {
        let detail =
            "Perfect play is searched for on one board, with no adversary. Use another strategy.";
        return Err(Refusal::new(Code::TooLargeToSolve, detail));
    }
    let secrets: Vec<Item> = all_secrets(puzzle)?.collect();
    let guesses = puzzle.guesses(&Symmetry::default(), MAX_LISTED + 1);
    if guesses.len() > MAX_LISTED {
        return Err(too_large(format!("Perfect play weighs up to {MAX_LISTED} guesses.")));
    }
    let measure = match goal {
        Goal::Optimal => Measure::Guesses,
        Goal::MostWins => Measure::LostAfter(rules.max_guesses),
    };
    let greedy =
        Solver::new(puzzle, Strategy::ExpectedSize, secrets.len(), rayon::current_num_threads());
    let planner = Planner { puzzle, greedy, memory: Memory::default(), effort };
    let start = Situation { secrets: &secrets, guesses: &guesses, turns: &[], measure };
    Ok(match first_guess {
        Some(guess) => planner.open_with(guess, &start),
        None => planner.plan(&start),
    })
}

struct Planner<'a> {
    puzzle: &'a Puzzle,
    greedy: Solver<'a>,
    memory: Memory,
    effort: &'a Effort<'a>,
}

/// A position that has no table yet.
struct Situation<'a> {
    secrets: &'a [Item],
    /// All that are legal.
    guesses: &'a [Item],
    turns: &'a [Turn],
    measure: Measure,
}

impl Planner<'_> {
    /// Unless the result is exact, only its plan has a meaning.
    fn plan(&self, situation: &Situation) -> Known {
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
        // By parts, twins would be taken one at a time, where a table settles them at a glance.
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
            // What was found had nothing to beat, so it may be worse than looking one guess ahead.
            best.plan = None;
        }
        best
    }

    /// Plans the smallest parts first, since they are the likeliest to be finished in time.
    fn open_with(&self, guess: Item, situation: &Situation) -> Known {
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
