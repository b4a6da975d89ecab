//! Infers each column's type from the whole column.

mod date;
mod list;
mod number;

use std::collections::BTreeMap;

use super::Options;
use super::read::Raw;
use super::report::{shell_word, some};
use super::table::{Column, Table};
use crate::pack::Faults;
use crate::rules::{AttributeType, Cell};
use crate::text::{caseless, plain_words, quoted};

pub use date::DateOrder;
pub use list::split_always;
pub use number::DecimalMark;

/// These mean "no value" in any column.
const UNKNOWN: [&str; 26] = [
    "-",
    "--",
    "---",
    "–",
    "—",
    "?",
    "??",
    "???",
    "n/a",
    "null",
    "\\n",
    "unknown",
    "(unknown)",
    "not known",
    "unbekannt",
    "inconnu",
    "desconocido",
    "desconhecido",
    "sconosciuto",
    "onbekend",
    "#n/a",
    "#div/0!",
    "#name?",
    "#num!",
    "#ref!",
    "#value!",
];
/// These do so only among numbers and dates. As texts, NA is Namibia and None a champion's resource.
const NO_FIGURE: [&str; 15] = [
    ".", "..", "...", "…", "na", "n.a.", "n.a", "n/d", "nan", "nil", "none", "missing", "tba",
    "tbd", "k.a.",
];

pub fn means_no_value(text: &str) -> bool {
    UNKNOWN.iter().chain(&NO_FIGURE).any(|word| word.eq_ignore_ascii_case(text))
}

/// A column with its type settled.
#[derive(Clone)]
pub struct Typed {
    pub value_type: AttributeType,
    pub unit: Option<String>,
    pub cells: Vec<Cell>,
    /// What the person should know of how it was read.
    pub notes: Vec<String>,
    /// The note on the few cells that keep it from being numbers or dates.
    pub slip: Option<String>,
    /// Why the column cannot be used until the person has said more: a row's position, and the reason.
    pub doubt: Option<(usize, String)>,
}

impl Typed {
    pub fn new(value_type: AttributeType) -> Self {
        Self {
            value_type,
            unit: None,
            cells: Vec::new(),
            notes: Vec::new(),
            slip: None,
            doubt: None,
        }
    }
}

/// The cells of a column that have a value, each with its position.
type Values<'a> = [(usize, &'a Raw)];

/// The positions of the cells that keep a column from having a type.
enum Misfits {
    /// They are not of the type at all.
    Foreign(Vec<usize>),
    /// Every cell is of the type, but these are not what the text says, as the others are.
    Unlike(Vec<usize>, String),
}

/// What `read` makes of each cell, if it makes something of all.
fn read_all<'a, T>(
    values: &Values<'a>,
    read: impl Fn(&'a Raw) -> Option<T>,
) -> Result<Vec<T>, Misfits> {
    let mut foreign = Vec::new();
    let read = values.iter().filter_map(|&(at, cell)| {
        read(cell).or_else(|| {
            foreign.push(at);
            None
        })
    });
    let all = read.collect();
    if foreign.is_empty() { Ok(all) } else { Err(Misfits::Foreign(foreign)) }
}

/// The positions of the cells whose reading, in `read`, passes `test`.
fn positions_where<T>(values: &Values, read: &[T], test: impl Fn(&T) -> bool) -> Vec<usize> {
    values.iter().zip(read).filter(|(_, one)| test(one)).map(|(&(at, _), _)| at).collect()
}

/// Why a cell that could be read two ways was read as it was.
fn reason(column_shows: bool, flag_says: bool, flag: &str) -> String {
    match (column_shows, flag_says) {
        (true, _) => "as the column's other cells show".to_owned(),
        (false, true) => format!("as {flag} says"),
        (false, false) => format!("as the other columns show; if not, give {flag}"),
    }
}

/// Some 50 cells from all over a column. Most columns are plainly text, and these show it.
fn sample<'a>(values: &Values<'a>) -> Vec<(usize, &'a Raw)> {
    values.iter().step_by(values.len() / 50 + 1).copied().collect()
}

/// How the file writes what could be read two ways, as far as flags or its other columns tell.
#[derive(Clone, Copy)]
struct Habits<'a> {
    table: &'a Table,
    options: &'a Options,
    decimal: Option<DecimalMark>,
    dates: Option<DateOrder>,
    /// `--type` gave the column in hand its type.
    is_forced: bool,
}

impl Habits<'_> {
    /// `row 4 ("about 5"), row 9 ("12-15")`.
    fn cite(&self, values: &Values, positions: &[usize]) -> String {
        let cell = |at: usize| {
            values
                .binary_search_by_key(&at, |&(at, _)| at)
                .map(|found| values[found].1.text())
                .unwrap_or_default()
        };
        some(
            positions
                .iter()
                .map(|&at| format!("row {} ({})", self.table.rows[at], quoted(&cell(at)))),
        )
    }
}

/// The one thing that all of `evidence` says, if it agrees.
fn agreed<T: PartialEq>(mut evidence: impl Iterator<Item = T>) -> Option<T> {
    let first = evidence.next()?;
    evidence.all(|other| other == first).then_some(first)
}

