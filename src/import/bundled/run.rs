//! One try at an import, from the file to the texts that the draft would get.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use super::choices::Choices;
use super::existing::{Existing, LAST_CHOICES, LAST_ENTRIES, parse_manifest, text_at};
use super::linking::{link_files, media_in};
use super::merge;
use super::uses::{ColumnRole, ColumnUse, plan_of};
use crate::import::options::Options;
use crate::import::read::{self, Grid};
use crate::import::report::Report;
use crate::import::table::{self, Table};
use crate::import::{catalog, words};
use crate::pack::words::{GUESSES, lines};
use crate::pack::{Bundle, ENTRIES, Faults, Heading, MANIFEST, NewPack, Place, Sheet};
use crate::text::excerpt;

const SAMPLE_ROWS: usize = 5;

/// Each file's path in the draft, with its text.
type Texts = Vec<(&'static str, String)>;

/// One of a table's first rows.
#[derive(Serialize, ToSchema)]
pub struct SampleRow {
    /// As a spreadsheet numbers it.
    row: usize,
    /// One for each heading. A long text is cut short, and a file is given as its path in the draft.
    cells: Vec<String>,
}

/// What an import found. If it met a fault, the fields that it had not reached are empty.
#[derive(Default)]
pub struct Attempt {
    pub is_words: bool,
    pub headings: Vec<String>,
    pub sample: Vec<SampleRow>,
    pub uses: Vec<ColumnUse>,
    pub report: Report,
    pub warnings: Faults,
    pub faults: Faults,
    /// Empty if there are faults.
    pub texts: Texts,
}

struct Import<'a> {
    bundle: &'a dyn Bundle,
    choices: &'a Choices,
    options: Options,
    title: &'a str,
    existing: Option<Existing>,
}

/// `id` is the pack's.
pub fn from_bundle(bundle: &Arc<dyn Bundle>, id: &str, choices: &Choices, today: Date) -> Attempt {
    let mut attempt = Attempt::default();
    let mut run = || {
        let mut options = choices.options(bundle, today)?;
        let existing = Existing::read(&**bundle)?;
        let language = existing.as_ref().map(|it| text_at(&it.manifest, "language").to_owned());
        options.language = language.filter(|it| !it.is_empty()).or(options.language);
        let title = choices.name.as_deref().unwrap_or(id);
        Import { bundle: &**bundle, choices, options, title, existing }.run(&mut attempt)
    };
    match run() {
        Ok(texts) => attempt.texts = texts,
        Err(faults) => attempt.faults = faults,
    }
    attempt
}

fn unwritable(error: impl std::fmt::Display) -> Faults {
    Faults::one(MANIFEST, Place::File, format!("the pack cannot be written: {error}."))
}

fn text_of<'a>(new: &'a NewPack, file: &str) -> &'a str {
    new.texts.iter().find(|(name, _)| *name == file).map_or("", |(_, text)| text)
}

