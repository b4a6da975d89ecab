//! The columns that `--clue` names.

use std::collections::HashSet;

use super::candidate::{key_for, parse_spec};
use super::files::Files;
use crate::import::options::Options;
use crate::import::table::Table;
use crate::pack::Faults;
use crate::rules::{Clue, ClueType, FileType};
use crate::text::quoted;

pub struct ClueColumn {
    pub label: String,
    pub at: usize,
    pub clue_type: ClueType,
    /// For each row, its text or its file's path in the pack.
    pub values: Vec<Option<String>>,
}

impl ClueColumn {
    pub fn read_all(
        table: &Table,
        options: &Options,
        files: &mut Files,
    ) -> Result<Vec<Self>, Faults> {
        let (mut columns, mut faults) = (Vec::new(), Faults::default());
        for given in &options.clues {
            let spec = parse_spec(table, "--clue", given)?;
            let [at] = spec.columns[..] else {
                return Err(table.fault(format!("--clue {given} must name one column.")));
            };
            let value = |text: String| Some(text).filter(|it| options.is_value(it));
            let mut values: Vec<_> =
                table.columns[at].cells.iter().map(|it| value(it.into_text())).collect();
            let Some(clue_type) = type_of(values.iter().flatten()) else {
                return Err(table.fault(format!(
                    "the column {} is empty, and so gives no clue.",
                    quoted(&table.columns[at].heading)
                )));
            };
            for (row, value) in
                values.iter_mut().enumerate().filter(|_| clue_type != ClueType::Text)
            {
                match value.as_ref().map(|path| files.take_clue(clue_type, path)).transpose() {
                    Ok(path) => *value = path,
                    Err(message) => faults.add(&table.file, table.place(row, at), message),
                }
            }
            columns.push(Self { label: spec.label, at, clue_type, values });
        }
        faults.or(columns)
    }

    pub fn clue(&self, taken_keys: &mut HashSet<String>) -> Clue {
        Clue {
            key: key_for(&self.label, taken_keys),
            label: self.label.clone(),
            clue_type: self.clue_type,
        }
    }
}

/// What most of the cells are, so that one mistyped path is a fault and does not turn all to text,
/// which would show the files' names.
fn type_of<'a>(values: impl Iterator<Item = &'a String>) -> Option<ClueType> {
    let type_of_one = |text: &String| {
        let guessed =
            mime_guess::from_path(text.split(['?', '#']).next().unwrap_or_default()).first();
        match (FileType::of_path(text), guessed) {
            (Some(known), _) if known.is_audio() => ClueType::Audio,
            (Some(_), _) => ClueType::Image,
            (_, Some(other)) if other.type_() == "audio" => ClueType::Audio,
            (_, Some(other)) if other.type_() == "image" => ClueType::Image,
            _ => ClueType::Text,
        }
    };
    let types: Vec<ClueType> = values.map(type_of_one).collect();
    let count = |wanted: &ClueType| types.iter().filter(|&it| it == wanted).count();
    let commonest =
        [ClueType::Text, ClueType::Audio, ClueType::Image].into_iter().max_by_key(count);
    commonest.filter(|_| !types.is_empty())
}
