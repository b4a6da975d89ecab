//! The inner loop: into how many parts each guess splits a set of secrets.

use std::array::from_fn;

use multiversion::multiversion;

use super::table::{Class, Index, Table};
use crate::rules::{LANES, Lanes};

/// A count for each of `guesses`, or for every guess of the table. A win is a part.
pub fn part_counts(table: &Table, secrets: &[Index], guesses: Option<&[Index]>) -> Vec<u16> {
    let mut counts = count_in_lanes(table, secrets, guesses).into_flattened();
    counts.truncate(guesses.map_or(table.items.len(), <[_]>::len));
    counts
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn count_in_lanes(table: &Table, secrets: &[Index], guesses: Option<&[Index]>) -> Vec<Lanes<u16>> {
    let rows: Vec<_> = secrets.iter().map(|&secret| table.row(secret)).collect();
    let blocks = guesses.map_or(table.items.len(), <[_]>::len).div_ceil(LANES);
    let (mut block, mut counts) = (vec![[0; LANES]; rows.len()], Vec::with_capacity(blocks));
    for at in 0..blocks {
        for (classes, row) in block.iter_mut().zip(&rows) {
            match guesses {
                None => *classes = row[at],
                Some(guesses) => {
                    for (class, &guess) in classes.iter_mut().zip(&guesses[at * LANES..]) {
                        *class = row.as_flattened()[guess as usize];
                    }
                }
            }
        }
        counts.push(count_different(&block, &table.classes));
    }
    counts
}

/// How many classes each lane of `block` has, by the way that compares less.
#[inline(always)]
fn count_different(block: &[Lanes<Class>], classes: &[Class]) -> Lanes<u16> {
    let mut counts = [0u16; LANES];
    if block.len() < 2 * classes.len() {
        for (at, own) in block.iter().enumerate() {
            let is_new = lacks(&block[..at], own);
            counts = from_fn(|lane| counts[lane].wrapping_add(is_new[lane]));
        }
    } else {
        for &class in classes {
            let is_lacking = lacks(block, &[class; LANES]);
            counts = from_fn(|lane| counts[lane].wrapping_add(is_lacking[lane] ^ 1));
        }
    }
    counts
}

/// 1 in each lane where no row of `block` has the class that is `sought`.
#[inline(always)]
fn lacks(block: &[Lanes<Class>], sought: &Lanes<Class>) -> Lanes<u16> {
    let mut is_lacking = [1; LANES];
    for row in block {
        // In place, since with link-time optimisation a new array goes through the stack each time.
        for lane in 0..LANES {
            is_lacking[lane] &= u16::from(row[lane] == sought[lane]).wrapping_sub(1);
        }
    }
    is_lacking
}
