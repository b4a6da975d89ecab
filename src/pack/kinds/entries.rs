//! A catalog's `entries.csv`.

use std::collections::{HashMap, HashSet};

use super::attributes::Declared;
use super::cell::{CellReader, read_list, read_text};
use crate::pack::csv_rows::{CsvRow, MISQUOTED, csv_rows};
use crate::pack::fault::{Faults, Place};
use crate::pack::folder::Folder;
use crate::rules::{Cell, Entry};
use crate::text::{caseless, either, near_names, plain_words, quoted};

pub const FILE: &str = "entries.csv";
pub const MAX_ENTRIES: usize = 250_000;
/// Bounds memory, which many short cells use faster than a few long ones.
pub const MAX_CELLS: usize = 10_000_000;
pub const MAX_NAME_CHARS: usize = 200;
/// An attribute with one of these keys has its column headed `attributes.<key>`.
pub const OWN_COLUMNS: [&str; 4] = ["name", "id", "aliases", "title"];

#[derive(PartialEq)]
enum Role {
    Name,
    Id,
    Aliases,
    Title,
    Image(String),
    Attribute(usize),
    /// A column with no heading, which must be empty.
    Unheaded,
    /// A column that has been reported already.
    Skipped,
}

struct Reader<'a> {
    file: String,
    faults: &'a mut Faults,
    cell_readers: Vec<CellReader<'a>>,
    /// Each column's heading and role.
    columns: Vec<(String, Role)>,
    /// The row of each name and of each id, without case.
    names: HashMap<String, usize>,
    ids: HashMap<String, usize>,
}

pub fn read(folder: &Folder, declared: &Declared, faults: &mut Faults) -> Vec<Entry> {
    let Some(text) = folder.read(FILE, faults) else { return Vec::new() };
    let separator = separator(&text);
    let mut reader = Reader {
        file: folder.label(FILE),
        faults,
        cell_readers: declared
            .sound
            .iter()
            .map(|attribute| CellReader::new(attribute, separator))
            .collect(),
        columns: Vec::new(),
        names: HashMap::new(),
        ids: HashMap::new(),
    };
    let mut rows = csv_rows(&text, separator).filter(|row| !row.is_blank());
    if let Some(header) = rows.next() {
        reader.read_header(&header, declared);
    }
    let most = MAX_ENTRIES.min(MAX_CELLS / declared.sound.len().max(1));
    let mut entries: Vec<Entry> =
        rows.by_ref().take(most).map(|row| reader.read_entry(&row)).collect();
    if entries.is_empty() {
        reader.faults.add(
            &reader.file,
            Place::File,
            "there are no entries. Give a header, then a row for each.",
        );
    } else if let Some(row) = rows.next() {
        reader.fault(
            &row,
            None,
            format!("a pack has at most {MAX_ENTRIES} entries and {MAX_CELLS} values."),
        );
    }
    assign_ids(&mut entries);
    entries
}

/// A spreadsheet saves with the separator of its user's country. No heading holds any of them.
fn separator(text: &str) -> u8 {
    text.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',')
}

