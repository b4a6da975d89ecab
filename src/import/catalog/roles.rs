//! The columns that describe an entry and give no hint: its id, aliases, title and image.

use std::collections::HashSet;

use super::names::Naming;
use crate::import::infer::split_always;
use crate::import::options::Options;
use crate::import::read::Raw;
use crate::import::table::{Column, Table};
use crate::pack::{Faults, MAX_NAME_CHARS, Place, image_url};
use crate::rules::Entry;
use crate::text::{caseless, quoted};

const IMAGE_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif"];

pub struct Roles {
    id: Option<usize>,
    aliases: Option<usize>,
    title: Option<usize>,
    pub image: Option<usize>,
}

fn distinct(column: &Column) -> usize {
    column
        .cells
        .iter()
        .filter(|cell| !cell.is_empty())
        .map(|cell| caseless(&cell.text()))
        .collect::<HashSet<_>>()
        .len()
}

fn is_id(column: &Column) -> bool {
    let fits = |cell: &Raw| {
        cell.text().chars().count() <= MAX_NAME_CHARS && !cell.text().contains(char::is_control)
    };
    column.is_headed("id slug")
        && distinct(column) == column.cells.len()
        && column.cells.iter().all(fits)
}

fn is_images(column: &Column) -> bool {
    let is_named = column.is_headed(
        "image imageurl img icon photo picture avatar portrait sprite thumbnail flag logo",
    );
    let is_image = |url: &str| {
        let path = url.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
        url.starts_with("http")
            && image_url(url.to_owned()).is_ok()
            && (is_named || IMAGE_ENDINGS.iter().any(|ending| path.ends_with(ending)))
    };
    let mut urls = column.cells.iter().filter(|cell| !cell.is_empty()).peekable();
    urls.peek().is_some() && urls.all(|cell| is_image(&cell.text()))
}

impl Roles {
    /// A column in `attributes` has no other role, unless a flag gives it one or it is the id.
    pub fn find(
        table: &Table,
        naming: &Naming,
        attributes: &[usize],
        options: &Options,
    ) -> Result<Self, Faults> {
        let first = |test: &dyn Fn(&Column) -> bool| {
            (0..table.columns.len()).find(|at| {
                !naming.columns.contains(at)
                    && !attributes.contains(at)
                    && test(&table.columns[*at])
            })
        };
        let is_title = |column: &Column| {
            column.is_headed("title subtitle description epithet tagline")
                && 4 * distinct(column) > 3 * column.cells.len()
        };
        Ok(Self {
            id: table.columns.iter().position(is_id),
            aliases: first(&|column| {
                column.is_headed(
                    "alias aliases nickname nicknames aka alsoknownas othernames alternatenames",
                )
            }),
            title: first(&is_title),
            image: options
                .image
                .as_ref()
                .map(|name| table.find(name))
                .transpose()?
                .or_else(|| first(&is_images)),
        })
    }

    /// Each role that a column has, with that column.
    pub fn given(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let roles = [
            ("id", self.id),
            ("aliases", self.aliases),
            ("title", self.title),
            ("image", self.image),
        ];
        roles.into_iter().filter_map(|(role, column)| Some((role, column?)))
    }

    /// Entries with no attributes yet.
    pub fn entries(&self, table: &Table, names: Vec<String>, faults: &mut Faults) -> Vec<Entry> {
        let entry = |(row, name): (usize, String)| {
            let cell = |column: Option<usize>| {
                column.map(|at| &table.columns[at].cells[row]).filter(|cell| !cell.is_empty())
            };
            let text = |column: Option<usize>| cell(column).map(|cell| cell.text().into_owned());
            let icon = text(self.image).map(image_url).transpose().unwrap_or_else(|message| {
                let column = self.image.map(|at| quoted(&table.columns[at].heading));
                faults.add(&table.file, Place::Row { row: table.rows[row], column }, message);
                None
            });
            Entry {
                id: text(self.id).unwrap_or_default(),
                name,
                aliases: cell(self.aliases).map(split_always).unwrap_or_default(),
                title: text(self.title),
                images: icon.map(|url| ("icon".to_owned(), url)).into_iter().collect(),
                cells: Vec::new(),
            }
        };
        names.into_iter().enumerate().map(entry).collect()
    }
}