impl Import<'_> {
    fn run(mut self, attempt: &mut Attempt) -> Result<Texts, Faults> {
        let is_words = match self.existing.as_ref().map(Existing::kind) {
            None => self.choices.words,
            Some(kind @ ("words" | "catalog")) => Some(kind == "words"),
            Some(_) => {
                return Err(Faults::one(
                    MANIFEST,
                    Place::File,
                    "this kind of pack has no list to import.",
                ));
            }
        };
        let table = (is_words != Some(true)).then(|| self.read_table(attempt));
        let is_plain_list = is_words.is_none() && media_in(self.bundle).is_empty();
        let mut texts = match table {
            Some(Ok(table)) if !(is_plain_list && table.columns.len() == 1) => {
                self.catalog(table, attempt)?
            }
            Some(Err(faults)) => return Err(faults),
            _ => {
                *attempt = Attempt { is_words: true, ..Attempt::default() };
                self.words(&mut attempt.report)?
            }
        };
        let choices = Choices { columns: Some(attempt.uses.clone()), ..self.choices.clone() };
        texts.push((LAST_CHOICES, serde_json::to_string(&choices).map_err(unwritable)?));
        Ok(texts)
    }

    fn read_table(&mut self, attempt: &mut Attempt) -> Result<Table, Faults> {
        let report = &mut attempt.report;
        let grid = match &self.choices.file {
            Some(file) => read::grid(Path::new(file), &self.options, report)?,
            None => {
                let paths = media_in(self.bundle).into_iter().map(String::from).collect();
                read::of_files(Grid::new("the files"), paths, &mut self.options, report)?
            }
        };
        let mut table = table::from_grid(grid, &self.options, report)?;
        attempt.warnings = link_files(&mut table, self.bundle, &self.options);
        attempt.headings = table.columns.iter().map(|column| column.heading.clone()).collect();
        let cell =
            |text: String| if self.bundle.find(&text).is_some() { text } else { excerpt(&text) };
        let sample = |(at, &row): (usize, &usize)| SampleRow {
            row,
            cells: table.columns.iter().map(|column| cell(column.cells.text(at))).collect(),
        };
        attempt.sample = table.rows.iter().enumerate().take(SAMPLE_ROWS).map(sample).collect();
        Ok(table)
    }

    /// The last import's uses that fit this table, or a new proposal if none of them gives the
    /// names.
    fn usual_uses(&self, table: &mut Table, report: &mut Report) -> Result<Vec<ColumnUse>, Faults> {
        let last = self.existing.as_ref().and_then(|it| it.last_choices.columns.clone());
        let mut uses = last.unwrap_or_default();
        uses.retain(|it| it.columns.iter().all(|heading| table.find(heading).is_ok()));
        if uses.iter().all(|it| it.role != ColumnRole::Name) {
            let plan = catalog::first_plan(table, &self.options, report)?;
            uses = plan.decisions.iter().map(|decision| ColumnUse::of(decision, table)).collect();
        }
        if let Some(existing) = &self.existing {
            // What the last import left out stays out, even if the pack has a column of its name.
            let is_first = existing.imported.headings.is_empty();
            for column in uses.iter_mut().filter(|it| is_first || it.role != ColumnRole::LeftOut) {
                existing.align(column);
            }
        }
        Ok(uses)
    }

    fn catalog(&self, mut table: Table, attempt: &mut Attempt) -> Result<Texts, Faults> {
        attempt.uses = match &self.choices.columns {
            Some(given) => given.clone(),
            None => self.usual_uses(&mut table, &mut attempt.report)?,
        };
        let (mut plan, types) = plan_of(&attempt.uses, &table, &self.options)?;
        for decision in &mut plan.decisions {
            decision.known_key = self.existing.as_ref().and_then(|it| it.key_of(decision));
        }
        let (name, language) = (self.title, self.options.language());
        let first_daily = self.options.first_daily.unwrap_or_default();
        let heading = Heading { name, language, first_daily, schedule: None };
        let new = catalog::follow(
            &mut table,
            &mut plan,
            &types,
            heading,
            &self.options,
            &mut attempt.report,
        );
        attempt.uses =
            plan.decisions.iter().map(|decision| ColumnUse::of(decision, &table)).collect();
        let new = new?;
        let (read, mut texts) = (Sheet::read(text_of(&new, ENTRIES)), Texts::new());
        let (imported, entries);
        if let Some(old) = &self.existing {
            let declared = parse_manifest(text_of(&new, MANIFEST))?;
            imported = merge::with_known_ids(old, read);
            let dropped = merge::dropped(old, &imported);
            let manifest = merge::manifest(&old.manifest, &declared, &dropped);
            if manifest != old.manifest {
                texts.push((MANIFEST, toml::to_string(&manifest).map_err(unwritable)?));
            }
            entries = merge::entries(old, &imported, &dropped);
        } else {
            texts.push((MANIFEST, text_of(&new, MANIFEST).to_owned()));
            imported = read.with_ids();
            entries = imported.clone();
        }
        texts.push((ENTRIES, entries.into_text().map_err(unwritable)?));
        texts.push((LAST_ENTRIES, imported.into_text().map_err(unwritable)?));
        Ok(texts)
    }

    /// An existing pack gets the new answers. Its list of guesses is only added to.
    fn words(&self, report: &mut Report) -> Result<Texts, Faults> {
        let no_list = || Choices::fault("there is no list of words to read.");
        let answers = Path::new(self.choices.file.as_ref().ok_or_else(no_list)?);
        let guesses = self.choices.guesses.as_ref().map(Path::new);
        let mut texts = words::assemble(answers, guesses, self.title, &self.options, report)?.texts;
        if self.existing.is_some() {
            texts.retain(|(name, _)| *name != MANIFEST);
            let earlier = self.bundle.text(GUESSES)?.unwrap_or_default();
            let known = HashSet::<&str>::from_iter(lines(&earlier).map(|(_, word)| word));
            for (_, guesses) in texts.iter_mut().filter(|(name, _)| *name == GUESSES) {
                let more =
                    lines(guesses).map(|(_, word)| word).filter(|word| !known.contains(word));
                *guesses = earlier.lines().chain(more).flat_map(|line| [line, "\n"]).collect();
            }
        }
        Ok(texts)
    }
}
