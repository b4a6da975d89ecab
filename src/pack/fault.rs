//! What is wrong with a pack's files, and where.

use std::fmt;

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
    /// Where a file goes on after `start`.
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

/// Every fault found so far. Past `Faults::LISTED` they are only counted.
#[derive(Debug, Default)]
pub struct Faults {
    listed: Vec<Fault>,
    unlisted: usize,
}

impl Faults {
    const LISTED: usize = 1000;

    pub fn add(&mut self, file: &str, place: Place, message: impl Into<String>) {
        self.extend([Fault { file: file.to_owned(), place, message: message.into() }]);
    }

    pub(crate) fn append(&mut self, other: Self) {
        self.extend(other.listed);
        self.unlisted += other.unlisted;
    }

    pub fn one(file: &str, place: Place, message: impl Into<String>) -> Self {
        let mut faults = Self::default();
        faults.add(file, place, message);
        faults
    }

    /// As `lines`, with each worded as a warning.
    pub(crate) fn into_warnings(mut self) -> Vec<String> {
        self.listed.iter_mut().for_each(|fault| fault.message.insert_str(0, "warning: "));
        self.lines()
    }

    pub fn lines(&self) -> Vec<String> {
        let more = (self.unlisted > 0).then(|| format!("… and {} more", self.unlisted));
        self.listed.iter().map(Fault::to_string).chain(more).collect()
    }

    pub fn count(&self) -> usize {
        self.listed.len() + self.unlisted
    }

    /// `value`, if there is no fault.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.is_empty() { Ok(value) } else { Err(self) }
    }

    pub fn is_empty(&self) -> bool {
        self.listed.is_empty()
    }
}

impl Extend<Fault> for Faults {
    fn extend<I: IntoIterator<Item = Fault>>(&mut self, faults: I) {
        for fault in faults {
            if self.listed.len() < Self::LISTED {
                self.listed.push(fault)
            } else {
                self.unlisted += 1
            }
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
