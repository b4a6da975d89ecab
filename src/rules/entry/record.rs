//! One named thing that can be guessed.

use super::attribute::Cell;
use super::clue::ClueValue;
use super::place::Location;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub aliases: Vec<String>,
    /// Pairs of a language tag and the name in that language.
    pub translations: Vec<(String, String)>,
    pub title: Option<String>,
    /// Pairs of a role, such as `icon`, and a URL.
    pub images: Vec<(String, String)>,
    pub location: Option<Location>,
    /// One for each of the catalog's attributes.
    pub cells: Vec<Cell>,
    /// One for each of the catalog's clues. Only a game's view may show them.
    pub clues: Vec<Option<ClueValue>>,
}
