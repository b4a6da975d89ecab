//! Picks the reader for a file. The format is told from the content.

use std::path::Path;

use super::grid::Grid;
use super::{delimited, encoding, json, workbook};
use crate::import::options::Options;
use crate::import::report::Report;
use crate::pack::{Faults, MEBIBYTE, read_within};

const MAX_FILE_BYTES: u64 = 64 * MEBIBYTE;

pub enum Content {
    Grid(Grid),
    /// Text that is not JSON.
    Text(String),
}

pub fn content(path: &Path, options: &Options, report: &mut Report) -> Result<Content, Faults> {
    let grid = Grid::new(&path.display().to_string());
    let bytes = read_within(path, MAX_FILE_BYTES)
        .map_err(|error| grid.fault(format!("this file cannot be read: {error}.")))?;
    report.say(format!("Reading {}", grid.file));
    if workbook::is_workbook(&bytes) {
        return workbook::read(&bytes, grid, options, report).map(Content::Grid);
    }
    if options.sheet.is_some() {
        return Err(grid.fault("this is not a workbook, so --sheet does not apply."));
    }
    let text = without_fence(encoding::decode(&bytes, &grid.file, options, report)?);
    let is_named_json = path.extension().is_some_and(|ending| {
        ["json", "jsonl", "ndjson"].iter().any(|json| ending.eq_ignore_ascii_case(json))
    });
    if is_named_json || json::looks_like_json(&text) {
        return json::read(&text, grid, report).map(Content::Grid);
    }
    Ok(Content::Text(text))
}

/// Text copied from a chat comes between lines of three backticks. Rows keep their numbers.
fn without_fence(text: String) -> String {
    let fenced = text.trim_end().strip_prefix("```").and_then(|text| text.strip_suffix("```"));
    fenced.and_then(|text| Some(text[text.find(['\r', '\n'])?..].to_owned())).unwrap_or(text)
}

pub fn grid(path: &Path, options: &Options, report: &mut Report) -> Result<Grid, Faults> {
    match content(path, options, report)? {
        Content::Grid(grid) => Ok(grid),
        Content::Text(text) => {
            delimited::read(&text, Grid::new(&path.display().to_string()), options, report)
        }
    }
}
