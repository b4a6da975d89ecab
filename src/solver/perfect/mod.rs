//! Perfect play: the plan that needs the fewest guesses in all, or wins the most games.

mod candidates;
mod effort;
mod known;
mod legal;
mod measure;
mod node;
mod part_counts;
mod planner;
mod search;
mod table;

pub use self::effort::Effort;
use self::known::Known;
use self::measure::Measure;
use self::planner::{Planner, Situation};
use super::rate::every_secret;
use super::rating::Rating;
use super::search::MAX_LISTED;
use super::secrets::{all_secrets, too_large};
use super::strategy::Strategy;
use crate::refusal::{Code, Refusal};
use crate::rules::{Item, Puzzle, Symmetry};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    let planner = Planner::new(puzzle, secrets.len(), effort);
    let start = Situation { secrets: &secrets, guesses: &guesses, turns: &[], measure };
    Ok(match first_guess {
        Some(guess) => planner.open_with(guess, &start),
        None => planner.plan(&start),
    })
}
