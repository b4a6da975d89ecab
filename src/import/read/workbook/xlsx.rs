//! The layout of a sheet of an .xlsx.

use std::io::{self, BufReader, Cursor, Read};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::layout::{SheetLayout, attribute};

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Gives `see` each event of a part. A part's name has no case.
fn read_part(archive: &mut Zip, name: &str, mut see: impl FnMut(Event)) -> io::Result<()> {
    let is_part = |at: &usize| {
        let found = archive.name_for_index(*at).and_then(Result::ok).unwrap_or_default();
        found.replace('\\', "/").to_ascii_lowercase().ends_with(&name.to_ascii_lowercase())
    };
    let at = (0..archive.len()).find(is_part);
    let part =
        archive.by_index(at.ok_or_else(|| io::Error::other(format!("it has no {name}")))?)?;
    each_event(part, &mut see).map_err(io::Error::other)
}

fn each_event(part: impl Read, see: &mut impl FnMut(Event)) -> quick_xml::Result<()> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), vec![]);
    reader.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            event => see(event),
        }
    }
}

/// The workbook lists its sheets by ids, and another part has the name of each id's own part.
fn sheet_part(archive: &mut Zip, position: usize) -> io::Result<String> {
    let (mut ids, mut target) = (Vec::new(), String::new());
    read_part(archive, "/workbook.xml", |event| match event {
        Event::Start(sheet) if sheet.local_name().as_ref() == "sheet" && ids.len() <= position => {
            let id = sheet.attributes().flatten().find(|it| it.key.local_name().as_ref() == "id");
            ids.push(id.map(|id| id.value.into_owned()));
        }
        _ => {}
    })?;
    let id = ids.into_iter().nth(position).flatten();
    read_part(archive, "/workbook.xml.rels", |event| match event {
        Event::Start(link) if id.is_some() && attribute(&link, "Id") == id => {
            target = attribute(&link, "Target").unwrap_or_default();
        }
        _ => {}
    })?;
    Ok(target.trim_start_matches(['.', '/']).to_owned())
}

/// `B3` is row 2 and column 1.
fn position_of(reference: &str) -> Option<(u32, u32)> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| c.is_ascii_digit())?);
    let column = letters.chars().try_fold(0u32, |column, letter| {
        column.checked_mul(26)?.checked_add(letter.to_digit(36)?.checked_sub(9)?)
    })?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column.checked_sub(1)?))
}

fn is_hidden(element: &BytesStart) -> bool {
    matches!(attribute(element, "hidden").as_deref(), Some("1" | "true"))
}

#[derive(Default)]
struct Survey {
    layout: SheetLayout,
    /// Counted from 1, for the rows and cells that do not give their own.
    row: u32,
    column: u32,
    has_formula: bool,
    has_result: bool,
    is_in_value: bool,
}

/// The layout of the sheet at `position`, less its percentages, which calamine has.
pub fn survey(archive: &mut Zip, position: usize) -> io::Result<SheetLayout> {
    let (part, mut survey) = (sheet_part(archive, position)?, Survey::default());
    read_part(archive, &part, |event| match event {
        Event::Start(element) => survey.start(&element),
        Event::Text(_) => survey.has_result |= survey.is_in_value,
        Event::End(element) if element.local_name().as_ref() == "c" => survey.end_cell(),
        _ => survey.is_in_value = false,
    })?;
    Ok(survey.layout)
}

impl Survey {
    fn start(&mut self, element: &BytesStart) {
        let number = |name: &str| attribute(element, name)?.parse::<u32>().ok();
        let unseen = &mut self.layout.unseen;
        match element.local_name().as_ref() {
            "col" if is_hidden(element) => {
                let columns = number("min").zip(number("max"));
                unseen.hidden_columns.extend(columns.map(|(min, max)| min.saturating_sub(1)..max));
            }
            "row" => {
                (self.row, self.column) = (number("r").unwrap_or(self.row.saturating_add(1)), 0);
                unseen.hidden_rows.extend(self.row.checked_sub(1).filter(|_| is_hidden(element)));
            }
            "c" => {
                let given = attribute(element, "r").and_then(|cell| position_of(&cell));
                self.column = given.map_or(self.column, |(_, column)| column).saturating_add(1);
                // A formula that gives a text may give an empty one.
                self.has_result =
                    matches!(attribute(element, "t").as_deref(), Some("str" | "inlineStr"));
            }
            "f" => self.has_formula = true,
            "v" => self.is_in_value = true,
            "mergeCell" => {
                let range = attribute(element, "ref").unwrap_or_default();
                let ends =
                    range.split_once(':').and_then(|(a, b)| position_of(a).zip(position_of(b)));
                self.layout.merges.extend(ends.map(|(start, end)| Dimensions::new(start, end)));
            }
            _ => {}
        }
    }

    fn end_cell(&mut self) {
        if std::mem::take(&mut self.has_formula) && !self.has_result {
            self.layout.unseen.uncalculated_columns.extend(self.column.checked_sub(1));
        }
    }
}
