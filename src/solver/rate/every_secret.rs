//! Plays every secret of a puzzle to its end.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::refusal::Refusal;
use crate::rules::{Item, Puzzle, Turn};
use crate::solver::plan::Plan;
use crate::solver::rating::{Played, Rating};
use crate::solver::search::{Best, Position, Solver};
use crate::solver::secrets::{all_secrets, partition, too_large};
use crate::solver::split::Splitter;
use crate::solver::strategy::Strategy;

struct Walk<'a> {
    puzzle: &'a Puzzle,
    solver: Solver<'a>,
    budget: u64,
    on_won: &'a (dyn Fn(u64) + Sync),
    progress: Mutex<WalkSoFar>,
}

struct WalkSoFar {
    rating: Rating,
    work: u64,
    is_within_budget: bool,
}

/// `strategy` plays where `plan` says nothing. A rating that would take more work than `budget` is
/// refused.
pub fn rate(
    puzzle: &Puzzle,
    strategy: Strategy,
    plan: Option<&Plan>,
    budget: u64,
    on_won: &(dyn Fn(u64) + Sync),
) -> Result<Rating, Refusal> {
    let secrets: Vec<Item> = all_secrets(puzzle)?.collect();
    let too_much = || too_large("These rules have too many guesses to weigh them all.".to_owned());
    let symmetry = puzzle.symmetry(&[], &secrets);
    let openings = secrets.iter().filter(|&&secret| puzzle.is_kept(&symmetry, secret)).count();
    if Splitter::work_for_a_guess(puzzle, secrets.len()) * openings as u64 > budget {
        return Err(too_much());
    }
    let rating = Rating {
        first_guess: secrets[0],
        played: Played::EverySecret,
        distribution: BTreeMap::new(),
        twins: Vec::new(),
        proven: false,
    };
    let walk = Walk {
        puzzle,
        solver: Solver::new(puzzle, strategy, secrets.len(), rayon::current_num_threads()),
        budget,
        on_won,
        progress: Mutex::new(WalkSoFar { rating, work: 0, is_within_budget: true }),
    };
    rayon::scope(|scope| walk.play(scope, Vec::new(), secrets, plan));
    let WalkSoFar { mut rating, is_within_budget, .. } =
        walk.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
    rating.twins.sort_by_cached_key(|group| {
        (std::cmp::Reverse(group.len()), puzzle.show(group[0]).text.into_owned())
    });
    if is_within_budget { Ok(rating) } else { Err(too_much()) }
}

impl Walk<'_> {
    fn progress(&self) -> MutexGuard<'_, WalkSoFar> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Spawns a task for each part. Recursion could overflow: a weak pack takes thousands of guesses.
    fn play<'s>(
        &'s self,
        scope: &rayon::Scope<'s>,
        turns: Vec<Turn>,
        secrets: Vec<Item>,
        plan: Option<&'s Plan>,
    ) {
        if !self.progress().is_within_budget {
            return;
        }
        let position = Position { turns: &turns, secrets: &secrets, is_last_try: false };
        let best = match plan {
            Some(&Plan { guess, .. }) => Best { guess, exhaustive: true, work: 0 },
            None => self.solver.best(&position, self.budget),
        };
        let (guess, win) = (best.guess, self.puzzle.score(best.guess, best.guess));
        let parts = partition(self.puzzle, guess, &secrets);

        let (mut progress, mut solved) = (self.progress(), 0);
        progress.work = progress.work.saturating_add(best.work);
        progress.is_within_budget &= best.exhaustive && progress.work <= self.budget;
        if turns.is_empty() {
            progress.rating.first_guess = guess;
        }
        for (mark, part) in parts {
            let plan = plan.and_then(|plan| plan.for_part(&part));
            if plan.is_none() && (mark.reads_as(win) || part.len() == 1) {
                // Nothing is left to learn, so each takes one guess more than the one before it.
                let first = turns.len() + if mark.won() { 1 } else { 2 };
                (first..first + part.len()).for_each(|guesses| {
                    *progress.rating.distribution.entry(guesses).or_default() += 1
                });
                solved += part.len() as u64;
                if mark.reads_as(win) && !mark.won() {
                    // A guess from outside the pool is no secret, and so is nobody's twin.
                    let own = secrets.contains(&guess).then_some(guess);
                    let twins: Vec<Item> = own.into_iter().chain(part).collect();
                    progress.rating.twins.extend((twins.len() > 1).then_some(twins));
                }
            } else {
                let turns = [&turns[..], &[Turn { guess, mark }]].concat();
                scope.spawn(move |scope| self.play(scope, turns, part, plan));
            }
        }
        drop(progress);
        (self.on_won)(solved);
    }
}
