//! CSV records with the row numbers that a spreadsheet shows, and with broken quoting found.

use csv::{ReaderBuilder, StringRecord};

pub struct CsvRow {
    pub number: usize,
    pub cells: StringRecord,
    /// A quote is left open, or text follows a closing one. The `csv` crate reads on regardless, so
    /// `cells` may have lost their quotes or swallowed other rows.
    pub misquoted: bool,
}

impl CsvRow {
    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|cell| cell.trim().is_empty())
    }
}

pub const MISQUOTED: &str = "a cell opens a quote that does not close at the cell's end. \
    Put the whole cell in quotes, and double each quote inside it.";

pub fn csv_rows(text: &str, separator: u8) -> impl Iterator<Item = CsvRow> {
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut number = 0;
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        let mut cells = StringRecord::new();
        // The text is UTF-8 and in memory, and rows may differ in length, so reading cannot fail.
        reader.read_record(&mut cells).ok().filter(|&more| more)?;
        let raw = &text.as_bytes()[start..reader.position().byte() as usize];
        let skipped = raw.iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let ends_crlf = |at: usize| at > 0 && &text.as_bytes()[at - 1..=at] == b"\r\n";
        number += 1 + (start..start + skipped).filter(|&at| !ends_crlf(at)).count();
        Some(CsvRow { number, cells, misquoted: is_misquoted(&raw[skipped..], separator) })
    })
}

/// The first comma, semicolon or tab in `text`. A spreadsheet saves with the separator of its user's
/// country, and none of our headings holds any of the three.
pub fn separator(text: &str) -> u8 {
    text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',')
}

pub fn csv_text(rows: impl Iterator<Item = Vec<String>>) -> Result<String, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row)?;
    }
    writer.flush()?;
    let text = String::from_utf8_lossy(writer.get_ref());
    // Without a BOM, Excel reads UTF-8 as a Windows code page.
    Ok(if text.is_ascii() { text.into_owned() } else { format!("\u{feff}{text}") })
}

fn is_misquoted(record: &[u8], separator: u8) -> bool {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Start,
        Bare,
        Quoted,
        Closed,
    }
    if memchr::memchr(b'"', record).is_none() {
        return false;
    }
    let mut state = State::Start;
    for &byte in record {
        state = match (state, byte) {
            (State::Quoted, b'"') => State::Closed,
            (State::Quoted, _) | (State::Start | State::Closed, b'"') => State::Quoted,
            (_, byte) if byte == separator => State::Start,
            (State::Closed, b' ' | b'\t' | b'\r' | b'\n') => State::Closed,
            (State::Closed, _) => return true,
            (State::Start | State::Bare, _) => State::Bare,
        };
    }
    state == State::Quoted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_numbered_as_a_spreadsheet_does_with_any_line_end() {
        for end in ["\n", "\r\n", "\r"] {
            let text = ["", "a,b", "\"two", "lines\",c", "", "", "d,e", ""].join(end);
            let numbers: Vec<usize> = csv_rows(&text, b',').map(|row| row.number).collect();
            assert_eq!(numbers, [2, 3, 6], "{end:?}");
        }
    }

    #[test]
    fn broken_quoting_is_found_and_inch_marks_are_not() {
        let misquoted = |text| csv_rows(text, b',').any(|row| row.misquoted);
        assert!(misquoted("a,\"open\nb,c\n"));
        assert!(misquoted("\"Weird Al\" Yankovic,c\n"));
        assert!(!misquoted("11\" holly,\"say \"\"hi\"\"\" ,\"\"\r\n"));
    }
}
