//! Hard and strict mode: which earlier hint a guess ignores.

use super::hint::Slot;
use super::item::{Item, Turn};
use super::puzzle::Puzzle;
use super::scoring::row;
use super::settings::{Mode, Repeats};
use crate::refusal::{Facts, Refusal};
use crate::text::quoted;

/// What a turn asks of later guesses.
enum Demand {
    InPlace { at: usize, symbol: u16 },
    Copies { count: usize, symbol: u16 },
    SameHint,
}

impl Puzzle {
    /// Whether the mode allows `guess`, without the cost of wording a refusal. `guess` is not a
    /// skip.
    pub fn mode_allows(&self, turns: &[Turn], guess: Item) -> bool {
        turns.iter().all(|&turn| unmet_demand(self, turn, guess).is_none())
    }

    /// Whether the game's mode allows `guess` after `turns`. It never looks at the secret.
    pub fn check_mode(&self, turns: &[Turn], guess: Item) -> Result<(), Refusal> {
        if guess == Item::SKIP {
            return Ok(());
        }
        let ignored = (1..)
            .zip(turns)
            .find_map(|(number, &turn)| Some((number, turn, unmet_demand(self, turn, guess)?)));
        ignored.map_or(Ok(()), |(number, turn, demand)| {
            Err(self.ignoring(demand, number, turn.guess, guess))
        })
    }

    /// Refuses `guess`, which does not meet the `demand` that `earlier` made in `turn`.
    fn ignoring(&self, demand: Demand, turn: usize, earlier: Item, guess: Item) -> Refusal {
        let hard = |demand: String| format!("Hard mode: after guess {turn}, {demand}.");
        match demand {
            Demand::InPlace { at, symbol } => {
                let (symbol, position) = (self.symbol_id(symbol).to_owned(), at + 1);
                let detail = hard(format!("position {position} must be {}", quoted(&symbol)));
                Refusal::of(Facts::IgnoresHints { symbol, position }, detail)
            }
            Demand::Copies { count, symbol } => {
                let symbol = self.symbol_id(symbol).to_owned();
                let times = if count == 1 { String::new() } else { format!(" {count} times") };
                let detail = hard(format!("the guess must contain {}{times}", quoted(&symbol)));
                Refusal::of(Facts::MissingSymbol { symbol, count, turn }, detail)
            }
            Demand::SameHint => {
                let [guess, earlier_guess] =
                    [guess, earlier].map(|it| self.show(it).text.into_owned());
                let detail = format!(
                    "Strict mode: if {} were the secret, guess {turn} ({}) would have earned a different hint.",
                    quoted(&guess),
                    quoted(&earlier_guess),
                );
                Refusal::of(Facts::DifferentHint { guess, turn, earlier_guess }, detail)
            }
        }
    }
}

fn unmet_demand(puzzle: &Puzzle, turn: Turn, guess: Item) -> Option<Demand> {
    match puzzle.rules().mode {
        Mode::Normal => None,
        Mode::Hard => unmet_hard_demand(puzzle, turn, guess),
        Mode::Strict => (puzzle.score(turn.guess, guess) != turn.mark).then_some(Demand::SameHint),
    }
}

fn unmet_hard_demand(puzzle: &Puzzle, turn: Turn, guess: Item) -> Option<Demand> {
    let (earlier, guess) = (puzzle.row(turn.guess), puzzle.row(guess));
    let hinted = || earlier.iter().copied().zip(row::slots(turn.mark));

    for (at, (symbol, slot)) in hinted().enumerate() {
        if slot == Slot::Correct && guess[at] != symbol {
            return Some(Demand::InPlace { at, symbol });
        }
    }
    let found = || hinted().filter(|&(_, slot)| slot != Slot::Absent).map(|(symbol, _)| symbol);
    found().find_map(|symbol| {
        let count = match puzzle.rules().repeats {
            Some(Repeats::Guesses) => 1,
            _ => found().filter(|&other| other == symbol).count(),
        };
        let given = guess.iter().filter(|&&other| other == symbol).count();
        (given < count).then_some(Demand::Copies { count, symbol })
    })
}
