//! The ways in which an array or an object can be a table, or a list of words.

use std::collections::HashSet;

use super::document::{Node, Shape};
use crate::import::options::Options;
use crate::import::read::cell::Raw;
use crate::import::vocabulary::{NAME, is_one_of};
use crate::text::loose;

/// The heading of the keys that rows are under.
pub const KEY_COLUMN: &str = "key";
/// How many rows are looked at to tell a layout.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// `[{…}, {…}]`
    Rows,
    /// `{"Ann": {…}}`, `{"Ann": [30, "Oslo"]}` or `{"amber": 12}`
    KeyedRows,
    /// `{"name": ["Ann", "Bob"]}` or `{"name": {"0": "Ann", "1": "Bob"}}`, as pandas writes a table
    Columns,
    /// `{"columns": ["name", "age"], "data": [["Ann", 30]]}`
    HeadedRows,
    /// `{"name": "Ann"}`
    OneRow,
    /// `{"4": ["wren"], "5": ["amber"]}`: words by their length or first letter
    Groups,
    /// `{"Orvo": {"Glass": {…}}, …}` or `{"Orvo": [{…}], …}`: a table under each key, all alike
    Tables,
}

fn are_all(node: Node, shape: Shape) -> bool {
    node.values().all(|value| value.shape() == shape)
}

/// `None` where `node` only wraps other things.
pub fn of_table(node: Node, options: &Options) -> Option<Layout> {
    if node.shape() == Shape::Array {
        // An API may put its paging in one item, and the rows in the next.
        let holds_rows =
            |item: Node| item.values().nth(1).is_some() && are_all(item, Shape::Object);
        let is_wrapper = match node.values().take(3).collect::<Vec<_>>()[..] {
            [only] => only.values().any(holds_rows),
            [paging, rows] => paging.shape() != rows.shape() && holds_rows(rows),
            _ => false,
        };
        return (!is_wrapper).then_some(Layout::Rows);
    }
    let has_several = node.values().nth(1).is_some();
    let is_flat = |row: Node| {
        row.shape() == Shape::Array && row.values().all(|cell| cell.shape() != Shape::Object)
    };
    if headings_and_rows(node).is_some() {
        return Some(Layout::HeadedRows);
    }
    if has_several && are_all(node, Shape::Object) {
        let by_column = are_indexed_columns(node, options).then_some(Layout::Columns);
        let by_row = || share_a_key(node).then_some(Layout::KeyedRows);
        return by_column.or_else(by_row).or_else(|| are_alike(node).then_some(Layout::Tables));
    }
    if are_alike(node) {
        return Some(Layout::Tables);
    }
    if has_several && node.values().all(is_flat) {
        return Some(if are_columns(node, options) { Layout::Columns } else { Layout::KeyedRows });
    }
    let is_one_row = node.members().take(SAMPLE).any(|(key, _)| is_one_of(&key, NAME));
    let layout = if is_one_row { Layout::OneRow } else { Layout::KeyedRows };
    are_all(node, Shape::Scalar).then_some(layout)
}

/// `None` where `node` only wraps other things.
pub fn of_words(node: Node) -> Option<Layout> {
    if node.shape() == Shape::Array {
        return Some(Layout::Rows);
    }
    let is_group = |(key, _): (String, Node)| key.chars().count() == 1 || key.parse::<u8>().is_ok();
    if are_all(node, Shape::Array) && node.members().all(is_group) {
        return Some(Layout::Groups);
    }
    // A dictionary has many keys with little under each, and a wrapper has the opposite.
    let keys = node.values().count();
    let is_dictionary = keys > 4
        && node.values().all(|value| value.size() < keys.max(8) * 100)
        && node.size() < keys * keys.max(8)
        && node.values().next().is_some_and(|first| are_all(node, first.shape()));
    (is_dictionary || are_all(node, Shape::Scalar)).then_some(Layout::KeyedRows)
}

