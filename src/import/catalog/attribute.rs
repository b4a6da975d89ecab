//! A column, or several made one list, read as an attribute.

use std::collections::HashSet;

use crate::import::infer::{Inference, Typed};
use crate::import::table::Table;
use crate::import::vocabulary::words_of;
use crate::rules::{Attribute, AttributeType, Cell};
use crate::text::caseless;

pub fn typed(columns: &[usize], table: &Table, inference: &Inference) -> Typed {
    if let [only] = *columns {
        return inference.column(only);
    }
    let mut typed = Typed::new(AttributeType::List);
    let mut lists: Vec<Vec<String>> = vec![Vec::new(); table.rows.len()];
    for &at in columns {
        let Typed { cells, notes, .. } = inference.column(at);
        typed.notes.extend(notes);
        for (row, cell) in cells.into_iter().enumerate() {
            let items = match cell {
                Cell::Empty => Vec::new(),
                Cell::List(items) => items,
                _ => vec![table.columns[at].cells.text(row)],
            };
            for item in items {
                if !lists[row].contains(&item) {
                    lists[row].push(item);
                }
            }
        }
    }
    let cell = |items: Vec<String>| if items.is_empty() { Cell::Empty } else { Cell::List(items) };
    typed.cells = lists.into_iter().map(cell).collect();
    typed
}

pub fn declared(key: String, label: &str, typed: &Typed) -> Attribute {
    let (label, unit, scale) = (label.to_owned(), typed.unit.clone(), typed.scale.clone());
    Attribute { key, label, value_type: typed.value_type, unit, near: None, scale }
}

/// How many different values `cells` have. Each item of a list counts as a value.
pub fn distinct_values(cells: &[Cell]) -> usize {
    let (mut texts, mut numbers, mut dates) = (HashSet::new(), HashSet::new(), HashSet::new());
    for cell in cells {
        match cell {
            Cell::Empty => {}
            Cell::Text(text) => _ = texts.insert(text),
            Cell::List(items) => texts.extend(items),
            Cell::Number(number) => _ = numbers.insert(number.to_bits()),
            Cell::Date(date) => _ = dates.insert(date),
        }
    }
    texts.len() + numbers.len() + dates.len()
}

/// `label` in snake_case, with a number if the key is `taken` already. It adds the key to `taken`.
pub fn key_for(label: &str, taken: &mut HashSet<String>) -> String {
    let words = words_of(label).join("_");
    let stem = if words.is_empty() { "attribute".to_owned() } else { words };
    let numbered = (2..).map(|number| format!("{stem}_{number}"));
    [stem.clone()]
        .into_iter()
        .chain(numbered)
        .find(|key| taken.insert(caseless(key)))
        .unwrap_or_default()
}
