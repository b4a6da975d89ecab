//! The columns that would make poor attributes, whatever the others are.

use std::collections::HashMap;

use crate::import::catalog::attribute::distinct_values;
use crate::import::catalog::content::Content;
use crate::import::infer::Typed;
use crate::import::table::Column;
use crate::import::vocabulary::{CLUE, IMAGE, MAKER, NOTES, is_one_of, words_of};
use crate::rules::{AttributeType, Cell};
use crate::text::loose;

const SMALL_TABLE: usize = 20;
/// A column whose heading ends in one of these holds ids, whatever its values.
const ID: &str = "id ids uid uuid guid uri slug isrc isbn sku hash";
/// A column whose heading ends in one of these holds ids only if most of its values differ. A
/// song's key and a shirt's number are hints.
const MAYBE_ID: &str = "no nr index key code codes iso iso2 iso3 cca2 cca3 abbr abbreviation";

#[derive(Clone, Copy)]
pub enum Weakness {
    /// It would tell a player nothing, or only the name.
    Meaningless(&'static str),
    /// It will do where there is nothing else.
    Poor(&'static str),
}

impl Weakness {
    pub fn reason(self) -> &'static str {
        let (Self::Meaningless(reason) | Self::Poor(reason)) = self;
        reason
    }
}

/// `names` has one for each row.
pub fn weakness(
    column: &Column,
    content: Content,
    typed: &Typed,
    names: &[String],
) -> Option<Weakness> {
    use Weakness::{Meaningless, Poor};
    let (cells, distinct) = (&typed.cells, distinct_values(&typed.cells));
    let filled: Vec<&Cell> = cells.iter().filter(|cell| **cell != Cell::Empty).collect();
    let is_large = cells.len() > SMALL_TABLE;
    // `image.x` is a place in a sheet of sprites.
    let is_of_image = column.heading.split('.').rev().skip(1).any(|part| is_one_of(part, IMAGE));
    Some(match content {
        _ if filled.is_empty() && column.is_uncalculated => {
            Meaningless("formulas with no saved results; open the file and save it again")
        }
        _ if filled.is_empty() => Meaningless("empty"),
        Content::Pictures => {
            Meaningless("pictures; for a game on them, give --effect with =zoom, or --clue")
        }
        Content::Sounds => {
            Meaningless("sounds; for a game on their first seconds, give --effect with =clip")
        }
        Content::Addresses => Meaningless("addresses or paths"),
        _ if is_of_image => Meaningless("it describes a picture"),
        _ if column.is_headed(NOTES) && typed.is_category() => {
            Meaningless("notes, which may be private")
        }
        _ if column.is_headed(MAKER) && distinct > 1 => return None,
        _ if distinct == 1 && filled.len() == cells.len() => Poor("the same in every row"),
        _ if repeats_the_name(column, cells, names) => {
            Meaningless("a form of the name; for guesses to use it, give --alias")
        }
        _ if is_ids(column, cells, distinct) => Meaningless("an id, a code or a row number"),
        Content::Prose if typed.value_type == AttributeType::Text || column.is_headed(CLUE) => {
            Meaningless("prose; for a game on it, give --clue")
        }
        _ if is_large && 5 * filled.len() < 2 * cells.len() => Poor("mostly empty"),
        _ if is_large
            && typed.is_category()
            && 10 * distinct > 7 * filled.len()
            && !shares_items(&filled) =>
        {
            Poor("nearly every value differs, so hints would seldom match")
        }
        _ => return None,
    })
}

fn repeats_the_name(column: &Column, cells: &[Cell], names: &[String]) -> bool {
    let has_name = |(cell, name): &(&Cell, &String)| {
        let name = loose(name);
        // A name of a letter or two is in many a word by chance.
        let holds =
            |text: &String| loose(text) == name || name.len() > 3 && loose(text).contains(&name);
        match cell {
            Cell::Text(text) => holds(text),
            Cell::List(items) => items.iter().any(holds),
            _ => false,
        }
    };
    let sample = || cells.iter().zip(names).take(SMALL_TABLE);
    let object = column.heading.split_once('.').map(|(object, _)| object);
    2 * sample().filter(has_name).count() > sample().count()
        || object.is_some_and(|object| is_one_of(object, "name names translations"))
}

fn is_ids(column: &Column, cells: &[Cell], distinct: usize) -> bool {
    let words = words_of(&column.heading);
    let ends_as = |endings: &str| words.last().is_some_and(|word| is_one_of(word, endings));
    let is_unheaded = words.len() == 2 && is_one_of(&words[0], "column unnamed");
    let counts_from = |start: f64| {
        (0..).zip(cells).all(|(at, cell)| *cell == Cell::Number(start + f64::from(at)))
    };
    let is_code = |cell: &Cell| matches!(cell, Cell::Text(text) if text.len() > 5 && !text.contains(' ') && text.matches(char::is_numeric).count() > 1 && text.contains(char::is_alphabetic));
    ends_as(ID)
        || 2 * distinct > cells.len() && (words.is_empty() || ends_as(MAYBE_ID))
        || distinct == cells.len() && cells.iter().all(is_code)
        || (is_unheaded || cells.len() > SMALL_TABLE) && (counts_from(0.0) || counts_from(1.0))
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
