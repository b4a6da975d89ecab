//! Forgiving readers of people's tables and word lists. They write packs, and say what they did.

mod bundled;
mod calendar;
mod catalog;
mod destination;
mod download;
mod infer;
mod options;
mod read;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod words;

use std::path::Path;
use std::sync::Arc;

use crate::pack::Faults;
use crate::rules::Pack;
use destination::Destination;

pub use bundled::{Attempt, Choices, ColumnUse, SOURCES, SampleRow, from_bundle};
pub use download::Downloader;
pub use options::{DateOrder, DecimalMark, Growth, Options, Order};
pub use report::{Report, shell_word};

/// Makes a catalog pack in the new folder `out`. `file` is a table, or a folder of pictures or sounds.
pub fn table(
    file: &Path,
    out: &Path,
    options: &Options,
    report: &mut Report,
) -> Result<Arc<Pack>, Faults> {
    let (destination, mut options) = (Destination::new(out)?, options.clone());
    let (grid, folder) = match file.is_dir() {
        true => (read::media_folder(file, &mut options, report)?, Some(file)),
        false => (read::grid(file, &options, report)?, file.parent()),
    };
    let table = table::from_grid(grid, &options, report)?;
    let folder = folder.filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let new = catalog::assemble(table, folder, &destination.title(), &options, report)?;
    let pack = destination.write(&new, report)?;
    options.downloader.iter().for_each(Downloader::remove_copies);
    Ok(pack)
}

/// Makes a words pack in the new folder `out`.
pub fn word_list(
    answers: &Path,
    guesses: Option<&Path>,
    out: &Path,
    options: &Options,
    report: &mut Report,
) -> Result<Arc<Pack>, Faults> {
    let destination = Destination::new(out)?;
    let new = words::assemble(answers, guesses, &destination.title(), options, report)?;
    destination.write(&new, report)
}
