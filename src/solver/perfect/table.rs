//! The hint of every guess against every secret of a position, worked out once.

use std::collections::{HashMap, HashSet};

use multiversion::multiversion;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use super::effort::{Effort, Stopped};
use crate::rules::{Copies, Item, LANES, LaneScorer, Lanes, Puzzle, Tile};

/// A pair of a guess and a secret takes two bytes. Every secret is a guess too, so a table has at
/// most 8,192 secrets.
const MAX_PAIRS: usize = 1 << 26;

/// Two secrets share a class under a guess exactly when they give it the same hint.
pub type Class = u16;
/// A place in `Table::items`, where the secrets come first.
pub type Index = u32;

pub struct Table {
    pub items: Vec<Item>,
    /// For each secret, a hash. Their sum is the key of a set.
    pub keys: Vec<u128>,
    /// For each secret, the first secret that no hint tells apart from it, which may be itself.
    pub first_twins: Vec<Index>,
    /// Every class that the table may have, from the lowest.
    pub classes: Vec<Class>,
    /// For each secret, its classes under all guesses.
    rows: Vec<Lanes<Class>>,
    blocks_in_row: usize,
}

impl Table {
    pub fn can_hold(secrets: usize, guesses: usize) -> bool {
        secrets * guesses <= MAX_PAIRS
    }

    pub fn new(
        puzzle: &Puzzle,
        secrets: &[Item],
        guesses: &[Item],
        effort: &Effort,
    ) -> Result<Self, Stopped> {
        effort.check_time()?;
        let is_secret: HashSet<&Item> = secrets.iter().collect();
        let others = guesses.iter().filter(|guess| !is_secret.contains(guess));
        let items: Vec<Item> = secrets.iter().chain(others).copied().collect();
        let blocks_in_row = items.len().div_ceil(LANES);
        let mut table = Self {
            keys: secrets.iter().map(|secret| xxh3_128(&secret.to_bytes())).collect(),
            first_twins: (0..secrets.len() as Index).collect(),
            classes: Vec::new(),
            rows: vec![[0; LANES]; secrets.len() * blocks_in_row],
            items,
            blocks_in_row,
        };
        match puzzle.lane_scorer() {
            Some(scorer) => table.score_in_lanes(puzzle, &scorer, secrets),
            None => {
                table.score_pairs(puzzle, secrets, effort)?;
                table.find_twins(puzzle, secrets, effort)?;
            }
        }
        Ok(table)
    }

    pub fn row(&self, secret: Index) -> &[Lanes<Class>] {
        &self.rows[secret as usize * self.blocks_in_row..][..self.blocks_in_row]
    }

    pub fn class(&self, guess: Index, secret: Index) -> Class {
        self.rows.as_flattened()[secret as usize * self.blocks_in_row * LANES + guess as usize]
    }

    pub fn item(&self, at: Index) -> Item {
        self.items[at as usize]
    }

    fn score_in_lanes(&mut self, puzzle: &Puzzle, scorer: &LaneScorer, secrets: &[Item]) {
        let (guesses, tiles) = (puzzle.columns(&self.items), scorer.tiles(puzzle.rows(secrets)));
        score_rows(scorer, &guesses, &tiles, &mut self.rows);
        self.classes = match scorer.classes_of_counts() {
            Some(classes) => classes.into_iter().map(Class::from).collect(),
            None => (0..scorer.slot_class_count() as Class).collect(),
        };
    }

    /// Each guess numbers its hints as it meets them.
    fn score_pairs(
        &mut self,
        puzzle: &Puzzle,
        secrets: &[Item],
        effort: &Effort,
    ) -> Result<(), Stopped> {
        let column = |&guess: &Item| -> Vec<Class> {
            let mut classes = HashMap::new();
            let class = |&secret: &Item| {
                let next = classes.len() as Class;
                *classes.entry(puzzle.score(guess, secret)).or_insert(next)
            };
            secrets.iter().map(class).collect()
        };
        let mut highest = 0;
        for (block, guesses) in self.items.chunks(LANES).enumerate() {
            effort.check_time()?;
            let columns: Vec<_> = guesses.par_iter().map(column).collect();
            for (lane, column) in columns.into_iter().enumerate() {
                for (row, class) in self.rows.chunks_mut(self.blocks_in_row).zip(column) {
                    row[block][lane] = class;
                    highest = highest.max(class);
                }
            }
        }
        self.classes = (0..=highest).collect();
        Ok(())
    }

    /// Twins can change places, as secrets and as guesses, and no hint changes.
    fn find_twins(
        &mut self,
        puzzle: &Puzzle,
        secrets: &[Item],
        effort: &Effort,
    ) -> Result<(), Stopped> {
        let are_twins = |one: Item, other: Item| {
            let read_alike = |item: Item| {
                puzzle.score(item, one).reads_as(puzzle.score(item, other))
                    && puzzle.score(one, item).reads_as(puzzle.score(other, item))
            };
            read_alike(one) && self.items.iter().copied().all(read_alike)
        };
        let first_twin = |(at, &secret): (usize, &Item)| {
            effort.check_time()?;
            Ok(secrets[..at].iter().position(|&other| are_twins(secret, other)).unwrap_or(at)
                as Index)
        };
        self.first_twins =
            secrets.par_iter().enumerate().map(first_twin).collect::<Result<_, _>>()?;
        Ok(())
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn score_rows(
    scorer: &LaneScorer,
    guesses: &[Lanes<u8>],
    secrets: &[Tile],
    rows: &mut [Lanes<Class>],
) {
    let (length, gives_counts) = (scorer.length(), scorer.classes_of_counts().is_some());
    let (mut copies, mut open): (Copies, _) = ([[0; LANES]; 256], vec![[0; LANES]; length]);
    for (row, secret) in rows.chunks_mut(guesses.len() / length).zip(secrets.chunks(length)) {
        for (classes, block) in row.iter_mut().zip(guesses.chunks_exact(length)) {
            *classes = if gives_counts {
                for &[symbol, _] in secret {
                    copies[usize::from(symbol)] = LaneScorer::count_copies(block, symbol);
                }
                let counts = scorer.counts(block, &copies, secret);
                std::array::from_fn(|lane| counts[lane].into())
            } else {
                scorer.slots(block, secret, &mut open)
            };
        }
    }
}
