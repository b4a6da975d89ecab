//! Forgiving readers of people's tables and word lists. They write packs, and say what they did.

mod candidate;
mod catalog;
mod header;
mod infer;
mod names;
mod pick;
mod place;
mod read;
mod report;
mod roles;
mod table;
#[cfg(test)]
mod tests;
mod word_list;

use std::path::Path;

use crate::pack::{Faults, Pack};
use crate::rules::AttributeType;

pub use infer::{DateOrder, DecimalMark};
pub use report::{Report, shell_word};

/// What the person said in flags. Whatever is left out is inferred.
#[derive(Default)]
pub struct Options {
    pub language: String,
    pub names: Vec<String>,
    pub attributes: Vec<String>,
    pub image: Option<String>,
    pub types: Vec<(String, AttributeType)>,
    pub unknown: Vec<String>,
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub years_from: Option<i16>,
    pub sheet: Option<String>,
    pub header_row: Option<usize>,
    pub separator: Option<u8>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
}

/// Makes a catalog pack in the new folder `out`.
pub fn table(
    file: &Path,
    out: &Path,
    options: &Options,
    report: &mut Report,
) -> Result<Pack, Faults> {
    let place = place::Destination::new(out)?;
    let grid = read::grid(file, options, report)?;
    let table = table::Table::new(grid, options, report)?;
    place.write(&catalog::draft(table, &place.title(), options, report)?)
}

/// Makes a words pack in the new folder `out`.
pub fn word_list(
    answers: &Path,
    guesses: Option<&Path>,
    out: &Path,
    options: &Options,
    report: &mut Report,
) -> Result<Pack, Faults> {
    let place = place::Destination::new(out)?;
    place.write(&word_list::draft(answers, guesses, &place.title(), options, report)?)
}
