//! A finished game as text to paste in a chat. It names no guess and no secret.

use super::event::Status;
use super::view::View;
use crate::refusal::Refusal;
use crate::rules::{
    Compass, Direction, Distance, FARTHEST_KM, Hint, Mode, Outcome, Puzzle, Slot, Turn, UNLIMITED,
};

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
        lines.extend(turns.iter().map(|&turn| row(&self.puzzle, turn)));
        Ok(lines.join("\n"))
    }
}

fn row(puzzle: &Puzzle, turn: Turn) -> String {
    let (rules, hint) = (puzzle.rules(), &puzzle.hint(turn));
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
        &Hint::Exact { exact } => {
            [pegs("🟢", exact), pegs("⚪", rules.length.unwrap_or(0) - exact)].concat()
        }
        Hint::Attributes { attributes, distance } => {
            let results = attributes.iter().map(|it| match (it.result, it.direction) {
                (Outcome::Correct, _) => "🟩",
                (Outcome::Partial, _) => "🟨",
                (Outcome::Incorrect, Some(Direction::Higher)) => "⬆️",
                (Outcome::Incorrect, Some(Direction::Lower)) => "⬇️",
                (Outcome::Incorrect, None) => "🟥",
            });
            let results: String = results.collect();
            match rules.distance {
                true => format!("{results} {}", nearness(*distance)).trim_start().to_owned(),
                false if !results.is_empty() => results,
                false => if turn.mark.won() { "🟩" } else { "🟥" }.to_owned(),
            }
        }
    }
}

/// Five squares and an arrow. The kilometres would let a reader work out the secret.
fn nearness(distance: Option<Distance>) -> String {
    let Some(Distance { km, compass }) = distance else { return "⬛⬛⬛⬛⬛❔".to_owned() };
    let tenths = 10 * usize::from(FARTHEST_KM - km) / usize::from(FARTHEST_KM);
    let arrow = compass.map_or("🎯", |compass| match compass {
        Compass::N => "⬆️",
        Compass::Ne => "↗️",
        Compass::E => "➡️",
        Compass::Se => "↘️",
        Compass::S => "⬇️",
        Compass::Sw => "↙️",
        Compass::W => "⬅️",
        Compass::Nw => "↖️",
    });
    let (whole, half) = (tenths / 2, tenths % 2);
    ["🟩".repeat(whole), "🟨".repeat(half), "⬛".repeat(5 - whole - half), arrow.into()].concat()
}
