//! Picks the reader for a file. The format is told from the content and, for JSON and programs, also
//! from the ending of its name.

use std::path::Path;

use super::grid::Grid;
use super::json::{Syntax, Wanted};
use super::{dashed, delimited, encoding, json, workbook};
use crate::import::options::Options;
use crate::import::report::Report;
use crate::pack::{Faults, MEBIBYTE, read_within};

const MAX_FILE_BYTES: u64 = 64 * MEBIBYTE;

pub enum FileContent {
    Grid(Box<Grid>),
    /// Text that is neither JSON nor a program.
    Text(String),
}

pub fn content(
    path: &Path,
    wanted: Wanted,
    options: &Options,
    report: &mut Report,
) -> Result<FileContent, Faults> {
    let grid = Grid::new(&path.display().to_string());
    let bytes = match &options.bundle {
        Some(bundle) => bundle.read(&grid.file, MAX_FILE_BYTES),
        None => read_within(path, MAX_FILE_BYTES),
    };
    let bytes = bytes.map_err(|error| grid.fault(format!("this file cannot be read: {error}.")))?;
    report.say(format!("Reading {}", grid.file));
    let no_records = || {
        grid.fault(format!("this is not JSON or JavaScript, so {} does not apply.", wanted.flag))
    };
    if workbook::is_workbook(&bytes) {
        if !wanted.paths.is_empty() {
            return Err(no_records());
        }
        return Ok(FileContent::Grid(workbook::read(&bytes, grid, options, report)?.into()));
    }
    if options.sheet.is_some() {
        return Err(grid.fault("this is not a workbook, so --sheet does not apply."));
    }
    let text = without_fence(encoding::decode(&bytes, &grid.file, options, report)?);
    drop(bytes);
    match Syntax::of(path, &text) {
        Some(syntax) => {
            let document = json::parse(text, syntax, &grid.file, report)?;
            Ok(FileContent::Grid(json::read(&document, wanted, grid, options, report)?.into()))
        }
        None if !wanted.paths.is_empty() => Err(no_records()),
        None => Ok(FileContent::Text(text)),
    }
}

/// Text copied from a chat comes between lines of three backticks. Rows keep their numbers.
fn without_fence(text: String) -> String {
    let fenced = text.trim_end().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
    fenced.and_then(|text| Some(text[text.find(['\r', '\n'])?..].to_owned())).unwrap_or(text)
}

pub fn grid(path: &Path, options: &Options, report: &mut Report) -> Result<Grid, Faults> {
    let wanted = Wanted { is_words: false, flag: "--records", paths: &options.records };
    match content(path, wanted, options, report)? {
        FileContent::Grid(grid) => Ok(*grid),
        FileContent::Text(text) => {
            let grid = Grid::new(&path.display().to_string());
            match dashed::as_list(&text, delimited::detect(&text)) {
                Some(list) if options.separator.is_none() => dashed::read(&list, grid, report),
                _ => delimited::read(&text, grid, options, report),
            }
        }
    }
}
