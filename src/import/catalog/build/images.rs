//! The picture of each row.

use super::files::Files;
use crate::import::catalog::content::{first_value, is_link};
use crate::import::options::Options;
use crate::import::report::Report;
use crate::import::table::Table;
use crate::pack::{Faults, image_url};
use crate::rules::ClueType;
use crate::text::{counted, quoted};

/// Each row's picture, as its path in the pack. A picture that cannot be copied stays a URL, with a
/// warning.
pub fn read(
    table: &Table,
    column: usize,
    options: &Options,
    files: &mut Files,
    report: &mut Report,
) -> Result<Vec<Option<String>>, Faults> {
    let cells = table.columns[column].cells.iter().map(|cell| first_value(cell, options));
    let mut images: Vec<Option<String>> = cells.collect();
    if let Some(downloader) = &options.downloader {
        files.download(downloader, images.iter().flatten());
    }
    let (mut faults, mut not_copied, mut links) = (Faults::default(), Faults::default(), 0);
    for (row, image) in
        images.iter_mut().enumerate().filter_map(|(row, it)| Some((row, it.as_mut()?)))
    {
        if let Err(message) = image_url(image.clone()) {
            faults.add(&table.file, table.place(row, column), message);
        } else if is_link(image) && options.downloader.is_none() {
            links += 1;
        } else {
            match files.take(ClueType::Image, image) {
                Ok(path) => *image = path,
                Err(why) => not_copied.add(&table.file, table.place(row, column), why),
            }
        }
    }
    let heading = quoted(&table.columns[column].heading);
    if links > 0 {
        report.say(format!("  The column {heading} has {}, which players' browsers will follow. To copy the pictures into the pack, give --download.", counted(links, "link")));
    }
    if !not_copied.is_empty() {
        report.say(format!("  Warning: in column {heading}, these stay URLs and are not copied."));
        not_copied.lines().iter().for_each(|line| report.say(format!("    {line}")));
    }
    faults.or(images)
}
