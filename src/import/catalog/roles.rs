//! The columns that describe an entry and give no hint: its id, other names, title and image.

use std::collections::{BTreeMap, HashSet};

use super::files::Files;
use crate::import::infer::split_always;
use crate::import::options::Options;
use crate::import::read::Raw;
use crate::import::report::{Examples, Report};
use crate::import::table::{Column, Table};
use crate::import::vocabulary::{ALIASES, IMAGE, is_image_file};
use crate::pack::{Faults, MAX_NAME_CHARS, image_url, is_relative_path, language_tag};
use crate::rules::{ClueType, Entry};
use crate::text::{caseless, quoted};

pub struct Roles<'a> {
    options: &'a Options,
    id: Option<usize>,
    aliases: Vec<usize>,
    /// Each language's tag, with its column.
    pub translations: BTreeMap<String, usize>,
    title: Option<usize>,
    image: Option<usize>,
    /// For each row, its image's URL, or its path in the pack.
    icons: Vec<Option<String>>,
}

fn distinct(texts: impl Iterator<Item = String>) -> usize {
    texts.map(|text| caseless(&text)).collect::<HashSet<_>>().len()
}

fn is_id(column: &Column) -> bool {
    let fits =
        |text: String| text.chars().count() <= MAX_NAME_CHARS && !text.contains(char::is_control);
    column.is_headed("id slug")
        && distinct(column.cells.texts()) == column.cells.len()
        && column.cells.texts().all(fits)
}

fn is_title(column: &Column, options: &Options) -> bool {
    let values = column.cells.texts().filter(|text| options.is_value(text));
    column.is_headed("title subtitle description epithet tagline")
        && 4 * distinct(values) > 3 * column.cells.len()
}

/// Of several pictures, the first.
fn address(cell: Raw, options: &Options) -> Option<String> {
    let first =
        if let Raw::List(items) = cell { items.into_iter().next()? } else { cell.into_text() };
    Some(first).filter(|url| options.is_value(url))
}

fn is_images(column: &Column, options: &Options) -> bool {
    let is_named = column.is_headed(IMAGE);
    let is_image = |url: String| {
        let is_address = ["http", "/", "./", "../"].iter().any(|start| url.starts_with(start));
        (is_image_file(&url) || is_named && is_address) && image_url(url).is_ok()
    };
    let mut urls = column.cells.iter().filter_map(|cell| address(cell, options)).peekable();
    urls.peek().is_some() && urls.all(is_image)
}

/// Those that `--translation` names, and those headed as in a pack, such as `names.fr`.
fn translations(table: &Table, options: &Options) -> Result<BTreeMap<String, usize>, Faults> {
    let tag_of = |column: &Column| language_tag(column.heading.strip_prefix("names.")?).ok();
    let mut found: BTreeMap<_, _> =
        table.columns.iter().enumerate().filter_map(|(at, it)| Some((tag_of(it)?, at))).collect();
    for (tag, column) in &options.translations {
        found.insert(tag.clone(), table.find(column)?);
    }
    Ok(found)
}

impl<'a> Roles<'a> {
    /// A column in `taken` has no other role, unless a flag gives it one or it is the id.
    pub fn find(table: &Table, taken: &[usize], options: &'a Options) -> Result<Self, Faults> {
        let named: Vec<usize> =
            options.aliases.iter().map(|name| table.find(name)).collect::<Result<_, _>>()?;
        let translations = translations(table, options)?;
        let translated: Vec<usize> = translations.values().copied().collect();
        let free = || {
            let is_taken =
                |at: &usize| [taken, &named, &translated].iter().any(|it| it.contains(at));
            (0..table.columns.len()).filter(move |at| !is_taken(at))
        };
        let first = |test: &dyn Fn(&Column) -> bool| free().find(|&at| test(&table.columns[at]));
        let headed = free().filter(|&at| table.columns[at].is_headed(ALIASES));
        let image = options.image.as_ref().map(|name| table.find(name)).transpose()?;
        Ok(Self {
            options,
            id: table.columns.iter().position(is_id),
            icons: Vec::new(),
            aliases: named.iter().copied().chain(headed).collect(),
            title: first(&|it| is_title(it, options)),
            image: image
                .or_else(|| first(&|it| !it.heading.contains("back") && is_images(it, options)))
                .or_else(|| first(&|it| is_images(it, options))),
            translations,
        })
    }

    /// Each role that a column has, with that column.
    pub fn given(&self) -> impl Iterator<Item = (String, usize)> {
        let roles = [
            ("id", self.id.as_slice()),
            ("aliases", &self.aliases),
            ("title", self.title.as_slice()),
            ("image", self.image.as_slice()),
        ];
        let own = roles
            .into_iter()
            .flat_map(|(role, columns)| columns.iter().map(|&at| (role.into(), at)));
        own.chain(self.translations.iter().map(|(tag, &at)| (format!("name in {tag}"), at)))
    }

    /// Finds each row's image. One that names no file beside the table stays a URL.
    pub fn read_icons(
        &mut self,
        table: &Table,
        files: &mut Files,
        faults: &mut Faults,
        report: &mut Report,
    ) {
        let Some(column) = self.image else { return };
        let mut not_copied = Examples::default();
        let icon = |(row, cell)| {
            let url = image_url(address(cell, self.options)?);
            let url = url
                .map_err(|message| faults.add(&table.file, table.place(row, column), message))
                .ok()?;
            match is_relative_path(&url).then(|| files.take(ClueType::Image, &url)) {
                Some(Ok(path)) => return Some(path),
                Some(Err(why)) => not_copied
                    .add(|| format!("row {} ({})", table.rows[row], why.trim_end_matches('.'))),
                None => {}
            }
            Some(url)
        };
        self.icons = table.columns[column].cells.iter().enumerate().map(icon).collect();
        if !not_copied.is_empty() {
            let heading = quoted(&table.columns[column].heading);
            report.say(format!(
                "  Warning: in column {heading}, these stay URLs and are not copied: {not_copied}."
            ));
        }
    }

    /// Refuses a translation that is too long, so that the fault names the person's own file.
    pub fn check(&self, table: &Table, faults: &mut Faults) {
        for &column in self.translations.values() {
            let names = table.columns[column].cells.iter().map(Raw::into_text).enumerate();
            for (row, _) in names.filter(|(_, name)| name.chars().count() > MAX_NAME_CHARS) {
                let message = format!("a name has at most {MAX_NAME_CHARS} characters.");
                faults.add(&table.file, table.place(row, column), message);
            }
        }
    }

    /// With no cells, clues or location.
    pub fn entry(&self, table: &Table, row: usize, name: &str) -> Entry {
        let text = |at: usize| table.columns[at].cells.text(row);
        let value = |at: usize| Some(text(at)).filter(|text| self.options.is_value(text));
        // Before the split too, which would make two names of "n/a".
        let filled = self.aliases.iter().filter(|&&at| value(at).is_some());
        let aliases = filled.flat_map(|&at| split_always(&table.columns[at].cells.get(row)));
        let translations = self.translations.iter().filter_map(|(tag, &at)| {
            Some((tag.clone(), value(at)?.replace(char::is_control, " ")))
        });
        let icon = self.icons.get(row).cloned().flatten();
        Entry {
            id: self.id.map(text).unwrap_or_default(),
            name: name.to_owned(),
            aliases: aliases.filter(|alias| self.options.is_value(alias)).collect(),
            translations: translations.collect(),
            title: self.title.and_then(value),
            images: icon.map(|url| ("icon".to_owned(), url)).into_iter().collect(),
            ..Entry::default()
        }
    }
}
