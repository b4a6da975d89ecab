//! Help for one game: what is left, what to try, and what would have been better.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::case::Case;
use super::remaining::{Remaining, fitting};
use super::search::{Best, Position, Solver};
use crate::refusal::Refusal;
use crate::rules::{Item, Mode, Rules};

const WORK_FOR_ADVICE: u64 = 40_000_000;
const WORK_FOR_ANALYSIS: u64 = 4 * WORK_FOR_ADVICE;
const MAX_OPENINGS: usize = 1024;

pub struct Advice {
    pub remaining: usize,
    pub guess: Option<Item>,
    pub exhaustive: bool,
}

pub struct TurnAnalysis {
    pub remaining_before: usize,
    pub remaining_after: usize,
    pub expected_remaining: f64,
    pub best_guess: Item,
    pub best_expected_remaining: f64,
    pub exhaustive: bool,
}

/// All of a case that its best first guess depends on.
#[derive(PartialEq, Eq, Hash)]
struct OpeningKey {
    revision: [u8; 8],
    rules: Rules,
    is_chosen: bool,
}

/// Remembers openings, which cost the most and are the same for every game.
#[derive(Default)]
pub struct Adviser {
    openings: Mutex<HashMap<OpeningKey, Best>>,
}

impl Adviser {
    pub fn advise(&self, case: &Case, wants_guess: bool) -> Result<Advice, Refusal> {
        let secrets = fitting(&case.puzzle, &case.turns, case.secrets()?);
        let position = case.position(case.turns.len(), &secrets)?;
        let best = wants_guess
            .then(|| self.best(case, &case.solver(&secrets), &position, WORK_FOR_ADVICE));
        Ok(Advice {
            remaining: secrets.len(),
            guess: best.map(|best| best.guess),
            exhaustive: best.is_none_or(|best| best.exhaustive),
        })
    }

    pub fn analyse(&self, case: &Case) -> Result<Vec<TurnAnalysis>, Refusal> {
        let puzzle = &case.puzzle;
        let mut remaining = Remaining::new(puzzle, case.secrets()?.collect());
        let (solver, mut budget) = (case.solver(remaining.items()), WORK_FOR_ANALYSIS);
        let mut analysis: Vec<TurnAnalysis> = Vec::new();
        for (at, turn) in case.turns.iter().enumerate() {
            let secrets = remaining.items();
            let position = case.position(at, secrets)?;
            let is_same_position = |last: &&TurnAnalysis| {
                last.remaining_before == secrets.len()
                    && puzzle.rules().mode == Mode::Normal
                    && !position.is_last_try
            };
            let expected_remaining = remaining.expected_after(turn.guess);
            let (mut best_guess, mut best_expected_remaining, exhaustive) =
                match analysis.last().filter(is_same_position) {
                    Some(last) => (last.best_guess, last.best_expected_remaining, last.exhaustive),
                    None => {
                        // Half at most, so that something is left for every later turn.
                        let best =
                            self.best(case, &solver, &position, WORK_FOR_ADVICE.min(budget / 2));
                        budget = budget.saturating_sub(best.work);
                        let expected = match best.guess == turn.guess {
                            true => expected_remaining,
                            false => remaining.expected_after(best.guess),
                        };
                        (best.guess, expected, best.exhaustive)
                    }
                };
            // A search that was cut short may have missed the player's own guess.
            if expected_remaining < best_expected_remaining
                && puzzle.may_show(turn.guess)
                && (!position.is_last_try || secrets.contains(&turn.guess))
            {
                (best_guess, best_expected_remaining) = (turn.guess, expected_remaining);
            }
            let remaining_before = secrets.len();
            remaining.keep(*turn);
            analysis.push(TurnAnalysis {
                remaining_before,
                remaining_after: if turn.mark.won() { 0 } else { remaining.items().len() },
                expected_remaining,
                best_guess,
                best_expected_remaining,
                exhaustive,
            });
        }
        Ok(analysis)
    }

    fn best(&self, case: &Case, solver: &Solver, position: &Position, budget: u64) -> Best {
        if !position.turns.is_empty() {
            return solver.best(position, budget);
        }
        let openings = || self.openings.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = case.puzzle.rules().clone();
        let key = OpeningKey { revision: case.revision, rules, is_chosen: case.is_chosen };
        let known = openings().get(&key).copied();
        known.unwrap_or_else(|| {
            let best = solver.best(position, WORK_FOR_ADVICE);
            let mut openings = openings();
            if openings.len() >= MAX_OPENINGS {
                openings.clear();
            }
            openings.insert(key, best);
            best
        })
    }
}
