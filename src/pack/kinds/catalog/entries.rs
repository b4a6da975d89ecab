//! A catalog's `entries.csv`.

use std::collections::HashMap;

use super::attributes::Declared;
use super::cell::{CellReader, read_degrees, read_list, read_millis, read_text};
use super::columns::{LATITUDE, LONGITUDE, Role, column_of, column_of_clue, role_of};
use super::files::{FileCells, Image};
use super::ids::assign_ids;
use crate::pack::csv_rows::{CsvRow, MISQUOTED, csv_rows, separator};
use crate::pack::fault::{Faults, Place};
use crate::pack::file_names::ENTRIES;
use crate::pack::folder::Folder;
use crate::rules::{Cell, Clue, ClueType, ClueValue, Entry, Location};
use crate::text::{caseless, counted, quoted};

pub const MAX_ENTRIES: usize = 250_000;
/// Bounds memory, which many short cells use faster than a few long ones.
pub const MAX_CELLS: usize = 10_000_000;
pub const MAX_NAME_CHARS: usize = 200;

#[derive(Default)]
pub struct EntryTable {
    pub entries: Vec<Entry>,
    /// The number of each entry's row.
    pub rows: Vec<usize>,
    pub image_warnings: Faults,
}

struct EntryReader<'a, 'files> {
    file: String,
    faults: &'a mut Faults,
    image_warnings: Faults,
    cell_readers: Vec<CellReader<'a>>,
    clues: &'a [Clue],
    files: &'a mut FileCells<'files>,
    /// Each column's heading and role.
    columns: Vec<(String, Role)>,
    /// The row of each name and of each id, without case.
    names: HashMap<String, usize>,
    ids: HashMap<String, usize>,
}

pub fn read(
    folder: &Folder,
    declared: &Declared,
    clues: &[Clue],
    files: &mut FileCells,
    faults: &mut Faults,
) -> EntryTable {
    let Some(text) = folder.read(ENTRIES, faults) else { return EntryTable::default() };
    let separator = separator(&text);
    let mut reader = EntryReader {
        file: folder.label(ENTRIES),
        faults,
        image_warnings: Faults::default(),
        cell_readers: declared.typed.iter().map(|it| CellReader::new(it, separator)).collect(),
        clues,
        files,
        columns: Vec::new(),
        names: HashMap::new(),
        ids: HashMap::new(),
    };
    let mut rows = csv_rows(&text, separator).filter(|row| !row.is_blank());
    if let Some(header) = rows.next() {
        reader.read_header(&header, declared);
    }
    let translations = reader.columns.iter().filter(|(_, it)| matches!(it, Role::Translation(_)));
    let width = declared.typed.len() + clues.len() + translations.count();
    let most = MAX_ENTRIES.min(MAX_CELLS / width.max(1));
    // Counting rows is quick, and reading them is not.
    if let Some(row) = csv_rows(&text, separator).filter(|row| !row.is_blank()).nth(most + 1) {
        let limits = format!("a pack has at most {MAX_ENTRIES} entries and {MAX_CELLS} values.");
        reader.fault(&row, None, limits);
        return EntryTable::default();
    }
    let (mut entries, numbers): (Vec<Entry>, _) =
        rows.map(|row| (reader.read_entry(&row), row.number)).unzip();
    if entries.is_empty() {
        let advice = "there are no entries. Give a header, then a row for each.";
        reader.faults.add(&reader.file, Place::File, advice);
    }
    assign_ids(&mut entries);
    EntryTable { entries, rows: numbers, image_warnings: reader.image_warnings }
}

impl EntryReader<'_, '_> {
    fn place(&self, row: &CsvRow, column: Option<usize>) -> Place {
        let column = column.map(|at| match self.columns.get(at) {
            Some((heading, _)) if !heading.is_empty() => quoted(heading),
            _ => (at + 1).to_string(),
        });
        Place::Row { row: row.number, column }
    }

    fn fault(&mut self, row: &CsvRow, column: Option<usize>, message: impl Into<String>) {
        self.faults.add(&self.file, self.place(row, column), message);
    }

    fn column(&self, role: &Role) -> Option<usize> {
        self.columns.iter().position(|(_, found)| found == role)
    }

    fn read_header(&mut self, header: &CsvRow, declared: &Declared) {
        for (at, heading) in header.cells.iter().map(str::trim).enumerate() {
            let role = role_of(heading, declared, self.clues).and_then(|role| {
                match matches!(role, Role::Unheaded | Role::Skipped) || self.column(&role).is_none()
                {
                    true => Ok(role),
                    false => Err("an earlier column has this heading.".to_owned()),
                }
            });
            self.columns.push((heading.to_owned(), Role::Skipped));
            match role {
                Ok(role) => self.columns[at].1 = role,
                Err(message) => self.fault(header, Some(at), message),
            }
        }
        // A spreadsheet may end its header in thousands of commas, and each row visits each column.
        while self.columns.pop_if(|(_, role)| *role == Role::Unheaded).is_some() {}
        let mut needed = vec![(Role::Name, "name".to_owned())];
        let attributes = declared.typed.iter().enumerate();
        needed.extend(attributes.map(|(at, it)| (Role::Attribute(at), column_of(&it.key))));
        let clues = self.clues.iter().enumerate();
        needed.extend(clues.map(|(at, clue)| (Role::Clue(at), column_of_clue(&clue.key))));
        if self.column(&Role::Latitude).or(self.column(&Role::Longitude)).is_some() {
            needed.extend([(Role::Latitude, LATITUDE.into()), (Role::Longitude, LONGITUDE.into())]);
        }
        for (role, heading) in needed {
            if self.column(&role).is_none() {
                self.fault(
                    header,
                    None,
                    format!("there is no column headed {}.", quoted(&heading)),
                );
            }
        }
    }

