//! What the readers of dates, numbers and lists are given, and what they give back.

use crate::import::options::{DateOrder, DecimalMark, Options};
use crate::import::read::Raw;
use crate::import::report::{cite_row, list_some};
use crate::import::table::Table;
use crate::rules::{AttributeType, Cell};

/// A column with its type settled.
pub struct Typed {
    pub value_type: AttributeType,
    pub unit: Option<String>,
    /// A scale's steps, from the lowest.
    pub scale: Option<Vec<String>>,
    pub cells: Vec<Cell>,
    /// What the person should know of how it was read.
    pub notes: Vec<String>,
    /// A note on the few cells that keep the column from being numbers or dates.
    pub near_miss: Option<String>,
    pub doubt: Option<Doubt>,
}

/// Why a column cannot be used until the person has said more.
pub struct Doubt {
    /// The position of the cell to point at.
    pub at: usize,
    pub message: String,
}

impl Typed {
    pub fn new(value_type: AttributeType) -> Self {
        Self {
            value_type,
            unit: None,
            scale: None,
            cells: vec![],
            notes: vec![],
            near_miss: None,
            doubt: None,
        }
    }

    /// Whether its values are texts or lists, which have no order.
    pub fn is_category(&self) -> bool {
        matches!(self.value_type, AttributeType::Text | AttributeType::List)
    }
}

/// The cells of a column that have a value, each with its position.
pub type Values<'a> = [(usize, &'a Raw)];

/// The positions of the cells that keep a column from having a type.
pub enum Misfits {
    /// They are not of the type at all.
    WrongType(Vec<usize>),
    /// They are of the type, but lack what is `wanted` of the column, such as `in the unit "kg"`.
    Unlike { positions: Vec<usize>, wanted: String },
}

/// What `read` makes of each cell, if it makes something of all.
pub fn read_all<'a, T>(
    values: &Values<'a>,
    read: impl Fn(&'a Raw) -> Option<T>,
) -> Result<Vec<T>, Misfits> {
    let mut misfits = Vec::new();
    let read = values.iter().filter_map(|&(at, cell)| {
        read(cell).or_else(|| {
            misfits.push(at);
            None
        })
    });
    let all = read.collect();
    if misfits.is_empty() { Ok(all) } else { Err(Misfits::WrongType(misfits)) }
}

/// The positions of the cells whose reading, in `read`, passes `test`.
pub fn positions_where<T>(values: &Values, read: &[T], test: impl Fn(&T) -> bool) -> Vec<usize> {
    values.iter().zip(read).filter(|(_, one)| test(one)).map(|(&(at, _), _)| at).collect()
}

/// Why a cell that could be read two ways was read as it was.
pub fn reason(column_shows: bool, flag_says: bool, flag: &str) -> String {
    match (column_shows, flag_says) {
        (true, _) => "as the column's other cells show".to_owned(),
        (false, true) => format!("as {flag} says"),
        (false, false) => format!("as the other columns show; if not, give {flag}"),
    }
}

/// Some 50 cells from all over a column: enough to see cheaply that it is text, as most are.
pub fn sample<'a>(values: &Values<'a>) -> Vec<(usize, &'a Raw)> {
    values.iter().step_by(values.len() / 50 + 1).copied().collect()
}

/// What is known from outside a column, to settle cells that could be read two ways.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub table: &'a Table,
    pub options: &'a Options,
    /// The mark and the order that the table's columns show, where they agree.
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    /// `--type` gave the column in hand its type.
    pub is_forced: bool,
}

impl Context<'_> {
    /// `row 4 ("about 5"), row 9 ("12-15")`.
    pub fn cite(&self, values: &Values, positions: &[usize]) -> String {
        let cell = |at: usize| {
            values
                .binary_search_by_key(&at, |&(at, _)| at)
                .map(|found| values[found].1.text())
                .unwrap_or_default()
        };
        list_some(positions.iter().map(|&at| cite_row(self.table.rows[at], &cell(at))))
    }
}

/// The value that every item of `evidence` has, if there is one.
pub fn agreed<T: PartialEq>(mut evidence: impl Iterator<Item = T>) -> Option<T> {
    let first = evidence.next()?;
    evidence.all(|other| other == first).then_some(first)
}
