//! A finished game as text to paste in a chat. It names no guess and no secret.

use super::event::Status;
use super::view::View;
use crate::refusal::Refusal;
use crate::rules::{Direction, Hint, Mode, Outcome, Slot, UNLIMITED};

impl View {
    pub fn share_text(&self) -> Result<String, Refusal> {
        self.require_finished("Sharing")?;
        let (turns, rules) = (&self.first_board().turns, self.puzzle.rules());
        let score = if self.status == Status::Won { turns.len().to_string() } else { "X".into() };
        let limit = match rules.max_guesses {
            UNLIMITED => "∞".to_owned(),
            limit => limit.to_string(),
        };
        let number = self.origin.daily().map(|daily| format!(" #{}", daily.number));
        let (about, preset) = (&self.pack.about, self.preset());
        let name = match preset == self.pack.preset(about.default_preset) {
            true => about.name.clone(),
            false => format!("{} ({})", about.name, preset.name),
        };
        let mode = match rules.mode {
            Mode::Normal => "",
            Mode::Hard => "*",
            Mode::Strict => "**",
        };
        let (number, help) =
            (number.unwrap_or_default(), if self.is_assisted { " 💡" } else { "" });
        let mut lines = vec![format!("{name}{number} {score}/{limit}{mode}{help}")];
        lines.extend(
            turns.iter().map(|&turn| row(&self.puzzle.hint(turn), rules.length.unwrap_or(0))),
        );
        Ok(lines.join("\n"))
    }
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
