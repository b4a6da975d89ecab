//! The columns that would make poor attributes, whatever the others are.

use std::collections::{HashMap, HashSet};

use super::candidate::{Candidate, key_for};
use crate::import::vocabulary::{IMAGE, is_image_file, is_one_of};
use crate::rules::{AttributeType, Cell, FileType};
use crate::text::{loose, plain_words};

const SMALL_TABLE: usize = 20;
pub const EMPTY: &str = "empty";

/// Why a column would make a poor attribute, if it would.
pub fn weakness(candidate: &Candidate, names: &[String]) -> Option<&'static str> {
    let cells = &candidate.typed.cells;
    let filled: Vec<&Cell> = cells.iter().filter(|cell| **cell != Cell::Empty).collect();
    let distinct = distinct_values(cells);
    let key = key_for(&candidate.label, &mut HashSet::new());
    let words: Vec<&str> = key.split('_').collect();
    let is_numbered = |start: f64| {
        (0..).zip(cells).all(|(at, cell)| *cell == Cell::Number(start + f64::from(at)))
    };
    let is_id = plain_words(&candidate.label).is_empty()
        || words
            .last()
            .is_some_and(|word| ["id", "no", "nr", "index", "uuid", "key"].contains(word));
    let is_unheaded = words.len() == 2 && ["column", "unnamed"].contains(&words[0]);
    let is_long = |cell: &&Cell| match cell {
        Cell::Text(text) => text.chars().count() > 40 || is_address(text),
        Cell::List(items) => items.iter().all(|item| is_address(item)),
        _ => false,
    };
    let is_name = |(cell, name): &(&Cell, &String)| match cell {
        Cell::Text(text) => loose(text) == loose(name),
        Cell::List(items) => items.iter().any(|item| loose(item) == loose(name)),
        _ => false,
    };
    let sample = || cells.iter().zip(names).take(SMALL_TABLE);
    let is_of_name = 2 * sample().filter(is_name).count() > sample().count()
        || candidate
            .label
            .split_once('.')
            .is_some_and(|(object, _)| is_one_of(object, "name names translations"));
    // `image.x` is a place in a sheet of sprites.
    let is_of_image = candidate.label.split('.').rev().skip(1).any(|part| is_one_of(part, IMAGE))
        || filled.iter().all(|cell| matches!(cell, Cell::Text(text) if is_image_file(text)));
    let is_sound = |cell: &&Cell| matches!(cell, Cell::Text(path) if FileType::of_path(path).is_some_and(FileType::is_audio));
    Some(match candidate.typed.value_type {
        _ if filled.is_empty() => EMPTY,
        _ if distinct == 1 && filled.len() == cells.len() => "the same in every row",
        _ if is_of_image => "it describes a picture",
        _ if filled.iter().all(is_sound) => "sounds; for a game on them, give --clue",
        _ if is_of_name => "a form of the name; for guesses to use it, give --alias",
        _ if is_id && 2 * distinct > cells.len()
            || (is_unheaded || cells.len() > SMALL_TABLE)
                && (is_numbered(0.0) || is_numbered(1.0)) =>
        {
            "an id or a row number"
        }
        _ if 2 * filled.iter().filter(|cell| is_long(cell)).count() > filled.len() => {
            "prose or addresses"
        }
        _ if cells.len() > SMALL_TABLE && 5 * filled.len() < 2 * cells.len() => "mostly empty",
        AttributeType::Text | AttributeType::List
            if cells.len() > SMALL_TABLE
                && 10 * distinct > 7 * filled.len()
                && !shares_items(&filled) =>
        {
            "nearly every value differs, so hints would seldom match"
        }
        _ => return None,
    })
}

fn is_address(text: &str) -> bool {
    text.contains("://") || text.contains('@') && text.contains('.')
}

/// Whether lists overlap often, though they are made of many different items.
fn shares_items(filled: &[&Cell]) -> bool {
    let mut counts: HashMap<&String, usize> = HashMap::new();
    for cell in filled {
        if let Cell::List(items) = cell {
            items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
        }
    }
    counts.values().map(|&count| (count as f64 / filled.len() as f64).powi(2)).sum::<f64>() > 0.1
}

/// For lists, how many different items.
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
