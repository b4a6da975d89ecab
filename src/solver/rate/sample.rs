//! Plays a seeded sample of the games that many boards make.

use std::collections::BTreeMap;

use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::refusal::Refusal;
use crate::rules::{Item, Puzzle, Turn};
use crate::solver::advice::WORK_FOR_ADVICE;
use crate::solver::boards::{BoardGroup, alike};
use crate::solver::rating::{Played, Rating};
use crate::solver::search::{Position, Solver};
use crate::solver::secrets::all_secrets;
use crate::solver::strategy::Strategy;

/// Enough to put the mean within about a tenth of a guess.
pub const GAMES: u64 = 250;

/// Each guess after the first has the budget of a piece of advice.
pub fn rate(
    puzzle: &Puzzle,
    strategy: Strategy,
    first_guess: Option<Item>,
    on_won: &(dyn Fn(u64) + Sync),
) -> Result<Rating, Refusal> {
    let all: Vec<Item> = all_secrets(puzzle)?.collect();
    let solver = Solver::new(puzzle, strategy, all.len(), rayon::current_num_threads());
    let start = Position { turns: &[], secrets: &all, is_last_try: false };
    let first_guess =
        first_guess.unwrap_or_else(|| solver.best(&start, GAMES * WORK_FOR_ADVICE).guess);
    let games = (0..GAMES).into_par_iter().map(|seed| {
        let guesses = play(&solver, &all, &draw(&all, puzzle.rules().boards, seed), first_guess);
        on_won(1);
        guesses
    });
    let mut distribution = BTreeMap::new();
    for guesses in games.collect::<Vec<_>>() {
        *distribution.entry(guesses).or_default() += 1;
    }
    Ok(Rating {
        first_guess,
        played: Played::Sample,
        distribution,
        twins: Vec::new(),
        proven: false,
    })
}

fn draw(all: &[Item], boards: u8, seed: u64) -> Vec<Item> {
    let mut secrets = Vec::new();
    for attempt in 0u64.. {
        let secret =
            all[(xxh3_64_with_seed(&attempt.to_le_bytes(), seed) % all.len() as u64) as usize];
        secrets.extend((!secrets.contains(&secret)).then_some(secret));
        if secrets.len() == usize::from(boards) {
            break;
        }
    }
    secrets
}

/// How many guesses find all of `secrets`.
fn play(solver: &Solver, all: &[Item], secrets: &[Item], first_guess: Item) -> usize {
    let puzzle = solver.puzzle;
    let (mut guesses, mut next) = (Vec::new(), first_guess);
    loop {
        guesses.push(next);
        let turns_of = |&secret: &Item| -> Vec<Turn> {
            guesses.iter().map(|&guess| Turn { guess, mark: puzzle.score(guess, secret) }).collect()
        };
        let open: Vec<_> =
            secrets.iter().filter(|it| !guesses.contains(it)).map(turns_of).collect();
        let lists = alike(open.iter().map(Vec::as_slice), |turns| turns).into_iter();
        let groups = Vec::from_iter(
            lists.map(|boards| BoardGroup::new(puzzle, boards, all.iter().copied())),
        );
        if groups.is_empty() {
            return guesses.len();
        }
        next = solver.best_for_boards(&groups, guesses.len(), usize::MAX, WORK_FOR_ADVICE).guess;
    }
}