impl Reader<'_> {
    fn fault(&mut self, row: &CsvRow, column: Option<usize>, message: impl Into<String>) {
        let column = column.map(|at| match self.columns.get(at) {
            Some((heading, _)) if !heading.is_empty() => quoted(heading),
            _ => (at + 1).to_string(),
        });
        self.faults.add(&self.file, Place::Row { row: row.number, column }, message);
    }

    fn read_header(&mut self, header: &CsvRow, declared: &Declared) {
        for (at, heading) in header.cells.iter().map(str::trim).enumerate() {
            let role = role_of(heading, declared).and_then(|role| {
                let is_repeated = !matches!(role, Role::Unheaded | Role::Skipped)
                    && self.columns.iter().any(|(_, earlier)| *earlier == role);
                if is_repeated {
                    Err("an earlier column has this heading.".to_owned())
                } else {
                    Ok(role)
                }
            });
            self.columns.push((heading.to_owned(), Role::Skipped));
            match role {
                Ok(role) => self.columns[at].1 = role,
                Err(message) => self.fault(header, Some(at), message),
            }
        }
        let attributes = (0..)
            .zip(&declared.sound)
            .map(|(at, attribute)| (Role::Attribute(at), column_of(&attribute.key)));
        for (role, heading) in [(Role::Name, "name".to_owned())].into_iter().chain(attributes) {
            if self.columns.iter().all(|(_, found)| *found != role) {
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
            id: String::new(),
            name: String::new(),
            aliases: Vec::new(),
            title: None,
            images: Vec::new(),
            cells: vec![Cell::Empty; self.cell_readers.len()],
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
        entry.images.sort();
        entry
    }

    fn read_cell(&mut self, row: &CsvRow, at: usize, entry: &mut Entry) -> Result<(), String> {
        let cell = row.cells.get(at).unwrap_or_default().trim();
        match self.columns.get(at).map_or(&Role::Unheaded, |(_, role)| role) {
            Role::Name if cell.is_empty() => return Err("every entry needs a name.".to_owned()),
            _ if cell.is_empty() => {}
            Role::Name => entry.name = claim(&mut self.names, "name", read_text(cell), row)?,
            Role::Id => entry.id = claim(&mut self.ids, "id", read_text(cell), row)?,
            Role::Aliases => entry.aliases = read_list(cell),
            Role::Title => entry.title = Some(read_text(cell)),
            Role::Image(role) => entry.images.push((role.clone(), image_url(read_text(cell))?)),
            &Role::Attribute(position) => {
                entry.cells[position] = self.cell_readers[position].read(cell)?
            }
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

/// The heading of the column for the attribute `key`.
pub fn column_of(key: &str) -> String {
    if OWN_COLUMNS.contains(&caseless(key).as_str()) {
        format!("attributes.{key}")
    } else {
        key.to_owned()
    }
}

fn role_of(heading: &str, declared: &Declared) -> Result<Role, String> {
    let heading = caseless(heading);
    let key = heading.strip_prefix("attributes.").unwrap_or(&heading);
    Ok(match heading.as_str() {
        "" => Role::Unheaded,
        "name" => Role::Name,
        "id" => Role::Id,
        "aliases" => Role::Aliases,
        "title" => Role::Title,
        _ if declared.untyped.iter().any(|untyped| caseless(untyped) == key) => Role::Skipped,
        other => match other.strip_prefix("images.").filter(|role| !role.is_empty()) {
            Some(role) => Role::Image(role.to_owned()),
            None => {
                let keys = || declared.sound.iter().map(|attribute| attribute.key.as_str());
                Role::Attribute(keys().position(|known| caseless(known) == key).ok_or_else(|| {
                    match &near_names(key, keys().chain(OWN_COLUMNS))[..] {
                        [] => "pack.toml has no attribute with this key. Add one, or remove the column.".to_owned(),
                        near => format!("pack.toml has no attribute with this key. Did you mean {}?", either(near)),
                    }
                })?)
            }
        },
    })
}

/// Takes a name or an id for `row`, unless another row has it.
fn claim(
    taken: &mut HashMap<String, usize>,
    what: &str,
    text: String,
    row: &CsvRow,
) -> Result<String, String> {
    if text.chars().count() > MAX_NAME_CHARS || text.contains(char::is_control) {
        return Err(format!(
            "an entry's {what} is one line of at most {MAX_NAME_CHARS} characters."
        ));
    }
    match *taken.entry(caseless(&text)).or_insert(row.number) {
        first if first == row.number => Ok(text),
        first => Err(format!(
            "row {first} has the {what} {} too. Change one, or remove a row.",
            quoted(&text)
        )),
    }
}

/// A frontend puts these in a page, so no scheme but http and https gets through.
pub fn image_url(url: String) -> Result<String, String> {
    let scheme = url
        .split_once(':')
        .map(|(scheme, _)| scheme)
        .filter(|scheme| !scheme.contains(['/', '?', '#']));
    match scheme.map(str::to_ascii_lowercase).as_deref() {
        None | Some("http" | "https") if !url.contains(char::is_control) => Ok(url),
        _ => Err(format!(
            "{} is not an image's address. Use an http, https or relative URL.",
            quoted(&url)
        )),
    }
}

/// Gives a slug of its name to each entry without an id. Entries that share a slug are all
/// numbered, so that the bare slug names none of them.
fn assign_ids(entries: &mut [Entry]) {
    let slug =
        |entry: &Entry| Some(plain_words(&entry.name).join("-")).filter(|slug| !slug.is_empty());
    let wanted: Vec<String> = (entries.iter())
        .map(|entry| {
            if entry.id.is_empty() {
                slug(entry).unwrap_or_else(|| "entry".into())
            } else {
                caseless(&entry.id)
            }
        })
        .collect();
    let mut seen = HashSet::new();
    let shared: HashSet<&String> = wanted.iter().filter(|id| !seen.insert(id.as_str())).collect();
    let mut numbers: HashMap<&String, usize> = HashMap::new();
    for (entry, slug) in entries.iter_mut().zip(&wanted).filter(|(entry, _)| entry.id.is_empty()) {
        entry.id.clone_from(slug);
        while shared.contains(slug) && seen.contains(entry.id.as_str()) {
            let number = numbers.entry(slug).or_default();
            *number += 1;
            entry.id = format!("{slug}-{number}");
        }
    }
}