/// The arrays of `Layout::HeadedRows`.
pub fn headings_and_rows(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let members = || node.members().take(SAMPLE).filter(|(_, it)| it.shape() == Shape::Array);
    let (_, headings) =
        members().find(|(key, _)| is_one_of(key, "columns cols header headers fields"))?;
    let fits = |row: Node| {
        row.shape() == Shape::Array && row.values().count() == headings.values().count()
    };
    let (_, rows) = members().find(|(_, rows)| rows.values().next().is_some_and(fits))?;
    Some((headings, rows))
}

/// Whether the objects in `node` are columns, with the same keys for their rows.
fn are_indexed_columns(node: Node, options: &Options) -> bool {
    fn keys(column: Node<'_>) -> impl Iterator<Item = String> {
        column.members().map(|(key, _)| key)
    }
    let Some(first) = node.values().next().filter(|&first| keys(first).nth(1).is_some()) else {
        return false;
    };
    if !node.values().all(|column| keys(column).eq(keys(first))) {
        return false;
    }
    // Higher numbers are more likely years.
    let is_numbered = (0..)
        .zip(keys(first))
        .all(|(at, key): (u32, _)| key.parse().is_ok_and(|row: u32| at > 0 || row < 1000));
    let types = Types::of(node);
    let is_long = keys(first).count() > 3 * node.values().count() && !types.has_numbers;
    let is_refused = options.names.iter().any(|name| loose(name) == KEY_COLUMN);
    let has_names = keys(first).take(SAMPLE).any(|key| is_one_of(&key, NAME));
    is_numbered || !is_refused && !has_names && types.mixed == 0 && (types.has_both() || is_long)
}

/// What the arrays or objects in a node hold.
#[derive(Default)]
struct Types {
    has_numbers: bool,
    has_texts: bool,
    /// How many of them hold both.
    mixed: usize,
}

impl Types {
    fn of(node: Node) -> Self {
        let mut types = Self::default();
        for part in node.values().take(SAMPLE) {
            let cells =
                || part.values().take(SAMPLE).map(Node::cell).filter(|cell| !cell.is_empty());
            let [numbers, texts] =
                [true, false].map(|it| cells().any(|cell| matches!(cell, Raw::Number(_)) == it));
            types.has_numbers |= numbers;
            types.has_texts |= texts;
            types.mixed += usize::from(numbers && texts);
        }
        types
    }

    fn has_both(&self) -> bool {
        self.has_numbers && self.has_texts
    }
}

/// Whether `node` has three tables or more and nothing else, whose rows have much the same keys. Two
/// may well be the entries and something else.
fn are_alike(node: Node) -> bool {
    let keys_of_first_row = |table: Node| {
        let first = table.values().next().filter(|_| are_all(table, Shape::Object));
        first.into_iter().flat_map(Node::members).take(SAMPLE).map(|(key, _)| key).collect()
    };
    let tables: Vec<HashSet<String>> = node.values().take(SAMPLE).map(keys_of_first_row).collect();
    let is_like_first = |keys: &HashSet<String>| {
        2 * keys.intersection(&tables[0]).count() > keys.union(&tables[0]).count()
    };
    tables.len() > 2 && tables.iter().all(is_like_first)
}

/// Whether most of the objects in `node` have some key of the first.
fn share_a_key(node: Node) -> bool {
    let keys = |row: Node| row.members().take(SAMPLE).map(|(key, _)| key).collect::<HashSet<_>>();
    let rows: Vec<HashSet<String>> = node.values().take(SAMPLE).map(keys).collect();
    rows[0].iter().any(|key| 2 * rows.iter().filter(|row| row.contains(key)).count() > rows.len())
}

/// Whether the arrays in `node` are columns and not rows. A column's values are of one type.
fn are_columns(node: Node, options: &Options) -> bool {
    let length = node.values().next().map_or(0, |first| first.values().count());
    if length < 2 || node.values().any(|array| array.values().count() != length) {
        return false;
    }
    let keys = || node.members().take(SAMPLE).map(|(key, _)| key);
    if let Some(name) = options.names.first() {
        return keys().any(|key| loose(&key) == loose(name));
    }
    let (types, count) = (Types::of(node), keys().count());
    let is_headed = keys().any(|key| is_one_of(&key, NAME));
    2 * types.mixed <= count && (is_headed || types.has_both() || count < length)
}
