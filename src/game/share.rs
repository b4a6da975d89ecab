//! A finished game as text to paste in a chat. It names no guess and no secret.

use super::event::Status;
use super::view::{BoardView, View};
use crate::refusal::Refusal;
use crate::rules::{
    Compass, Direction, Distance, FARTHEST_KM, Hint, Mode, Outcome, Puzzle, Slot, Turn, UNLIMITED,
};

const MAX_BOARDS_DRAWN: usize = 4;

impl View {
    /// The names of the pack and the preset are in `language`, where the pack translates them.
    pub fn share_text(&self, language: Option<&str>) -> Result<String, Refusal> {
        self.require_finished("Sharing")?;
        let (turns, rules) = (&self.turns, self.puzzle.rules());
        let score = if self.status == Status::Won { turns.len().to_string() } else { "X".into() };
        let limit = match rules.max_guesses {
            UNLIMITED => "∞".to_owned(),
            limit => limit.to_string(),
        };
        let number = self.origin.daily().map(|daily| format!(" #{}", daily.number));
        let (about, preset) = (&self.pack.about, self.preset());
        let name = match preset == self.pack.preset(about.default_preset) {
            true => about.name_in(language).to_owned(),
            false => {
                format!("{} ({})", about.name_in(language), about.preset_name_in(preset, language))
            }
        };
        let mode = match rules.mode {
            Mode::Normal => "",
            Mode::Hard => "*",
            Mode::Strict => "**",
        };
        let number = number.unwrap_or_default();
        let help = if self.is_assisted { " 💡" } else { "" };
        let adversary = if rules.adversary { " 😈" } else { "" };
        let mut lines = vec![format!("{name}{number} {score}/{limit}{mode}{adversary}{help}")];
        match &self.boards[..] {
            [_] => lines.extend(turns.iter().map(|&turn| row(&self.puzzle, turn))),
            boards => lines.extend(many_boards(&self.puzzle, boards)),
        }
        Ok(lines.join("\n"))
    }
}

/// The turn that solved each board, and then the boards in pairs, unless they would flood a chat.
fn many_boards(puzzle: &Puzzle, boards: &[BoardView]) -> Vec<String> {
    let result =
        |board: &BoardView| board.solved_at().map_or("🟥X".into(), |at| format!("🟩{at}"));
    let results = boards.chunks(4).map(|some| Vec::from_iter(some.iter().map(result)).join(" "));
    let mut lines: Vec<String> = results.collect();
    let blank = "⬜".repeat(puzzle.rules().length.unwrap_or(0).into());
    for pair in boards.chunks(2).filter(|_| boards.len() <= MAX_BOARDS_DRAWN) {
        let height = pair.iter().map(|board| board.turns.len()).max().unwrap_or(0);
        let line = |at: usize| {
            let cell = |board: &BoardView| board.turns.get(at).map(|&turn| row(puzzle, turn));
            Vec::from_iter(pair.iter().map(|board| cell(board).unwrap_or(blank.clone()))).join(" ")
        };
        lines.extend((height > 0).then(String::new).into_iter().chain((0..height).map(line)));
    }
    lines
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
        Hint::Skip => "⏭️".to_owned(),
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
