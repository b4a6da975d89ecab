//! The layout of each sheet of an .xls, from the records that Microsoft's [MS-XLS] describes.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Cursor, Read};

use super::layout::{SheetLayout, shows_percent};
use crate::import::read::grid::Grid;
use crate::pack::Faults;

const FORMULA: u16 = 0x0006;
const END_OF_SHEET: u16 = 0x000a;
const COLUMNS: u16 = 0x007d;
const SHEET: u16 = 0x0085;
const SHORT_NUMBERS: u16 = 0x00bd;
const STYLE: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const SHORT_NUMBER: u16 = 0x027e;
const NUMBER_FORMAT: u16 = 0x041e;
/// Three kinds of text, and a truth value or an error.
const OTHER_CELLS: [u16; 4] = [0x00d6, 0x00fd, 0x0204, 0x0205];
/// `0%` and `0.00%`.
const BUILT_IN_PERCENTS: [u16; 2] = [9, 10];

struct Record<'a> {
    kind: u16,
    body: &'a [u8],
}

impl Record<'_> {
    /// How many cells of numbers it holds.
    fn numbers(&self) -> usize {
        match self.kind {
            NUMBER | SHORT_NUMBER | FORMULA => 1,
            SHORT_NUMBERS => self.body.len().saturating_sub(6) / 6,
            _ => 0,
        }
    }

    /// The two bytes at `offset`, or 0 past the end.
    fn field(&self, offset: usize) -> u16 {
        let bytes = self.body.get(offset..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |&bytes| u16::from_le_bytes(bytes))
    }
}

/// Up to the end of the sheet, or of the part that all sheets share.
fn records(mut stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    let all = std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let (body, rest) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        stream = rest;
        Some(Record { kind: u16::from_le_bytes([a, b]), body })
    });
    all.take_while(|record| record.kind != END_OF_SHEET)
}

/// The layout of each sheet, less its merges, which calamine has. calamine lays out every sheet as far
/// as its farthest cell, so `budget` is charged with that first.
pub fn survey(file: &[u8], budget: &mut Grid) -> Result<Vec<SheetLayout>, Faults> {
    let stream = read_stream(file).map_err(|cause| budget.bad_workbook(cause))?;
    let of_kind = |kind: u16| records(&stream).filter(move |record| record.kind == kind);
    // The format's text has one or two bytes to a character, and only its ASCII matters.
    let is_percent = |format: &Record| {
        let text = format.body.iter().skip(5).filter(|&&byte| byte != 0);
        shows_percent(&text.map(|&byte| char::from(byte)).collect::<String>())
    };
    let own = of_kind(NUMBER_FORMAT).filter(is_percent).map(|format| format.field(0));
    let formats: HashSet<u16> = own.chain(BUILT_IN_PERCENTS).collect();
    let styles: Vec<bool> = of_kind(STYLE).map(|style| formats.contains(&style.field(2))).collect();
    let survey = |sheet: Record| {
        let start = usize::from(sheet.field(0)) + (usize::from(sheet.field(2)) << 16);
        let sheet = stream.get(start..).unwrap_or_default();
        budget.reserve(area(sheet), 0).map(|()| survey_sheet(sheet, &styles))
    };
    of_kind(SHEET).map(survey).collect()
}

fn read_stream(file: &[u8]) -> io::Result<Vec<u8>> {
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(file))?, Vec::new());
    if file.exists("EncryptedPackage") {
        return Err(io::Error::other("it has a password"));
    }
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    file.open_stream(name)?.read_to_end(&mut stream)?;
    Ok(stream)
}

/// The cells up to the farthest row and column, or the records if those are more.
fn area(sheet: &[u8]) -> usize {
    let (mut rows, mut columns, mut count) = (0, 0, 0);
    for record in records(sheet) {
        count += 1;
        if record.numbers() > 0 || OTHER_CELLS.contains(&record.kind) {
            rows = rows.max(usize::from(record.field(0)) + 1);
            columns = columns.max(usize::from(record.field(2)) + record.numbers().max(1));
        }
    }
    count.max(rows * columns)
}

fn survey_sheet(sheet: &[u8], percent_styles: &[bool]) -> SheetLayout {
    let (mut layout, mut calculated) = (SheetLayout::default(), BTreeSet::new());
    for record in records(sheet) {
        // Most records begin with a row and a column.
        let (first, second) = (u32::from(record.field(0)), u32::from(record.field(2)));
        let is_percent =
            |&at: &usize| percent_styles.get(usize::from(record.field(4 + 6 * at))) == Some(&true);
        layout
            .percents
            .extend((0..record.numbers()).filter(is_percent).map(|at| (first, second + at as u32)));
        let unseen = &mut layout.unseen;
        match record.kind {
            ROW if record.field(12) & 0x20 != 0 => _ = unseen.hidden_rows.insert(first),
            COLUMNS if record.field(8) & 1 != 0 => unseen.hidden_columns.push(first..second + 1),
            // A writer that calculates nothing gives every formula the empty text as its result.
            FORMULA if record.field(12) == 0xffff && record.field(6) & 0xff == 3 => {
                _ = unseen.uncalculated_columns.insert(second)
            }
            FORMULA => _ = calculated.insert(second),
            _ => {}
        }
    }
    layout.unseen.uncalculated_columns.retain(|column| !calculated.contains(column));
    layout
}
