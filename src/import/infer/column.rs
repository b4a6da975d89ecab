//! Tries a column as dates, then as numbers, and else takes it as lists or texts.

use std::collections::BTreeMap;

use super::typed::{Context, Doubt, Misfits, Typed, Values, agreed, sample};
use super::{date, feet, list, number};
use crate::import::options::Options;
use crate::import::read::Raw;
use crate::import::report::{list_some, shell_word};
use crate::import::table::{Column, Table};
use crate::import::vocabulary::{is_one_of, means_no_figure, means_no_value};
use crate::pack::{Faults, MAX_ENTRIES};
use crate::rules::{AttributeType, Cell};
use crate::text::{plain_words, quoted};

/// Ten for each entry of the largest table. An item of one letter takes a hundred bytes in all.
const MAX_LIST_ITEMS: usize = 10 * MAX_ENTRIES;
const DATE_HEADINGS: &str =
    "date datum fecha born birth birthday dob joined released hired start end since created debut";

/// Reads one column at a time, since the cells of them all would take many times the file's size.
pub struct Inference<'a> {
    context: Context<'a>,
    /// For each column, the type that `--type` gives it.
    forced: Vec<Option<AttributeType>>,
}

impl<'a> Inference<'a> {
    pub fn new(table: &'a Table, options: &'a Options) -> Result<Self, Faults> {
        let mut forced = vec![None; table.columns.len()];
        for (column, value_type) in &options.types {
            forced[table.find(column)?] = Some(*value_type);
        }
        let (mut marks, mut orders) = (Vec::new(), Vec::new());
        for column in &table.columns {
            let cells = unpack(column, is_too_long_for_lists(column));
            let figures = values(&cells, options, means_no_figure);
            marks.extend(number::evident_mark(&figures));
            orders.extend(date::evident_order(&figures));
        }
        let (decimal, dates) = (agreed(marks.into_iter()), agreed(orders.into_iter()));
        let context = Context { table, options, decimal, dates, is_forced: false };
        Ok(Self { context, forced })
    }

    /// Forces a column's type as `--type` does, unless it has that type anyway. For a scale it
    /// forces text, since a scale's steps are texts.
    pub fn require(&mut self, at: usize, wanted: AttributeType) {
        if self.column(at).value_type != wanted {
            self.forced[at] =
                Some(if wanted == AttributeType::Scale { AttributeType::Text } else { wanted });
        }
    }

    pub fn column(&self, at: usize) -> Typed {
        let (column, forced) = (&self.context.table.columns[at], self.forced[at]);
        let is_too_long = forced.is_none() && is_too_long_for_lists(column);
        let forced = forced.or(is_too_long.then_some(AttributeType::Text));
        let context = Context { is_forced: forced.is_some(), ..self.context };
        let cells = unpack(column, is_too_long);
        let figures = values(&cells, context.options, means_no_figure);
        match as_figures(column, &figures, forced, &context) {
            Ok(typed) => with_gaps(typed, &cells, &figures),
            Err(near_miss) => {
                let texts = values(&cells, context.options, means_no_value);
                let mut typed = list::read(&texts, forced);
                typed.notes.extend(near_miss.clone());
                typed.notes.extend(is_too_long.then(|| format!("Not split, since lists would have over {MAX_LIST_ITEMS} items in all. To split it, give --type with =list.")));
                with_gaps(Typed { near_miss, ..typed }, &cells, &texts)
            }
        }
    }
}

fn is_too_long_for_lists(column: &Column) -> bool {
    column.cells.separator_count() > MAX_LIST_ITEMS
}

fn unpack(column: &Column, as_texts: bool) -> Vec<Raw> {
    column
        .cells
        .iter()
        .map(|cell| if as_texts { Raw::Text(cell.into_text()) } else { cell })
        .collect()
}

/// The cells that have a value, each with its position.
fn values<'a>(
    cells: &'a [Raw],
    options: &Options,
    means_none: fn(&str) -> bool,
) -> Vec<(usize, &'a Raw)> {
    let has_value = |cell: &Raw| match cell {
        Raw::Text(text) if text.is_empty() || means_none(text) => false,
        _ => options.unknown.is_empty() || !options.unknown.contains(&cell.text()),
    };
    cells.iter().enumerate().filter(|(_, cell)| has_value(cell)).collect()
}

/// The column as numbers or dates; or else a note, if it came close.
fn as_figures(
    column: &Column,
    values: &Values,
    forced: Option<AttributeType>,
    context: &Context,
) -> Result<Typed, Option<String>> {
    if forced.is_none_or(|it| it == AttributeType::Number)
        && let Some(lengths) = feet::read(&column.heading, values, context.is_forced)
    {
        return Ok(lengths);
    }
    type Read = fn(&Values, &Context) -> Result<Typed, Misfits>;
    let readers: [(AttributeType, Read); 2] =
        [(AttributeType::Date, date::read), (AttributeType::Number, number::read)];
    let mut note = None;
    for (value_type, read) in readers {
        let is_forced = forced == Some(value_type);
        let sample = sample(values);
        let is_hopeless = || {
            values.is_empty()
                || matches!(read(&sample, context), Err(Misfits::WrongType(misfits)) if 4 * misfits.len() > 3 * sample.len())
        };
        if !is_forced && (forced.is_some() || is_hopeless()) {
            continue;
        }
        let (is_close, positions, wanted) = match read(values, context) {
            Ok(mut typed) => {
                typed.notes.extend(serial_dates_note(column, values).filter(|_| forced.is_none()));
                return Ok(typed);
            }
            Err(Misfits::WrongType(positions)) => {
                (2 * positions.len() <= values.len(), positions, format!("{value_type}s"))
            }
            Err(Misfits::Unlike { positions, wanted }) => (true, positions, wanted),
        };
        let cited = context.cite(values, &positions);
        let way_out = "Mend the cells, or give --unknown for a word that means no value";
        if is_forced {
            let message = format!(
                "--type makes this a {value_type}, and these are not {wanted}: {cited}. {way_out}."
            );
            let doubt = Some(Doubt { at: positions[0], message });
            return Ok(Typed { doubt, ..Typed::new(value_type) });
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
    let is_dated = |word: &String| is_one_of(word, DATE_HEADINGS);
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

/// Adds an empty cell for each row that has no value, and notes the words that were taken as none.
fn with_gaps(mut typed: Typed, raw: &[Raw], values: &Values) -> Typed {
    let mut cells = vec![Cell::Empty; raw.len()];
    let mut has_value = vec![false; cells.len()];
    values.iter().for_each(|&(at, _)| has_value[at] = true);
    values.iter().zip(typed.cells.drain(..)).for_each(|(&(at, _), cell)| cells[at] = cell);
    typed.cells = cells;

    let mut words: BTreeMap<_, usize> = BTreeMap::new();
    let gaps = raw.iter().zip(has_value).filter(|(_, has_value)| !has_value);
    for (cell, _) in gaps.filter(|(cell, _)| !cell.is_empty()) {
        *words.entry(cell.text()).or_default() += 1;
    }
    if !words.is_empty() {
        let counts = words.iter().map(|(word, count)| format!("{} ×{count}", quoted(word)));
        typed.notes.push(format!("Taken as no value: {}.", list_some(counts)));
    }
    typed
}
