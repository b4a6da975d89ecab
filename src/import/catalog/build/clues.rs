//! The columns that are clues, and the presets that they make.

use std::collections::HashSet;

use super::files::Files;
use crate::import::catalog::content::{Content, is_link};
use crate::import::catalog::names::NamedRows;
use crate::import::catalog::plan::{Decision, Plan, Role};
use crate::import::infer::{split_always, split_if_marked};
use crate::import::options::{Growth, Options};
use crate::import::read::Raw;
use crate::import::table::Table;
use crate::pack::{Faults, NewPreset};
use crate::rules::{Clue, ClueType, Effect, FileType, GivenClue};
use crate::text::{PlainNumber, quoted};

const CLIP_SECONDS: [f64; 6] = [1.0, 2.0, 4.0, 7.0, 11.0, 16.0];

pub struct ClueColumn {
    pub at: usize,
    pub clue: Clue,
    pub growth: Option<Growth>,
    /// For each row, its texts or its files' paths in the pack.
    pub values: Vec<Vec<String>>,
}

impl ClueColumn {
    /// The clue has no key until `declare` is called.
    pub fn read(
        table: &Table,
        decision: &Decision,
        options: &Options,
        files: &mut Files,
    ) -> Result<Self, Faults> {
        let at = decision.columns[0];
        let (cells, heading) = (&table.columns[at].cells, quoted(&table.columns[at].heading));
        let values_of =
            |cell: Raw| items(&cell).into_iter().filter(|it| options.is_value(it)).collect();
        let mut values: Vec<Vec<String>> = cells.iter().map(values_of).collect();
        if values.iter().all(Vec::is_empty) {
            return Err(
                table.fault(format!("the column {heading} is empty, and so gives no clue."))
            );
        }
        if let Some(downloader) = &options.downloader {
            files.download(downloader, values.iter().flatten());
        }
        let mut growth = if let Role::Clue { growth, .. } = decision.role { growth } else { None };
        let clue_type = type_of(&values, growth, files);
        let has_several = values.iter().any(|cell| cell.len() > 1);
        let misfit = match growth {
            Some(Growth::Effect(Effect::InTurn)) => (!has_several).then_some("lists, split by |"),
            Some(Growth::Effect(_)) => {
                (clue_type != ClueType::Image).then_some("the paths of pictures")
            }
            Some(Growth::Clip) => (clue_type != ClueType::Audio).then_some("the paths of sounds"),
            None => None,
        };
        if let Some(needed) = misfit {
            return Err(table.fault(format!(
                "this --effect needs {needed}, and the column {heading} has none."
            )));
        } else if has_several && clue_type != ClueType::Text {
            growth.get_or_insert(Growth::Effect(Effect::InTurn));
        }
        let mut faults = Faults::default();
        for (row, paths) in values.iter_mut().enumerate().filter(|_| clue_type != ClueType::Text) {
            for path in paths {
                match files.take_clue(clue_type, path) {
                    Ok(in_pack) => *path = in_pack,
                    Err(message) => faults.add(&table.file, table.place(row, at), message),
                }
            }
        }
        let clue =
            Clue { key: String::new(), label: decision.label.clone(), clue_type, has_several };
        faults.or(Self { at, clue, growth, values })
    }

    /// Gives the clue a key, and sets `has_several` by the entries, each of which may have several
    /// rows.
    pub fn declare(&mut self, key: String, entries: &[NamedRows]) {
        self.clue.has_several = entries.iter().any(|entry| self.of(entry).nth(1).is_some());
        self.clue.key = key;
    }

    /// The values of an entry's rows, each with its row, and none twice.
    pub fn of(&self, entry: &NamedRows) -> impl Iterator<Item = (usize, &String)> {
        let mut seen = HashSet::new();
        let all =
            entry.rows.iter().flat_map(|&row| self.values[row].iter().map(move |it| (row, it)));
        all.filter(move |(_, value)| seen.insert(*value))
    }

    fn rule(&self, after: usize) -> GivenClue {
        let mut rule =
            GivenClue { key: self.clue.key.clone(), after: after as u8, ..GivenClue::default() };
        match self.growth {
            Some(Growth::Effect(effect)) => rule.effect = Some(effect),
            Some(Growth::Clip) => rule.seconds = Some(CLIP_SECONDS.map(PlainNumber).into()),
            None => {}
        }
        rule
    }
}

/// The presets of clues, in the plan's order. `columns` must have been declared.
pub fn presets(plan: &Plan, columns: &[ClueColumn]) -> Vec<NewPreset> {
    let mut presets: indexmap::IndexMap<&str, Vec<GivenClue>> = Default::default();
    for decision in &plan.decisions {
        if let Role::Clue { preset, .. } = &decision.role
            && let Some(column) = columns.iter().find(|it| decision.columns == [it.at])
        {
            let rules = presets.entry(preset).or_default();
            rules.push(column.rule(rules.len()));
        }
    }
    presets
        .into_iter()
        .map(|(name, clues)| NewPreset::Clues { name: name.to_owned(), clues })
        .collect()
}

/// The items of a clue's cell. A sentence has commas of its own, and so may a file's name, so a
/// comma splits only a cell in which each part is a file.
pub fn items(cell: &Raw) -> Vec<String> {
    let is_file = |part: &String| FileType::of_path(part).is_some();
    split_if_marked(cell)
        .or_else(|| Some(split_always(cell)).filter(|parts| parts.iter().all(is_file)))
        .unwrap_or_else(|| vec![cell.text().into_owned()])
}

/// Links are never shown as text. They stand for files, and are refused unless those were fetched.
fn type_of(values: &[Vec<String>], growth: Option<Growth>, files: &Files) -> ClueType {
    let values = || values.iter().flatten();
    match Content::of_most(values().map(|it| files.name_of(it))) {
        Content::Pictures => ClueType::Image,
        Content::Sounds => ClueType::Audio,
        Content::Addresses if values().any(|it| is_link(it)) => match growth {
            Some(Growth::Effect(_)) => ClueType::Image,
            _ => ClueType::Audio,
        },
        _ => ClueType::Text,
    }
}
