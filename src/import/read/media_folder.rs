//! A folder of pictures or sounds as a table, in which each file's name is its entry's.

use std::path::Path;

use super::cell::Raw;
use super::grid::Grid;
use crate::import::options::{Growth, Options};
use crate::import::report::{Report, list_some};
use crate::pack::Faults;
use crate::rules::{Effect, FileType};
use crate::text::{capitalised, quoted};

/// The columns are `Name`, and `Picture` or `Sound`. Unless `options` have a clue or an effect
/// already, it adds one, so that pictures zoom and sounds play as clips.
pub fn read(folder: &Path, options: &mut Options, report: &mut Report) -> Result<Grid, Faults> {
    let grid = Grid::new(&folder.display().to_string());
    report.say(format!("Reading the files in {}", grid.file));
    let listing = folder.read_dir();
    let listing =
        listing.map_err(|error| grid.fault(format!("this folder cannot be read: {error}.")))?;
    let names = listing.flatten().map(|file| file.file_name().to_string_lossy().into_owned());
    of_files(grid, names.filter(|name| !name.starts_with('.')).collect(), options, report)
}

/// As `read`, for the files at these paths.
pub fn of_files(
    mut grid: Grid,
    mut names: Vec<String>,
    options: &mut Options,
    report: &mut Report,
) -> Result<Grid, Faults> {
    names.sort();

    let is_sound = |name: &String| FileType::of_path(name).map(FileType::is_audio);
    let count = |sounds: bool| names.iter().filter(|name| is_sound(name) == Some(sounds)).count();
    let has_sounds = count(true) > 0 && count(true) >= count(false);
    let (used, others): (Vec<_>, Vec<_>) =
        names.iter().partition(|name| is_sound(name) == Some(has_sounds));
    if used.is_empty() {
        return Err(grid.fault("this folder has no pictures or sounds of its own. Give a table, or the folder that holds the files."));
    } else if !others.is_empty() {
        report.say(format!("  Left out: {}.", list_some(others.iter().map(|name| quoted(name)))));
    }

    let (heading, growth) = if has_sounds {
        ("Sound", Growth::Clip)
    } else {
        ("Picture", Growth::Effect(Effect::Zoom))
    };
    if options.clues.is_empty() && options.effects.is_empty() {
        options.effects.push((heading.to_owned(), growth));
    }
    grid.headings = Some(["Name", heading].map(Raw::from_text).into());
    for (number, file) in (1..).zip(used) {
        grid.push(number, [Raw::from_text(&name_from(stem_of(file))), Raw::from_text(file)])?;
    }
    Ok(grid)
}

/// A file's name, less its folder and its ending.
pub fn stem_of(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// `red-panda` gives `Red panda`. A name with a capital or a space keeps its hyphens.
fn name_from(stem: &str) -> String {
    let is_slug = !stem.contains(|c: char| c.is_uppercase() || c == ' ');
    capitalised(stem.chars().map(|c| if c == '_' || c == '-' && is_slug { ' ' } else { c }))
}
