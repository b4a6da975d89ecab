//! A preset's `schedule`: a text file whose line n is the secret of daily n.

use std::collections::HashSet;

use super::fault::{Faults, Place};
use super::fields::Fields;
use super::folder::Folder;
use super::reading::inside_path;
use crate::rules::{Puzzle, Schedule};
use crate::text::{counted, numbered_lines, quoted};

/// Over fifty years.
pub const MAX_SCHEDULE_LINES: usize = 20_000;
/// Between the secrets of a preset that has several boards.
const BETWEEN_BOARDS: char = '|';

/// `puzzle` has the preset's rules. Without one, the lines are not judged.
pub fn read(
    preset: &mut Fields,
    folder: &Folder,
    puzzle: Option<&Puzzle>,
    faults: &mut Faults,
) -> Option<Schedule> {
    let Some(file) = inside_path(&preset.text("schedule")?) else {
        preset.fault("schedule", "a schedule is a file inside the pack's folder.");
        return None;
    };
    let (text, puzzle) = (folder.read(&file, faults)?, puzzle?);
    if puzzle.rules().adversary {
        preset.fault("schedule", "a preset with `adversary` has no dailies to schedule.");
        return None;
    }
    let mut fault = |place, message: String| faults.add(&folder.label(&file), place, message);
    let mut lines = Vec::new();
    for (line, text) in numbered_lines(text.trim_end()) {
        let place = Place::Line { line, column: 1 };
        if line > MAX_SCHEDULE_LINES {
            fault(place, format!("a schedule has at most {MAX_SCHEDULE_LINES} lines."));
            break;
        }
        lines.push(
            secrets_on(text.trim(), puzzle).map_err(|why| fault(place, why)).unwrap_or_default(),
        );
    }
    if lines.is_empty() {
        fault(Place::File, "there are no secrets. Give one on each line.".to_owned());
    }
    Some(Schedule { file, lines })
}

/// The secrets on one line, as the pack spells them.
fn secrets_on(line: &str, puzzle: &Puzzle) -> Result<Vec<String>, String> {
    let boards = usize::from(puzzle.rules().boards);
    let spelled = |text: &str| match puzzle.parse_secret(&text.into()) {
        Ok(item) => Ok(puzzle.show(item).text.into_owned()),
        Err(refusal) => Err(format!("{} is no secret. {}", quoted(text), refusal.detail)),
    };
    let secrets: Vec<String> = match (line, boards) {
        ("", _) => return Ok(Vec::new()),
        (_, 1) => vec![spelled(line)?],
        _ => line.split(BETWEEN_BOARDS).map(str::trim).map(spelled).collect::<Result<_, _>>()?,
    };
    if secrets.len() != boards || HashSet::<&String>::from_iter(&secrets).len() != boards {
        let wanted = counted(boards, "different secret");
        return Err(format!("give {wanted}, one for each board, split by {BETWEEN_BOARDS}."));
    }
    Ok(secrets)
}
