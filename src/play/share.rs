//! A finished game as text to paste in a chat. It names no guess and no secret.

use super::{Game, Status};
use crate::rules::{Direction, Hint, Outcome, Slot, UNLIMITED};

pub fn text(game: &Game) -> String {
    let score =
        if game.status() == Status::Won { game.turns().len().to_string() } else { "X".to_owned() };
    let limit = match game.puzzle.rules().max_guesses {
        UNLIMITED => "∞".to_owned(),
        limit => limit.to_string(),
    };
    let number = game.daily().map(|daily| format!(" #{}", daily.number)).unwrap_or_default();
    let mut lines = vec![format!("{}{number} {score}/{limit}", game.pack.about.name)];
    let length = game.puzzle.rules().length.unwrap_or(0);
    lines.extend(game.turns().iter().map(|&turn| row(&game.puzzle.hint(turn), length)));
    lines.join("\n")
}

fn row(hint: &Hint, length: u8) -> String {
    let pegs = |peg: &str, count: u8| peg.repeat(count.into());
    match hint {
        Hint::Slots { slots } => slots
            .iter()
            .map(|slot| match slot {
                Slot::Correct => "🟩",
                Slot::Present => "🟨",
                Slot::Absent => "⬛",
            })
            .collect(),
        &Hint::Counts { exact, misplaced, absent } => {
            [pegs("🟢", exact), pegs("🟠", misplaced), pegs("⚫", absent)].concat()
        }
        &Hint::Exact { exact } => [pegs("🟢", exact), pegs("⚪", length - exact)].concat(),
        Hint::Attributes { attributes } => attributes
            .iter()
            .map(|attribute| match (attribute.result, attribute.direction) {
                (Outcome::Correct, _) => "🟩",
                (Outcome::Partial, _) => "🟨",
                (Outcome::Incorrect, Some(Direction::Higher)) => "⬆️",
                (Outcome::Incorrect, Some(Direction::Lower)) => "⬇️",
                (Outcome::Incorrect, None) => "🟥",
            })
            .collect(),
    }
}
