//! Writes `entries.csv`.

use std::collections::BTreeSet;

use crate::pack::csv_rows::csv_text;
use crate::pack::kinds::catalog::cell::{write_cell, write_list, write_text};
use crate::pack::kinds::catalog::columns::{LATITUDE, LONGITUDE, column_of, column_of_clue};
use crate::rules::{Attribute, Clue, ClueValue, Entry};

/// The position of a clue, and for each entry where the clips of its sounds begin.
pub type Starts = (usize, Vec<Vec<String>>);

/// A column's heading, and what it holds of an entry.
type Column<'a> = (String, Box<dyn Fn(&Entry) -> String + 'a>);

fn column<'a>(heading: impl Into<String>, cell: impl Fn(&Entry) -> String + 'a) -> Column<'a> {
    (heading.into(), Box::new(cell))
}

/// The columns that these entries have anything for, besides their attributes and clues.
#[derive(Default)]
struct Filled {
    ids: bool,
    titles: bool,
    places: bool,
    image_roles: BTreeSet<String>,
    languages: BTreeSet<String>,
}

impl Filled {
    fn with(mut self, entry: Entry) -> Self {
        self.ids |= !entry.id.is_empty();
        self.titles |= entry.title.is_some();
        self.places |= entry.location.is_some();
        self.image_roles.extend(entry.images.into_iter().map(|(role, _)| role));
        self.languages.extend(entry.translations.into_iter().map(|(tag, _)| tag));
        self
    }
}

fn value_at(pairs: &[(String, String)], key: &str) -> String {
    pairs.iter().filter(|(own, _)| own == key).map(|(_, value)| write_text(value)).collect()
}

/// A clue's file is given as a text, which is its path.
pub fn entries_csv(
    attributes: &[Attribute],
    clues: &[Clue],
    entries: impl Iterator<Item = Entry> + Clone,
    starts: &[Starts],
) -> Result<String, csv::Error> {
    let filled = entries.clone().fold(Filled::default(), Filled::with);
    let mut columns = vec![column("name", |entry| write_text(&entry.name))];
    columns.extend(filled.ids.then(|| column("id", |entry| write_text(&entry.id))));
    // It is there even when empty, since it is what people most often add.
    columns.push(column("aliases", |entry| write_list(&entry.aliases)));
    columns.extend(
        filled.titles.then(|| {
            column("title", |entry| write_text(entry.title.as_deref().unwrap_or_default()))
        }),
    );
    let image = |role| column(format!("images.{role}"), move |entry| value_at(&entry.images, role));
    columns.extend(filled.image_roles.iter().map(String::as_str).map(image));
    columns.extend(attributes.iter().enumerate().map(|(at, attribute)| {
        column(column_of(&attribute.key), move |entry| write_cell(&entry.cells[at]))
    }));
    columns.extend(clues.iter().enumerate().map(|(at, clue)| {
        column(column_of_clue(&clue.key), move |entry| {
            let texts = entry.clues[at].iter().filter_map(ClueValue::text);
            match clue.has_several {
                true => write_list(&Vec::from_iter(texts.map(String::from))),
                false => texts.map(write_text).collect(),
            }
        })
    }));
    if filled.places {
        let degrees = |degrees: Option<f64>| degrees.iter().map(f64::to_string).collect();
        columns.push(column(LATITUDE, move |it| degrees(it.location.map(|it| it.latitude))));
        columns.push(column(LONGITUDE, move |it| degrees(it.location.map(|it| it.longitude))));
    }
    let name =
        |tag| column(format!("names.{tag}"), move |entry| value_at(&entry.translations, tag));
    columns.extend(filled.languages.iter().map(String::as_str).map(name));

    let of_starts = starts.iter().map(|(at, _)| column_of_clue(&clues[*at].key) + ".start");
    let header = columns.iter().map(|(heading, _)| heading.clone()).chain(of_starts).collect();
    let row = |(at, entry): (usize, Entry)| {
        let starts = starts.iter().map(|(_, starts)| write_list(&starts[at]));
        columns.iter().map(|(_, cell)| cell(&entry)).chain(starts).collect()
    };
    csv_text([header].into_iter().chain(entries.enumerate().map(row)))
}
