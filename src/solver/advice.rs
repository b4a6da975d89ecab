//! Help for one game: what is left, what to try, and what would have been better.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::boards::{BoardGroup, alike, expected_after, forced_guesses, total_remaining};
use super::case::Case;
use super::clue::OpenClue;
use super::remaining::Remaining;
use super::search::{Best, Solver};
use crate::refusal::Refusal;
use crate::rules::{Item, Mode, Rules, Turn};

pub const WORK_FOR_ADVICE: u64 = 40_000_000;
const WORK_FOR_ANALYSIS: u64 = 4 * WORK_FOR_ADVICE;
const MAX_OPENINGS: usize = 1024;

pub struct Advice {
    pub remaining: usize,
    pub guess: Option<Item>,
    pub exhaustive: bool,
}

pub struct TurnAnalysis {
    pub is_skip: bool,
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
    clues: Vec<OpenClue>,
}

/// Remembers openings, which cost the most and are the same for every game.
#[derive(Default)]
pub struct Adviser {
    openings: Mutex<HashMap<OpeningKey, Best>>,
}

impl Adviser {
    pub fn advise<'a>(&self, case: &'a Case, wants_guess: bool) -> Result<Advice, Refusal> {
        let (puzzle, turns) = (&case.puzzle, case.guesses().len());
        let boards = case.boards.iter().map(Vec::as_slice);
        let open = boards.filter(|turns| turns.last().is_none_or(|turn| !turn.mark.won()));
        let group = |boards: Vec<&'a [Turn]>| {
            let mut group = BoardGroup::new(puzzle, boards, case.secrets()?);
            group.remaining.keep_by_clues(&case.clues);
            Ok(group)
        };
        let groups = alike(open, |turns| turns)
            .into_iter()
            .map(group)
            .collect::<Result<Vec<_>, Refusal>>()?;
        let remaining = total_remaining(&groups);
        let best = wants_guess
            .then(|| self.best(case, &case.solver(remaining), &groups, turns, WORK_FOR_ADVICE))
            .transpose()?;
        Ok(Advice {
            remaining,
            guess: best.map(|best| best.guess),
            exhaustive: best.is_none_or(|best| best.exhaustive),
        })
    }

    pub fn analyse(&self, case: &Case) -> Result<Vec<TurnAnalysis>, Refusal> {
        let puzzle = &case.puzzle;
        let mut all = Remaining::new(puzzle, case.secrets()?.collect());
        all.keep_by_clues(case.clues_opened_after(0));
        let (solver, mut budget) = (case.solver(all.items().len()), WORK_FOR_ANALYSIS);
        let boards = case.boards.iter().map(Vec::as_slice).collect();
        let mut groups = vec![BoardGroup { boards, remaining: all }];
        let mut analysis: Vec<TurnAnalysis> = Vec::new();
        for (at, guess) in case.guesses().enumerate() {
            let (remaining_before, expected_remaining) =
                (total_remaining(&groups), expected_after(&groups, guess));
            let forced = forced_guesses(&groups, case.guesses_left_after(at));
            let is_same_position = |last: &&TurnAnalysis| {
                last.remaining_before == remaining_before
                    && puzzle.rules().mode == Mode::Normal
                    && forced.is_none()
            };
            let (mut best_guess, mut best_expected_remaining, exhaustive) =
                match analysis.last().filter(is_same_position) {
                    Some(last) => (last.best_guess, last.best_expected_remaining, last.exhaustive),
                    None => {
                        // Half at most, so that something is left for every later turn.
                        let share = WORK_FOR_ADVICE.min(budget / 2);
                        let best = self.best(case, &solver, &groups, at, share)?;
                        budget = budget.saturating_sub(best.work);
                        let expected = match best.guess == guess {
                            true => expected_remaining,
                            false => expected_after(&groups, best.guess),
                        };
                        (best.guess, expected, best.exhaustive)
                    }
                };
            // A search that was cut short may have missed the player's own guess.
            if expected_remaining < best_expected_remaining
                && puzzle.may_show(guess)
                && forced.is_none_or(|forced| forced.contains(&guess))
            {
                (best_guess, best_expected_remaining) = (guess, expected_remaining);
            }
            groups = groups.into_iter().flat_map(|group| group.after(at)).collect();
            for group in &mut groups {
                group.remaining.keep_by_clues(case.clues_opened_after(at + 1));
            }
            analysis.push(TurnAnalysis {
                is_skip: guess == Item::SKIP,
                remaining_before,
                remaining_after: total_remaining(&groups),
                expected_remaining,
                best_guess,
                best_expected_remaining,
                exhaustive,
            });
        }
        Ok(analysis)
    }

    /// The best guess after the first `turns` guesses, which have left `groups`.
    fn best(
        &self,
        case: &Case,
        solver: &Solver,
        groups: &[BoardGroup],
        turns: usize,
        budget: u64,
    ) -> Result<Best, Refusal> {
        if groups.is_empty() || groups.iter().any(|group| group.remaining.items().is_empty()) {
            return Err(Refusal::internal("no secret fits a game's hints"));
        }
        let search =
            |budget| solver.best_for_boards(groups, turns, case.guesses_left_after(turns), budget);
        Ok(if turns == 0 { self.opening(case, || search(WORK_FOR_ADVICE)) } else { search(budget) })
    }

    fn opening(&self, case: &Case, search: impl FnOnce() -> Best) -> Best {
        let openings = || self.openings.lock().unwrap_or_else(PoisonError::into_inner);
        let key = OpeningKey {
            revision: case.revision,
            rules: case.puzzle.rules().clone(),
            is_chosen: case.is_chosen,
            clues: case.clues_opened_after(0).cloned().collect(),
        };
        let known = openings().get(&key).copied();
        known.unwrap_or_else(|| {
            let best = search();
            let mut openings = openings();
            if openings.len() >= MAX_OPENINGS {
                openings.clear();
            }
            openings.insert(key, best);
            best
        })
    }
}
