//! Plays the adversary, which always answers a strategy in the same way.

use crate::refusal::Refusal;
use crate::rules::{Item, Puzzle, Turn};
use crate::solver::adversary;
use crate::solver::rating::{Played, Rating};
use crate::solver::remaining::Remaining;
use crate::solver::search::{Position, Solver};
use crate::solver::strategy::Strategy;

pub fn rate(
    puzzle: &Puzzle,
    strategy: Strategy,
    first_guess: Option<Item>,
) -> Result<Rating, Refusal> {
    let mut remaining = Remaining::new(puzzle, puzzle.secrets().collect());
    let solver =
        Solver::new(puzzle, strategy, remaining.items().len(), rayon::current_num_threads());
    let mut turns: Vec<Turn> = Vec::new();
    while turns.last().is_none_or(|turn| !turn.mark.won()) {
        let position = Position { turns: &turns, secrets: remaining.items(), is_last_try: false };
        let opening = first_guess.filter(|_| turns.is_empty());
        let guess = opening.unwrap_or_else(|| solver.best(&position, u64::MAX).guess);
        let mark = adversary::answer(puzzle, &turns, guess);
        let turn =
            Turn { guess, mark: mark.ok_or_else(|| Refusal::internal("no secret is left"))? };
        remaining.keep(&[turn]);
        turns.push(turn);
    }
    Ok(Rating {
        first_guess: turns[0].guess,
        played: Played::Adversary(turns.iter().map(|turn| turn.guess).collect()),
        distribution: [(turns.len(), 1)].into(),
        twins: Vec::new(),
        proven: false,
    })
}
