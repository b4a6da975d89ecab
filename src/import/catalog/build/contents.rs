//! All that a plan takes from its table, and the pack that this makes.

use std::collections::{BTreeMap, HashSet};

use super::clues::{self, ClueColumn};
use super::files::Files;
use super::images;
use crate::import::catalog::attribute::{declared, typed};
use crate::import::catalog::names::{self, NamedRows};
use crate::import::catalog::places;
use crate::import::catalog::plan::{Decision, Plan, Role};
use crate::import::infer::{Inference, Typed, split_always};
use crate::import::options::{Growth, Options};
use crate::import::report::Report;
use crate::import::table::Table;
use crate::pack::{
    Faults, Heading, MAX_NAME_CHARS, MediaPaths, NewCatalog, NewPack, NewPreset, read_millis,
};
use crate::rules::{Attribute, Cell, ClueValue, Entry, Location};

/// Beside a clue that grows, a game on fewer attributes is too poor to offer unasked.
const FEWEST_FOR_A_SECOND_GAME: usize = 3;

pub struct Contents<'a> {
    table: &'a Table,
    plan: &'a Plan,
    options: &'a Options,
    pub entries: Vec<NamedRows>,
    /// One for each of the plan's attributes, in the same order.
    pub attributes: Vec<(Attribute, Typed)>,
    pub clues: Vec<ClueColumn>,
    /// `images` and `locations` have an item for each row, or are empty if the plan has no such
    /// column.
    images: Vec<Option<String>>,
    locations: Vec<Option<Location>>,
    pub media: MediaPaths,
}

impl<'a> Contents<'a> {
    pub fn read(
        table: &'a Table,
        plan: &'a Plan,
        inference: &Inference,
        options: &'a Options,
        mut files: Files,
        report: &mut Report,
    ) -> Result<Self, Faults> {
        let entries = names::entries(table, plan, options, report)?;
        let (mut keys, mut faults) = (HashSet::new(), check_cells(table, plan, options));
        let mut attributes = Vec::new();
        for decision @ Decision { columns, label, .. } in plan.having(Role::is_attribute) {
            let typed = typed(columns, table, inference);
            if let Some(doubt) = &typed.doubt {
                faults.add(&table.file, table.place(doubt.at, columns[0]), &doubt.message);
            }
            attributes.push((declared(decision.key(&mut keys), label, &typed), typed));
        }
        faults.or(())?;
        let locations = match &plan.columns(&Role::Location)[..] {
            [] => Vec::new(),
            columns => places::read(table, columns, options)?,
        };
        // The files come last, since they may have to be downloaded.
        let mut clues: Vec<ClueColumn> = Vec::new();
        for decision in plan.having(Role::is_clue) {
            if clues.iter().all(|earlier| decision.columns != [earlier.at]) {
                let mut column = ClueColumn::read(table, decision, options, &mut files)?;
                column.declare(decision.key(&mut keys), &entries);
                clues.push(column);
            }
        }
        let images = plan
            .column(&Role::Image)
            .map(|at| images::read(table, at, options, &mut files, report));
        let images = images.transpose()?.unwrap_or_default();
        Ok(Self {
            table,
            plan,
            options,
            entries,
            attributes,
            clues,
            images,
            locations,
            media: files.found,
        })
    }

    pub fn into_pack(self, heading: Heading) -> Result<NewPack, Faults> {
        let translated = self.translated_columns();
        let catalog = NewCatalog {
            heading,
            attributes: &Vec::from_iter(self.attributes.iter().map(|(it, _)| it.clone())),
            clues: &Vec::from_iter(self.clues.iter().map(|it| it.clue.clone())),
            presets: self.presets(),
            has_places: !self.locations.is_empty(),
            starts: self.starts(),
            media: self.media.clone(),
        };
        let [id, title] = [Role::Id, Role::Title].map(|role| self.plan.column(&role));
        let aliases = self.plan.columns(&Role::Aliases);
        let entries = self.entries.iter().map(|entry| {
            let name_in = |(tag, at): (&String, &usize)| {
                Some((tag.clone(), self.text(entry, *at)?.replace(char::is_control, " ")))
            };
            Entry {
                id: id.and_then(|at| self.text(entry, at)).unwrap_or_default(),
                title: title.and_then(|at| self.text(entry, at)),
                aliases: self.aliases(entry, &aliases),
                translations: translated.iter().filter_map(name_in).collect(),
                ..self.entry(entry)
            }
        });
        NewPack::catalog(catalog, entries).map_err(|error| self.table.fault(error.to_string()))
    }

