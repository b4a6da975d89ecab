//! A verdict's line on perfect play, and the brief search that it may take.

use std::time::{Duration, Instant};

use crate::rules::{Item, Puzzle};
use crate::solver::{self, Effort, Goal, Played, Rating};

/// How long a verdict searches for better play.
pub const BRIEF_SEARCH: Duration = Duration::from_secs(1);
/// With more secrets, a brief search shows little and takes much memory.
const MAX_BRIEFLY_SEARCHED: u64 = 10_000;

fn from_opening(opening: Option<Item>) -> &'static str {
    if opening.is_some() { " from this opening" } else { "" }
}

/// A line that says whether the search for `goal` has proven `rating` to be the best.
pub fn of_search(rating: &Rating, goal: Goal, opening: Option<Item>) -> String {
    let from = from_opening(opening);
    match (rating.proven, goal) {
        (true, Goal::Optimal) => {
            format!("This is proven: no play{from} needs fewer guesses in all.\n")
        }
        (true, Goal::MostWins) => format!("This is proven: no play{from} wins more games.\n"),
        (false, _) => {
            "This is not proven: the search ran out of time, or the game is too large for it.\n"
                .into()
        }
    }
}

/// More wins where `rating` loses games, and otherwise fewer guesses.
fn goal_after(rating: &Rating, puzzle: &Puzzle) -> Goal {
    let solved = rating.solved_within(puzzle.rules().max_guesses.into());
    if solved < rating.games() { Goal::MostWins } else { Goal::Optimal }
}

/// A line on how a brief search beats `rating`, or proves it the best. Empty if the search does
/// neither.
pub fn better_play(rating: &Rating, puzzle: &Puzzle, opening: Option<Item>) -> String {
    let (goal, limit) = (goal_after(rating, puzzle), puzzle.rules().max_guesses.into());
    let effort = Effort { deadline: Instant::now() + BRIEF_SEARCH, on_position: &|| {} };
    let is_worth_it =
        rating.played == Played::EverySecret && rating.games() <= MAX_BRIEFLY_SEARCHED;
    let searched = is_worth_it.then(|| solver::rate_perfect_play(puzzle, goal, opening, &effort));
    let Some(Ok(best)) = searched else { return String::new() };
    let play =
        format!("{} play{}", if best.proven { "Perfect" } else { "Better" }, from_opening(opening));
    let (solved, total) = (best.solved_within(limit), best.total_guesses());
    match goal {
        Goal::MostWins if solved == best.games() => format!(
            "{play} finds them all, so the limit can be met: see guessd rate --strategy most-wins.\n"
        ),
        Goal::MostWins if solved > rating.solved_within(limit) => {
            format!(
                "{play} finds {solved} within the limit: see guessd rate --strategy most-wins.\n"
            )
        }
        Goal::Optimal if total < rating.total_guesses() => format!(
            "{play} needs {total} guesses in all, {:.2} on average: see guessd rate --strategy optimal.\n",
            total as f64 / best.games() as f64
        ),
        _ if best.proven => of_search(&best, goal, opening),
        _ => String::new(),
    }
}

/// `better_play`, only where the limit looks too tight.
pub fn more_wins(rating: &Rating, puzzle: &Puzzle, opening: Option<Item>) -> String {
    let is_tight = goal_after(rating, puzzle) == Goal::MostWins;
    if is_tight { better_play(rating, puzzle, opening) } else { String::new() }
}
