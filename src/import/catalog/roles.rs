//! The columns that describe an entry and give no hint: its id, aliases, title and image.

use std::collections::HashSet;

use super::names::Naming;
use crate::import::infer::split_always;
use crate::import::options::Options;
use crate::import::read::Raw;
use crate::import::table::{Column, Table};
use crate::import::vocabulary::{ALIASES, IMAGE, is_image_file, means_no_value};
use crate::pack::{Faults, MAX_NAME_CHARS, image_url};
use crate::rules::{Cell, Entry};
use crate::text::caseless;

pub struct Roles {
    id: Option<usize>,
    aliases: Vec<usize>,
    title: Option<usize>,
    image: Option<usize>,
}

fn distinct(column: &Column) -> usize {
    column.cells.texts().map(|text| caseless(&text)).collect::<HashSet<_>>().len()
}

fn is_id(column: &Column) -> bool {
    let fits =
        |text: String| text.chars().count() <= MAX_NAME_CHARS && !text.contains(char::is_control);
    column.is_headed("id slug")
        && distinct(column) == column.cells.len()
        && column.cells.texts().all(fits)
}

fn is_title(column: &Column) -> bool {
    column.is_headed("title subtitle description epithet tagline")
        && 4 * distinct(column) > 3 * column.cells.len()
}

/// Of several pictures, the first.
fn address(cell: Raw) -> Option<String> {
    let first =
        if let Raw::List(items) = cell { items.into_iter().next()? } else { cell.into_text() };
    Some(first).filter(|url| !url.is_empty() && !means_no_value(url))
}

fn is_images(column: &Column) -> bool {
    let is_named = column.is_headed(IMAGE);
    let is_image = |url: String| {
        let is_address = ["http", "/", "./", "../"].iter().any(|start| url.starts_with(start));
        (is_image_file(&url) || is_named && is_address) && image_url(url).is_ok()
    };
    let mut urls = column.cells.iter().filter_map(address).peekable();
    urls.peek().is_some() && urls.all(is_image)
}

impl Roles {
    /// A column in `attributes` has no other role, unless a flag gives it one or it is the id.
    pub fn find(
        table: &Table,
        naming: &Naming,
        attributes: &[usize],
        options: &Options,
    ) -> Result<Self, Faults> {
        let named: Vec<usize> =
            options.aliases.iter().map(|name| table.find(name)).collect::<Result<_, _>>()?;
        let free = || {
            let is_taken = |at: &usize| {
                [&naming.columns[..], attributes, &named].iter().any(|it| it.contains(at))
            };
            (0..table.columns.len()).filter(move |at| !is_taken(at))
        };
        let first = |test: fn(&Column) -> bool| free().find(|&at| test(&table.columns[at]));
        let headed = free().filter(|&at| table.columns[at].is_headed(ALIASES));
        let image = options.image.as_ref().map(|name| table.find(name)).transpose()?;
        Ok(Self {
            id: table.columns.iter().position(is_id),
            aliases: named.iter().copied().chain(headed).collect(),
            title: first(is_title),
            image: image
                .or_else(|| first(|it| !it.heading.contains("back") && is_images(it)))
                .or_else(|| first(is_images)),
        })
    }

    /// Each role that a column has, with that column.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let roles = [
            ("id", self.id.as_slice()),
            ("aliases", &self.aliases),
            ("title", self.title.as_slice()),
            ("image", self.image.as_slice()),
        ];
        roles.into_iter().flat_map(|(role, columns)| columns.iter().map(move |&at| (role, at)))
    }

    pub fn check(&self, table: &Table, faults: &mut Faults) {
        let Some(column) = self.image else { return };
        for (row, cell) in table.columns[column].cells.iter().enumerate() {
            if let Some(Err(message)) = address(cell).map(image_url) {
                faults.add(&table.file, table.place(row, column), message);
            }
        }
    }

    pub fn entry(&self, table: &Table, row: usize, name: &str, cells: Vec<Cell>) -> Entry {
        let text = |column: Option<usize>| {
            column.map(|at| table.columns[at].cells.text(row)).filter(|text| !text.is_empty())
        };
        let aliases =
            self.aliases.iter().flat_map(|&at| split_always(&table.columns[at].cells.get(row)));
        let icon = self.image.and_then(|at| address(table.columns[at].cells.get(row)));
        Entry {
            id: text(self.id).unwrap_or_default(),
            name: name.to_owned(),
            aliases: aliases.filter(|alias| !means_no_value(alias)).collect(),
            title: text(self.title),
            images: icon.map(|url| ("icon".to_owned(), url)).into_iter().collect(),
            cells,
        }
    }
}
