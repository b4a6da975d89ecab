//! Picks the attributes that make a good game.

use std::collections::{HashMap, HashSet};

use super::candidate::Candidate;
use crate::rules::kinds::catalog::Comparison;
use crate::rules::{AttributeType, Cell};
use crate::text::plain_words;

/// A row of hints that still fits a screen. A table with no more than this keeps them all.
const MOST: usize = 8;
/// Numbers split the entries best, but a game of only arrows is dull.
const CATEGORIES_FIRST: usize = 3;
const FEWEST: usize = 3;
/// The bits that an attribute must add to a guess's hints. With fewer it only repeats the others.
const LEAST_GAIN: f64 = 0.15;
/// Each column counts this much of the one to its left, since people put what matters first.
const LATER_COLUMN: f64 = 0.93;
/// Pairs of a guess and a secret on which attributes are tried.
const TRIALS: usize = 20_000;
const SMALL_TABLE: usize = 20;

/// Why a column would make a poor attribute, if it would.
fn weakness(candidate: &Candidate) -> Option<&'static str> {
    let cells = &candidate.typed.cells;
    let filled: Vec<&Cell> = cells.iter().filter(|cell| **cell != Cell::Empty).collect();
    let distinct = distinct_values(cells);
    let words = plain_words(&candidate.label);
    let is_numbered = |start: f64| {
        (0..).zip(cells).all(|(at, cell)| *cell == Cell::Number(start + f64::from(at)))
    };
    let is_id = words
        .last()
        .is_none_or(|word| ["id", "no", "nr", "index", "uuid"].contains(&word.as_str()));
    let is_unheaded = words.len() == 2 && ["column", "unnamed"].contains(&words[0].as_str());
    let is_long = |cell: &&Cell| matches!(cell, Cell::Text(text) if text.chars().count() > 40 || text.contains("://") || text.contains('@') && text.contains('.'));
    Some(match candidate.typed.value_type {
        _ if filled.is_empty() => "empty",
        _ if distinct == 1 && filled.len() == cells.len() => "the same in every row",
        _ if is_id && 2 * distinct > cells.len()
            || (is_unheaded || cells.len() > SMALL_TABLE)
                && (is_numbered(0.0) || is_numbered(1.0)) =>
        {
            "an id or a row number"
        }
        AttributeType::Text
            if 2 * filled.iter().filter(|cell| is_long(cell)).count() > filled.len() =>
        {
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
    let (mut texts, mut figures) = (HashSet::new(), HashSet::new());
    for cell in cells {
        match cell {
            Cell::Empty => {}
            Cell::Text(text) => _ = texts.insert(text),
            Cell::List(items) => texts.extend(items),
            Cell::Number(number) => _ = figures.insert(number.to_bits()),
            Cell::Date(date) => {
                _ = figures.insert(date.duration_since(jiff::civil::Date::ZERO).as_hours() as u64)
            }
        }
    }
    texts.len() + figures.len()
}

/// The hint that `candidate` gives in each trial. The trials are the same on every machine.
fn hints(candidate: &Candidate) -> Vec<u8> {
    let cells = &candidate.typed.cells;
    let sample: Vec<&Cell> = cells.iter().step_by(cells.len() / 2000 + 1).collect();
    let column = Comparison::new(&candidate.attribute(String::new()), sample.iter().copied());
    let pairs = sample.len() * sample.len();
    // A prime step visits the pairs evenly, and every one in a small table.
    (0..TRIALS.min(pairs))
        .map(|trial| trial as u64 * 1_000_003 % pairs as u64)
        .map(|pair| column.compare(pair as usize / sample.len(), pair as usize % sample.len()))
        .collect()
}

/// How many bits the trials' hints carry.
fn entropy(marks: impl ExactSizeIterator<Item = u32>) -> f64 {
    let total = marks.len() as f64;
    let mut marks: Vec<u32> = marks.collect();
    marks.sort_unstable();
    marks
        .chunk_by(u32::eq)
        .map(|same| same.len() as f64 / total)
        .map(|share| -share * share.log2())
        .sum()
}

/// For each candidate, `None` if it is picked, or why it is not.
pub fn pick(candidates: &[Candidate]) -> Vec<Option<&'static str>> {
    let mut verdicts: Vec<_> = candidates.iter().map(weakness).collect();
    let sound: Vec<usize> = (0..verdicts.len()).filter(|&at| verdicts[at].is_none()).collect();
    if sound.is_empty() {
        // A poor game is better than none, and the report shows what it is made of.
        verdicts
            .iter_mut()
            .filter(|verdict| **verdict != Some("empty"))
            .take(FEWEST)
            .for_each(|verdict| *verdict = None);
    }
    if sound.len() <= MOST {
        return verdicts;
    }

    let mut left: Vec<(usize, Vec<u8>)> =
        sound.into_iter().map(|at| (at, hints(&candidates[at]))).collect();
    let mut marks = vec![0u32; left[0].1.len()];
    let mut reason = "others tell more, and eight hints fill a row";
    for picked in 0..MOST {
        let known = entropy(marks.iter().copied());
        let gains: Vec<f64> = (left.iter())
            .map(|(_, hints)| {
                entropy(marks.iter().zip(hints).map(|(mark, &hint)| mark << 3 | u32::from(hint)))
                    - known
            })
            .collect();
        let is_category = |place: usize| {
            matches!(
                candidates[left[place].0].typed.value_type,
                AttributeType::Text | AttributeType::List
            )
        };
        let rank = |place: usize| {
            (
                picked < CATEGORIES_FIRST && is_category(place) && gains[place] >= LEAST_GAIN,
                (gains[place] * LATER_COLUMN.powi(left[place].0 as i32) * 1e9) as i64,
            )
        };
        let Some(best) = (0..left.len()).rev().max_by_key(|&place| rank(place)) else { break };
        if picked >= FEWEST && gains[best] < LEAST_GAIN {
            reason = "it would add little to the hints above";
            break;
        }
        marks
            .iter_mut()
            .zip(left.remove(best).1)
            .for_each(|(mark, hint)| *mark = *mark << 3 | u32::from(hint));
    }
    left.into_iter().for_each(|(at, _)| verdicts[at] = Some(reason));
    verdicts
}