pub fn columns(table: &Table, options: &Options) -> Result<Vec<Typed>, Faults> {
    let mut forced = vec![None; table.columns.len()];
    for (column, value_type) in &options.types {
        forced[table.find(column)?] = Some(*value_type);
    }
    let unknown: Vec<String> = options.unknown.iter().map(|word| caseless(word)).collect();
    let figures: Vec<_> =
        table.columns.iter().map(|column| values(column, &unknown, &NO_FIGURE)).collect();
    let habits = Habits {
        table,
        options,
        decimal: agreed(figures.iter().filter_map(|values| number::evident_mark(values))),
        dates: agreed(figures.iter().filter_map(|values| date::evident_order(values))),
        is_forced: false,
    };
    let typed =
        table.columns.iter().zip(&figures).zip(forced).map(|((column, figures), forced)| {
            let (mut typed, values) = match as_figures(
                column,
                figures,
                forced,
                &Habits { is_forced: forced.is_some(), ..habits },
            ) {
                Ok(typed) => (typed, figures.clone()),
                Err(note) => {
                    let texts = values(column, &unknown, &[]);
                    let mut typed = list::read(&texts, forced);
                    typed.notes.extend(note.clone());
                    typed.slip = note;
                    (typed, texts)
                }
            };
            spread(&mut typed, column, &values);
            typed
        });
    Ok(typed.collect())
}

fn values<'a>(
    column: &'a Column,
    unknown: &[String],
    also_unknown: &[&str],
) -> Vec<(usize, &'a Raw)> {
    let has_value = |cell: &Raw| match cell {
        Raw::Text(text) if text.is_empty() => false,
        Raw::Text(text)
            if UNKNOWN.iter().chain(also_unknown).any(|word| word.eq_ignore_ascii_case(text)) =>
        {
            false
        }
        _ => unknown.is_empty() || !unknown.contains(&caseless(&cell.text())),
    };
    column.cells.iter().enumerate().filter(|(_, cell)| has_value(cell)).collect()
}

/// The column as numbers or dates; or else a note, if it came close.
fn as_figures(
    column: &Column,
    values: &Values,
    forced: Option<AttributeType>,
    habits: &Habits,
) -> Result<Typed, Option<String>> {
    type Read = fn(&Values, &Habits) -> Result<Typed, Misfits>;
    let readers: [(AttributeType, Read); 2] =
        [(AttributeType::Date, date::read), (AttributeType::Number, number::read)];
    let mut note = None;
    for (value_type, read) in readers {
        let is_forced = forced == Some(value_type);
        let sample = sample(values);
        let is_hopeless = || {
            values.is_empty()
                || matches!(read(&sample, habits), Err(Misfits::Foreign(foreign)) if 4 * foreign.len() > 3 * sample.len())
        };
        if !is_forced && (forced.is_some() || is_hopeless()) {
            continue;
        }
        let (is_close, positions, wanted) = match read(values, habits) {
            Ok(mut typed) => {
                typed.notes.extend(serial_dates_note(column, values).filter(|_| forced.is_none()));
                return Ok(typed);
            }
            Err(Misfits::Foreign(positions)) => {
                (2 * positions.len() <= values.len(), positions, format!("{value_type}s"))
            }
            Err(Misfits::Unlike(positions, wanted)) => (true, positions, wanted),
        };
        let cited = habits.cite(values, &positions);
        let way_out = "Mend the cells, or give --unknown for a word that means no value";
        if is_forced {
            let doubt = format!(
                "--type makes this a {value_type}, and these are not {wanted}: {cited}. {way_out}."
            );
            return Ok(Typed { doubt: Some((positions[0], doubt)), ..Typed::new(value_type) });
        }
        if is_close {
            note = Some(format!(
                "Read as text, since these are not {wanted}: {cited}. If it should be a {value_type}, mend them, or see --unknown and --type."
            ));
        }
    }
    Err(note)
}

/// Nothing but the heading tells a date that has lost its format from any other number.
fn serial_dates_note(column: &Column, values: &Values) -> Option<String> {
    let is_dated = |word: &String| {
        "date datum fecha born birth birthday dob joined released hired start end since created debut".split(' ').any(|known| known == word)
    };
    let date = |&(_, cell): &(usize, &Raw)| {
        date::from_serial(cell).filter(|date| (1925..2065).contains(&date.year()))
    };
    let first = date(values.first()?).filter(|_| {
        plain_words(&column.heading).iter().any(is_dated)
            && values.iter().all(|value| date(value).is_some())
    })?;
    let flag = shell_word(&format!("{}=date", column.heading));
    Some(format!(
        "These may be a spreadsheet's day counts: {} would be {first}. If so, give --type {flag}.",
        values[0].1.text()
    ))
}

/// Puts the cells read from `values` at their positions, and tells which words left a cell empty.
fn spread(typed: &mut Typed, column: &Column, values: &Values) {
    let mut cells = vec![Cell::Empty; column.cells.len()];
    let mut has_value = vec![false; cells.len()];
    values.iter().for_each(|&(at, _)| has_value[at] = true);
    values.iter().zip(typed.cells.drain(..)).for_each(|(&(at, _), cell)| cells[at] = cell);
    typed.cells = cells;

    let mut words: BTreeMap<_, usize> = BTreeMap::new();
    for (cell, _) in column
        .cells
        .iter()
        .zip(has_value)
        .filter(|(cell, has_value)| !has_value && !cell.is_empty())
    {
        *words.entry(cell.text()).or_default() += 1;
    }
    if !words.is_empty() {
        typed.notes.push(format!(
            "Taken as no value: {}.",
            some(words.iter().map(|(word, count)| format!("{} ×{count}", quoted(word))))
        ));
    }
}
