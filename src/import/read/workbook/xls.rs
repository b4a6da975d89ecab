//! The layout of each sheet of an .xls, from the records that Microsoft's [MS-XLS] describes.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, Cursor, Read};

use super::layout::{Layout, shows_percent};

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
/// `0%` and `0.00%`.
const BUILT_IN_PERCENTS: [u16; 2] = [9, 10];

struct Record<'a> {
    kind: u16,
    body: &'a [u8],
}

impl Record<'_> {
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

/// The layout of the sheet at `position`, less its merges, which calamine has.
pub fn survey(file: &[u8], position: usize) -> io::Result<Layout> {
    let mut file = cfb::CompoundFile::open(Cursor::new(file))?;
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name)?.read_to_end(&mut stream)?;

    let of_kind = |kind: u16| records(&stream).filter(move |record| record.kind == kind);
    // The format's text has one or two bytes to a character, and only its ASCII matters.
    let is_percent = |format: &Record| {
        let text = format.body.iter().skip(5).filter(|&&byte| byte != 0);
        shows_percent(&text.map(|&byte| char::from(byte)).collect::<String>())
    };
    let own = of_kind(NUMBER_FORMAT).filter(is_percent).map(|format| format.field(0));
    let formats: HashSet<u16> = own.chain(BUILT_IN_PERCENTS).collect();
    let styles: Vec<bool> = of_kind(STYLE).map(|style| formats.contains(&style.field(2))).collect();
    let sheet = of_kind(SHEET).nth(position).and_then(|sheet| {
        stream.get(usize::from(sheet.field(0)) + (usize::from(sheet.field(2)) << 16)..)
    });
    Ok(survey_sheet(sheet.unwrap_or_default(), &styles))
}

fn survey_sheet(sheet: &[u8], percent_styles: &[bool]) -> Layout {
    let (mut layout, mut calculated) = (Layout::default(), BTreeSet::new());
    for record in records(sheet) {
        // Most records begin with a row and a column.
        let (first, second) = (u32::from(record.field(0)), u32::from(record.field(2)));
        let numbers = match record.kind {
            NUMBER | SHORT_NUMBER | FORMULA => 1,
            SHORT_NUMBERS => record.body.len().saturating_sub(6) / 6,
            _ => 0,
        };
        let is_percent =
            |&at: &usize| percent_styles.get(usize::from(record.field(4 + 6 * at))) == Some(&true);
        layout
            .percents
            .extend((0..numbers).filter(is_percent).map(|at| (first, second + at as u32)));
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
