//! Hard and strict mode: which earlier hint a guess ignores.

use super::{Item, Mode, Puzzle, Repeats, Slot, Turn, row};
use crate::refusal::{Code, Refusal};
use crate::text::{counted, quoted};

pub fn check(puzzle: &Puzzle, turns: &[Turn], guess: Item) -> Result<(), Refusal> {
    let ignored = (1..).zip(turns).find_map(|(number, &turn)| match puzzle.rules().mode {
        Mode::Normal => None,
        Mode::Hard => hard_demand(puzzle, turn, guess)
            .map(|demand| format!("Hard mode: after guess {number}, {demand}.")),
        Mode::Strict => (puzzle.score(turn.guess, guess) != turn.mark).then(|| {
            format!(
                "Strict mode: if {} were the secret, guess {number} ({}) would have earned a different hint.",
                quoted(&puzzle.show(guess).text),
                quoted(&puzzle.show(turn.guess).text),
            )
        }),
    });
    ignored.map_or(Ok(()), |detail| Err(Refusal::new(Code::IgnoresHints, detail)))
}

/// What `turn` demands that `guess` does not give.
fn hard_demand(puzzle: &Puzzle, turn: Turn, guess: Item) -> Option<String> {
    let (earlier, guess) = (puzzle.row(turn.guess), puzzle.row(guess));
    let hinted = || earlier.iter().copied().zip(row::slots(turn.mark));
    let name = |symbol: u16| quoted(puzzle.symbol_id(symbol));

    for (at, (symbol, slot)) in hinted().enumerate() {
        if slot == Slot::Correct && guess[at] != symbol {
            return Some(format!("position {} must be {}", at + 1, name(symbol)));
        }
    }
    let found = || hinted().filter(|&(_, slot)| slot != Slot::Absent).map(|(symbol, _)| symbol);
    found().find_map(|symbol| {
        let proven = match puzzle.rules().repeats {
            Some(Repeats::Guesses) => 1,
            _ => found().filter(|&other| other == symbol).count(),
        };
        let given = guess.iter().filter(|&&other| other == symbol).count();
        (given < proven).then(|| match proven {
            1 => format!("the guess must contain {}", name(symbol)),
            _ => format!("the guess must contain {} {}", name(symbol), counted(proven, "time")),
        })
    })
}