    fn read_entry(&mut self, row: &CsvRow) -> Entry {
        let mut entry = Entry {
            cells: vec![Cell::Empty; self.cell_readers.len()],
            clues: vec![Vec::new(); self.clues.len()],
            ..Entry::default()
        };
        if row.misquoted {
            self.fault(row, None, MISQUOTED);
            return entry;
        }
        for at in 0..row.cells.len().max(self.columns.len()) {
            if let Err(message) = self.read_cell(row, at, &mut entry) {
                self.fault(row, Some(at), message);
            }
        }
        for at in 0..self.columns.len() {
            if let Role::ClueStart(clue) = self.columns[at].1
                && let Err(message) =
                    set_starts(&mut entry.clues[clue], row.cells.get(at).unwrap_or_default())
            {
                self.fault(row, Some(at), message);
            }
        }
        entry.images.sort();
        entry.translations.sort();
        entry
    }

    fn read_clues(&mut self, position: usize, cell: &str) -> Result<Vec<ClueValue>, String> {
        let Clue { clue_type, has_several, .. } = self.clues[position];
        let texts = if has_several { read_list(cell) } else { vec![read_text(cell)] };
        let read = |text: String| match clue_type {
            ClueType::Text => Ok(ClueValue::Text(text)),
            _ => self.files.file(clue_type, &text).map(ClueValue::from).map_err(|message| {
                let advice = " For a list of files, give the clue `several = true`.";
                message + if !has_several && text.contains('|') { advice } else { "" }
            }),
        };
        texts.into_iter().map(read).collect()
    }

    fn read_cell(&mut self, row: &CsvRow, at: usize, entry: &mut Entry) -> Result<(), String> {
        let text_at = |at: usize| row.cells.get(at).unwrap_or_default().trim();
        let (cell, nowhere) = (text_at(at), Location { latitude: 0.0, longitude: 0.0 });
        let is_filled = |role| self.column(&role).is_some_and(|at| !text_at(at).is_empty());
        match self.columns.get(at).map_or(&Role::Unheaded, |(_, role)| role) {
            Role::Name if cell.is_empty() => return Err("every entry needs a name.".to_owned()),
            Role::Latitude | Role::Longitude
                if cell.is_empty() && (is_filled(Role::Latitude) || is_filled(Role::Longitude)) =>
            {
                return Err("a location needs both a latitude and a longitude.".to_owned());
            }
            _ if cell.is_empty() => {}
            Role::Name => entry.name = claim(&mut self.names, "name", cell, row)?,
            Role::Id => entry.id = claim(&mut self.ids, "id", cell, row)?,
            Role::Aliases => entry.aliases = read_list(cell),
            Role::Translation(tag) => {
                entry.translations.push((tag.clone(), one_line("name", cell)?))
            }
            Role::Title => entry.title = Some(read_text(cell)),
            Role::Image(role) => {
                let Image { url, warning } = self.files.image(read_text(cell))?;
                if let Some(message) = warning {
                    self.image_warnings.add(&self.file, self.place(row, Some(at)), message);
                }
                entry.images.push((role.clone(), url));
            }
            Role::Latitude => {
                entry.location.get_or_insert(nowhere).latitude = read_degrees(cell, 90.0)?
            }
            Role::Longitude => {
                entry.location.get_or_insert(nowhere).longitude = read_degrees(cell, 180.0)?
            }
            &Role::Attribute(position) => {
                entry.cells[position] = self.cell_readers[position].read(cell)?
            }
            &Role::Clue(position) => entry.clues[position] = self.read_clues(position, cell)?,
            // `read_entry` reads the starts last, since their clue may be in a later column.
            Role::ClueStart(_) => {}
            Role::Unheaded => {
                return Err(format!(
                    "{} is under no heading. Put a cell that holds a separator in quotes.",
                    quoted(cell)
                ));
            }
            Role::Skipped => {}
        }
        Ok(())
    }
}

/// `cell` has one start for all of `sounds`, or one for each.
fn set_starts(sounds: &mut [ClueValue], cell: &str) -> Result<(), String> {
    let starts: Vec<u32> =
        read_list(cell).iter().map(|it| read_millis(it)).collect::<Result<_, _>>()?;
    if starts.len() > 1 && !sounds.is_empty() && starts.len() != sounds.len() {
        return Err(format!(
            "give one start, or one for each sound. This row has {}.",
            counted(sounds.len(), "sound")
        ));
    }
    for (sound, &start) in sounds.iter_mut().zip(starts.iter().cycle()) {
        if let ClueValue::File { start_millis, .. } = sound {
            *start_millis = Some(start);
        }
    }
    Ok(())
}

fn one_line(what: &str, cell: &str) -> Result<String, String> {
    let text = read_text(cell);
    match text.chars().count() > MAX_NAME_CHARS || text.contains(char::is_control) {
        true => {
            Err(format!("an entry's {what} is one line of at most {MAX_NAME_CHARS} characters."))
        }
        false => Ok(text),
    }
}

/// Takes a name or an id for `row`, unless another row has it.
fn claim(
    taken: &mut HashMap<String, usize>,
    what: &str,
    cell: &str,
    row: &CsvRow,
) -> Result<String, String> {
    let text = one_line(what, cell)?;
    match *taken.entry(caseless(&text)).or_insert(row.number) {
        first if first == row.number => Ok(text),
        first => Err(format!(
            "row {first} has the {what} {} too. Change one, or remove a row.",
            quoted(&text)
        )),
    }
}
