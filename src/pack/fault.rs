//! What is wrong with a pack's files, and where.

use std::fmt;

use indexmap::IndexMap;

use crate::refusal::{Code, Refusal};
use crate::text::counted;

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    File,
    /// In a text file. Both count from 1.
    Line {
        line: usize,
        column: usize,
    },
    /// In a table, as a spreadsheet numbers its rows.
    Row {
        row: usize,
        column: Option<String>,
    },
}

impl Place {
    /// The place just after `start`, which is the beginning of a file's text.
    pub fn after(start: &str) -> Self {
        let column = start.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Self::Line { line: start.matches('\n').count() + 1, column }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub file: String,
    pub place: Place,
    pub message: String,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.file)?;
        match &self.place {
            Place::File => {}
            Place::Line { line, column } => write!(f, ", line {line}, column {column}")?,
            Place::Row { row, column: None } => write!(f, ", row {row}")?,
            Place::Row { row, column: Some(column) } => write!(f, ", row {row}, column {column}")?,
        }
        write!(f, ": {}", self.message)
    }
}

impl Fault {
    /// A key that groups faults. Faults of one column share it if they differ only in their rows and in
    /// what they quote.
    fn kind(&self) -> String {
        let Place::Row { column, .. } = &self.place else { return self.to_string() };
        let wording = self.message.split('"').step_by(2).flat_map(str::chars);
        let wording: String = wording.filter(|c| c.is_alphabetic()).collect();
        format!("{} {column:?} {wording}", self.file)
    }

    /// Its row, and the first thing that it quotes.
    fn in_short(&self) -> String {
        let row = if let Place::Row { row, .. } = self.place { row } else { 0 };
        let quote = self.message.split('"').nth(1).map(|text| format!(" (\"{text}\")"));
        format!("row {row}{}", quote.unwrap_or_default())
    }
}

/// The faults of one kind.
#[derive(Debug, Default)]
struct Alike {
    /// Each with how many faults of any kind were found before it.
    first: Vec<(usize, Fault)>,
    count: usize,
}

impl Alike {
    /// A few are a line each. More are one line, with their count and some examples.
    fn lines(&self) -> Vec<(usize, String)> {
        match &self.first[..] {
            [(nth, first), others @ ..]
                if self.count > Faults::TOLD_APART && matches!(first.place, Place::Row { .. }) =>
            {
                let examples =
                    Vec::from_iter(others.iter().map(|(_, it)| it.in_short())).join(", ");
                let (more, which) =
                    (self.count - 1, if self.count > self.first.len() { ", such as" } else { ":" });
                vec![(*nth, format!("{first} There are {more} more like it{which} {examples}."))]
            }
            few => few.iter().map(|(nth, fault)| (*nth, fault.to_string())).collect(),
        }
    }
}

/// Every fault found so far, by kind. Past `Faults::KINDS` kinds they are only counted.
#[derive(Debug, Default)]
pub struct Faults {
    kinds: IndexMap<String, Alike>,
    /// The first `Faults::EACH` faults, ungrouped, for a caller that shows each at its place.
    each: Vec<Fault>,
    count: usize,
    unlisted: usize,
}

impl Faults {
    const KINDS: usize = 1000;
    const EACH: usize = 2000;
    const EXAMPLES: usize = 6;
    const TOLD_APART: usize = 3;

    pub fn add(&mut self, file: &str, place: Place, message: impl Into<String>) {
        self.extend([Fault { file: file.to_owned(), place, message: message.into() }]);
    }

    fn add_alike(&mut self, kind: String, Alike { first, count }: Alike) {
        if self.kinds.len() == Self::KINDS && !self.kinds.contains_key(&kind) {
            return self.unlisted += count;
        }
        let alike = self.kinds.entry(kind).or_default();
        alike.count += count;
        let examples = first.into_iter().take(Self::EXAMPLES - alike.first.len());
        alike.first.extend(examples.map(|(nth, fault)| (self.count + nth, fault)));
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.each.extend(other.each.into_iter().take(Self::EACH - self.each.len()));
        other.kinds.into_iter().for_each(|(kind, it)| self.add_alike(kind, it));
        self.count += other.count;
        self.unlisted += other.unlisted;
    }

    pub fn one(file: &str, place: Place, message: impl Into<String>) -> Self {
        let mut faults = Self::default();
        faults.add(file, place, message);
        faults
    }

    /// As `lines`, with each worded as a warning.
    pub fn into_warnings(mut self) -> Vec<String> {
        self.kinds
            .values_mut()
            .flat_map(|alike| &mut alike.first)
            .for_each(|(_, fault)| fault.message.insert_str(0, "warning: "));
        self.lines()
    }

    pub fn lines(&self) -> Vec<String> {
        let more = (self.unlisted > 0).then(|| format!("… and {} more", self.unlisted));
        let mut lines = Vec::from_iter(self.kinds.values().flat_map(Alike::lines));
        lines.sort();
        lines.into_iter().map(|(_, line)| line).chain(more).collect()
    }

    pub fn each(&self) -> &[Fault] {
        &self.each
    }

    /// `what` names the thing that has the faults, such as "pack".
    pub fn into_refusal(self, code: Code, what: &str) -> Refusal {
        let count = counted(self.count, "fault");
        let detail = format!("The {what} has {count}, which `faults` lists. Nothing has changed.");
        Refusal::new(code, detail).with(|it| it.faults = self.lines().into())
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// `value`, if there is no fault.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }
}

impl Extend<Fault> for Faults {
    fn extend<I: IntoIterator<Item = Fault>>(&mut self, faults: I) {
        for fault in faults {
            self.each.extend((self.each.len() < Self::EACH).then(|| fault.clone()));
            self.add_alike(fault.kind(), Alike { first: vec![(0, fault)], count: 1 });
            self.count += 1;
        }
    }
}

/// One fault a line.
impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}

impl std::error::Error for Faults {}