    /// On the command line, a clue that grows comes before the classic game, since the person most
    /// likely came for that clue.
    fn presets(&self) -> Vec<NewPreset> {
        let mut presets = clues::presets(self.plan, &self.clues);
        let grows =
            presets.len() < self.clues.len() || self.clues.iter().any(|it| it.growth.is_some());
        let fewest =
            if grows && self.options.attributes.is_empty() { FEWEST_FOR_A_SECOND_GAME } else { 1 };
        if !self.locations.is_empty() || self.attributes.len() >= fewest {
            // In a bundle, clues are offered unasked, so the classic game stays first.
            let is_last = grows && self.options.bundle.is_none();
            presets.insert(if is_last { presets.len() } else { 0 }, NewPreset::Classic);
        }
        presets
    }

    /// Each language's tag, with its column.
    fn translated_columns(&self) -> BTreeMap<String, usize> {
        let of = |decision: &Decision| match &decision.role {
            Role::Translation(tag) => Some((tag.clone(), decision.columns[0])),
            _ => None,
        };
        self.plan.decisions.iter().filter_map(of).collect()
    }

    /// The first value that the entry's rows have in the column `at`.
    fn text(&self, entry: &NamedRows, at: usize) -> Option<String> {
        let mut texts = entry.rows.iter().map(|&row| self.table.columns[at].cells.text(row));
        texts.find(|text| self.options.is_value(text))
    }

    fn aliases(&self, entry: &NamedRows, columns: &[usize]) -> Vec<String> {
        let cells = columns.iter().flat_map(|&at| {
            entry.rows.iter().map(move |&row| self.table.columns[at].cells.get(row))
        });
        // Cells are tested before they are split too, since a split would make two names of "n/a".
        let aliases = cells
            .filter(|cell| self.options.is_value(&cell.text()))
            .flat_map(|cell| split_always(&cell));
        let mut seen = HashSet::new();
        aliases.filter(|alias| self.options.is_value(alias) && seen.insert(alias.clone())).collect()
    }

    /// Its name, cells, clues, image and location.
    fn entry(&self, entry: &NamedRows) -> Entry {
        let rows = || entry.rows.iter().copied();
        let cell = |(_, typed): &(Attribute, Typed)| {
            rows()
                .map(|row| &typed.cells[row])
                .find(|it| **it != Cell::Empty)
                .cloned()
                .unwrap_or(Cell::Empty)
        };
        let clue = |column: &ClueColumn| {
            column.of(entry).map(|(_, it)| ClueValue::Text(it.clone())).collect()
        };
        let image = rows().find_map(|row| self.images.get(row)?.clone());
        Entry {
            name: entry.name.clone(),
            cells: self.attributes.iter().map(cell).collect(),
            clues: self.clues.iter().map(clue).collect(),
            images: image.map(|url| ("icon".to_owned(), url)).into_iter().collect(),
            location: rows().find_map(|row| *self.locations.get(row)?),
            ..Entry::default()
        }
    }

    /// The position of the first clue that plays as clips, and each entry's starts for it.
    fn starts(&self) -> Option<(usize, Vec<Vec<String>>)> {
        let cells = &self.table.columns[self.plan.column(&Role::Start)?].cells;
        let at = self.clues.iter().position(|it| it.growth == Some(Growth::Clip))?;
        let of_entry = |entry: &NamedRows| {
            let starts = self.clues[at]
                .of(entry)
                .map(|(row, _)| Some(cells.text(row)).filter(|it| self.options.is_value(it)));
            let starts: Vec<Option<String>> = starts.collect();
            // A list has a start for each sound, or none.
            let has_any = starts.iter().any(Option::is_some);
            starts
                .into_iter()
                .filter(|_| has_any)
                .map(|it| it.unwrap_or_else(|| "0".to_owned()))
                .collect()
        };
        Some((at, self.entries.iter().map(of_entry).collect()))
    }
}

/// Finds translations that are too long, and starts that are no times. The pack's own check would
/// find them too, but would not cite the person's file.
fn check_cells(table: &Table, plan: &Plan, options: &Options) -> Faults {
    let mut faults = Faults::default();
    for Decision { columns, role, .. } in
        plan.having(|it| matches!(it, Role::Translation(_) | Role::Start))
    {
        let texts = table.columns[columns[0]].cells.iter().map(|cell| cell.into_text()).enumerate();
        for (row, text) in texts.filter(|(_, text)| options.is_value(text)) {
            let fault = match role {
                Role::Start => read_millis(&text).err(),
                _ => text
                    .chars()
                    .nth(MAX_NAME_CHARS)
                    .map(|_| format!("a name has at most {MAX_NAME_CHARS} characters.")),
            };
            if let Some(message) = fault {
                faults.add(&table.file, table.place(row, columns[0]), message);
            }
        }
    }
    faults
}
