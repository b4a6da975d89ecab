//! Hard and strict mode: which earlier hint a guess ignores.

use super::hint::Slot;
use super::item::{Item, Turn};
use super::puzzle::Puzzle;
use super::scoring::row;
use super::settings::{Mode, Repeats};
use crate::refusal::{Code, Refusal};
use crate::text::{counted, quoted};

/// What a turn asks of later guesses.
enum Demand {
    InPlace { at: usize, symbol: u16 },
    Copies { count: usize, symbol: u16 },
    SameHint,
}

impl Puzzle {
    /// `check_mode`, without the cost of its sentence.
    pub fn mode_allows(&self, turns: &[Turn], guess: Item) -> bool {
        turns.iter().all(|&turn| unmet_demand(self, turn, guess).is_none())
    }

    /// Whether the game's mode allows `guess` after `turns`. It never looks at the secret.
    pub fn check_mode(&self, turns: &[Turn], guess: Item) -> Result<(), Refusal> {
        let ignored = (1..)
            .zip(turns)
            .find_map(|(number, &turn)| Some((number, turn, unmet_demand(self, turn, guess)?)));
        let Some((number, turn, demand)) = ignored else { return Ok(()) };
        let name = |symbol: u16| quoted(self.symbol_id(symbol));
        let hard = |demand: String| format!("Hard mode: after guess {number}, {demand}.");
        let detail = match demand {
            Demand::InPlace { at, symbol } => {
                hard(format!("position {} must be {}", at + 1, name(symbol)))
            }
            Demand::Copies { count: 1, symbol } => {
                hard(format!("the guess must contain {}", name(symbol)))
            }
            Demand::Copies { count, symbol } => {
                hard(format!("the guess must contain {} {}", name(symbol), counted(count, "time")))
            }
            Demand::SameHint => format!(
                "Strict mode: if {} were the secret, guess {number} ({}) would have earned a different hint.",
                quoted(&self.show(guess).text),
                quoted(&self.show(turn.guess).text),
            ),
        };
        Err(Refusal::new(Code::IgnoresHints, detail))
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
