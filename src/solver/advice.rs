//! Help for one game: what is left, what to try, and what would have been better.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use super::search::{Best, Position, Solver};
use super::secrets::{all_secrets, partition};
use super::strategy::Strategy;
use crate::refusal::Refusal;
use crate::rules::{Item, Mark, Mode, Puzzle, Rules, Turn};

const WORK_FOR_ADVICE: u64 = 40_000_000;
const WORK_FOR_ANALYSIS: u64 = 4 * WORK_FOR_ADVICE;
const MAX_OPENINGS: usize = 1024;

/// All that the solver is told of a game.
pub struct Case {
    pub puzzle: Puzzle,
    /// Names the pack's content, which with the rules settles the best opening.
    pub revision: [u8; 8],
    /// A person chose the secret, so it may be one that is never drawn.
    pub is_chosen: bool,
    pub turns: Vec<Turn>,
}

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

impl Case {
    /// The secrets that would have given the hints of `turns`. That rules out every failed guess.
    fn secrets_after(&self, turns: &[Turn]) -> Result<Vec<Item>, Refusal> {
        let fits = |&secret: &Item| {
            turns.iter().all(|turn| self.puzzle.score(turn.guess, secret) == turn.mark)
        };
        Ok(match self.is_chosen.then(|| self.puzzle.choosable()).flatten() {
            Some(choosable) => choosable.into_iter().filter(fits).collect(),
            None => all_secrets(&self.puzzle)?.filter(fits).collect(),
        })
    }

    fn position<'a>(&'a self, turns: usize, secrets: &'a [Item]) -> Result<Position<'a>, Refusal> {
        if secrets.is_empty() {
            return Err(Refusal::internal("no secret fits a game's hints"));
        }
        let is_last_try = turns + 1 >= usize::from(self.puzzle.rules().max_guesses);
        Ok(Position { turns: &self.turns[..turns], secrets, is_last_try })
    }

    fn solver(&self, secrets: &[Item]) -> Solver<'_> {
        Solver::new(&self.puzzle, Strategy::ExpectedSize, secrets.len(), 1)
    }
}

/// How many secrets a guess leaves on average, given the parts it splits them into. A win leaves 0.
fn expected_remaining(parts: &BTreeMap<Mark, Vec<Item>>) -> f64 {
    let left =
        parts.iter().filter(|(mark, _)| !mark.won()).map(|(_, part)| (part.len() as u64).pow(2));
    left.sum::<u64>() as f64 / parts.values().map(Vec::len).sum::<usize>() as f64
}

impl Adviser {
    pub fn advise(&self, case: &Case, wants_guess: bool) -> Result<Advice, Refusal> {
        let secrets = case.secrets_after(&case.turns)?;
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
        let (puzzle, mut secrets) = (&case.puzzle, case.secrets_after(&[])?);
        let (solver, mut budget) = (case.solver(&secrets), WORK_FOR_ANALYSIS);
        let mut analysis: Vec<TurnAnalysis> = Vec::new();
        for (at, turn) in case.turns.iter().enumerate() {
            let position = case.position(at, &secrets)?;
            let is_same_position = |last: &&TurnAnalysis| {
                last.remaining_before == secrets.len()
                    && puzzle.rules().mode == Mode::Normal
                    && !position.is_last_try
            };
            let (mut best_guess, mut best_expected_remaining, exhaustive) =
                match analysis.last().filter(is_same_position) {
                    Some(last) => (last.best_guess, last.best_expected_remaining, last.exhaustive),
                    None => {
                        // Half at most, so that something is left for every later turn.
                        let best =
                            self.best(case, &solver, &position, WORK_FOR_ADVICE.min(budget / 2));
                        budget = budget.saturating_sub(best.work);
                        let parts = partition(puzzle, best.guess, &secrets);
                        (best.guess, expected_remaining(&parts), best.exhaustive)
                    }
                };
            let mut parts = partition(puzzle, turn.guess, &secrets);
            let expected_remaining = expected_remaining(&parts);
            // A search that was cut short may have missed the player's own guess.
            if expected_remaining < best_expected_remaining
                && (!position.is_last_try || parts.keys().any(|mark| mark.won()))
            {
                (best_guess, best_expected_remaining) = (turn.guess, expected_remaining);
            }
            let remaining_before = secrets.len();
            secrets = parts.remove(&turn.mark).filter(|_| !turn.mark.won()).unwrap_or_default();
            analysis.push(TurnAnalysis {
                remaining_before,
                remaining_after: secrets.len(),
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
