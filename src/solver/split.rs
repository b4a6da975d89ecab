//! The inner loop: what each of many guesses costs against the same secrets.

use std::array::from_fn;
use std::ops::Range;
use std::sync::OnceLock;

use multiversion::multiversion;
use rayon::prelude::*;

use super::blocks::Blocks;
use super::secrets::part_sizes;
use super::strategy::CostModel;
use crate::rules::{Copies, Item, LANES, LaneScorer, Lanes, Puzzle, Rules, Tile};

/// Guesses to weigh, in order.
pub struct Guesses {
    pub items: Vec<Item>,
    /// Laid out only when first weighed, since a long list may be sampled instead.
    columns: OnceLock<Vec<Lanes<u8>>>,
}

impl Guesses {
    pub fn new(items: Vec<Item>) -> Self {
        Self { items, columns: OnceLock::new() }
    }
}

/// The columns of each block in `range`, with the positions of its guesses.
fn blocks(
    columns: &[Lanes<u8>],
    length: usize,
    range: Range<usize>,
) -> impl Iterator<Item = (&[Lanes<u8>], Range<usize>)> {
    let starts = range.clone().step_by(LANES);
    starts.map(move |start| {
        (&columns[start / LANES * length..][..length], start..range.end.min(start + LANES))
    })
}

/// The cheapest guess so far. The fields' order makes the earlier guess win a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Lowest {
    cost: u64,
    at: usize,
}

/// What is noted of the guesses that have been weighed.
struct Weighed {
    lowest: Lowest,
    /// Every guess's cost, if the caller wants more than the lowest.
    costs: Option<Vec<u64>>,
}

impl Weighed {
    const NONE_YET: Self = Self { lowest: Lowest { cost: u64::MAX, at: 0 }, costs: None };

    /// Gives whether a perfect split has ended the search.
    #[inline(always)]
    fn note(&mut self, costs: &[u64], positions: Range<usize>) -> bool {
        let Self { lowest, costs: all } = self;
        if let Some(all) = all {
            all.extend(&costs[..positions.len()]);
        } else if costs.iter().fold(false, |is_lower, &cost| is_lower | (cost < lowest.cost)) {
            let lanes = costs.iter().zip(positions).map(|(&cost, at)| Lowest { cost, at });
            *lowest = lanes.fold(*lowest, Lowest::min);
        }
        lowest.cost == 0
    }
}

pub struct Splitter<'a> {
    puzzle: &'a Puzzle,
    model: &'a CostModel,
    secrets: &'a [Item],
    tiles: OnceLock<Vec<Tile>>,
}

impl<'a> Splitter<'a> {
    pub fn new(puzzle: &'a Puzzle, model: &'a CostModel, secrets: &'a [Item]) -> Self {
        Self { puzzle, model, secrets, tiles: OnceLock::new() }
    }

    /// The work of weighing one guess, where 1 is a score in a lane.
    pub fn work_for_a_guess(puzzle: &Puzzle, secrets: usize) -> u64 {
        let Rules { attributes, distance, .. } = puzzle.rules();
        let columns = attributes.as_ref().map_or(8, |it| it.len()) + 16 * usize::from(*distance);
        let score = if puzzle.lane_scorer().is_some() { 1 } else { 16 + 8 * columns };
        secrets as u64 * score as u64
    }

    /// The first of the cheapest, with its cost. `pieces` are weighed in parallel.
    pub fn cheapest(&self, guesses: &Guesses, pieces: usize) -> Option<(u64, Item)> {
        let count = guesses.items.len();
        let Lowest { cost, at } = if pieces > 1 {
            let size = count.div_ceil(pieces).next_multiple_of(LANES);
            let ranges = (0..pieces)
                .into_par_iter()
                .map(|piece| piece * size..count.min((piece + 1) * size));
            ranges.map(|range| self.lowest(guesses, range)).min()?
        } else {
            self.lowest(guesses, 0..count)
        };
        Some((cost, *guesses.items.get(at)?))
    }

    /// The cost of each.
    pub fn costs(&self, guesses: &Guesses) -> Vec<u64> {
        let mut weighed = Weighed { costs: Some(Vec::new()), ..Weighed::NONE_YET };
        self.weigh(guesses, 0..guesses.items.len(), &mut weighed);
        weighed.costs.unwrap_or_default()
    }

    fn lowest(&self, guesses: &Guesses, range: Range<usize>) -> Lowest {
        let mut weighed = Weighed::NONE_YET;
        self.weigh(guesses, range, &mut weighed);
        weighed.lowest
    }

    fn weigh(&self, guesses: &Guesses, range: Range<usize>, weighed: &mut Weighed) {
        let (puzzle, items) = (self.puzzle, &guesses.items);
        // So few guesses would leave most lanes idle, so the secrets take the lanes.
        let are_few = items.len() <= LANES / 2 && self.secrets.len() >= 2 * LANES;
        let Some(scorer) = puzzle.lane_scorer().filter(|_| !are_few) else {
            let blocks = Blocks::new(puzzle, self.secrets);
            for at in range {
                let sizes = match &blocks {
                    Some(blocks) => blocks.part_sizes(items[at]),
                    None => part_sizes(puzzle, items[at], self.secrets),
                };
                let cost = sizes.into_iter().fold(0, |cost, size| self.model.add(cost, size));
                if weighed.note(&[cost], at..at + 1) {
                    break;
                }
            }
            return;
        };
        let tiles = self.tiles.get_or_init(|| scorer.tiles(puzzle.rows(self.secrets)));
        let columns = guesses.columns.get_or_init(|| puzzle.columns(items));
        match scorer.classes_of_counts() {
            Some(classes) => {
                by_counts(&scorer, self.model, tiles, &classes, columns, range, weighed)
            }
            None => by_slots(&scorer, self.model, tiles, columns, range, weighed),
        }
    }
}

/// For hints that are counts. They have few classes, so each class is counted in all lanes at once.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn by_counts(
    scorer: &LaneScorer,
    model: &CostModel,
    tiles: &[Tile],
    classes: &[u8],
    guesses: &[Lanes<u8>],
    range: Range<usize>,
    weighed: &mut Weighed,
) {
    /// A count within one batch fits a byte.
    const BATCH: usize = u8::MAX as usize;
    let mut is_used = [false; 256];
    tiles.iter().for_each(|&[symbol, _]| is_used[usize::from(symbol)] = true);
    let symbols: Vec<u8> = (0..=u8::MAX).filter(|&symbol| is_used[usize::from(symbol)]).collect();

    let length = scorer.length();
    let (mut copies, mut scored): (Copies, _) = ([[0; LANES]; 256], [[0u8; LANES]; BATCH]);
    let mut sizes = vec![[0u32; LANES]; classes.len()];
    for (block, positions) in blocks(guesses, length, range) {
        for &symbol in &symbols {
            copies[usize::from(symbol)] = LaneScorer::count_copies(block, symbol);
        }
        for batch in tiles.chunks(BATCH * length) {
            let scored = &mut scored[..batch.len() / length];
            for (classes, secret) in scored.iter_mut().zip(batch.chunks_exact(length)) {
                *classes = scorer.counts(block, &copies, secret);
            }
            for (sizes, &class) in sizes.iter_mut().zip(classes) {
                let in_class = LaneScorer::count_copies(scored, class);
                *sizes = from_fn(|lane| sizes[lane].wrapping_add(in_class[lane].into()));
            }
        }
        let mut costs = [0; LANES];
        for sizes in &mut sizes {
            model.add_lanes(&mut costs, sizes);
            *sizes = [0; LANES];
        }
        if weighed.note(&costs, positions) {
            break;
        }
    }
}

/// For hints by slot. They have many classes, so each score goes straight to its own counter.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn by_slots(
    scorer: &LaneScorer,
    model: &CostModel,
    tiles: &[Tile],
    guesses: &[Lanes<u8>],
    range: Range<usize>,
    weighed: &mut Weighed,
) {
    let length = scorer.length();
    let (mut sizes, mut is_met) =
        (vec![0u32; scorer.slot_class_count() * LANES], vec![false; scorer.slot_class_count()]);
    let (sizes, mut open) = (sizes.as_chunks_mut::<LANES>().0, vec![[0; LANES]; length]);
    // With this many secrets, noting the classes that are met would cost more than it saves.
    let reads_every_class = 2 * tiles.len() / length > sizes.len();
    for (block, positions) in blocks(guesses, length, range) {
        for secret in tiles.chunks_exact(length) {
            let classes = scorer.slots(block, secret, &mut open);
            (0..LANES).for_each(|lane| sizes[usize::from(classes[lane])][lane] += 1);
            if !reads_every_class {
                classes.iter().for_each(|&class| is_met[usize::from(class)] = true);
            }
        }
        let mut costs = [0; LANES];
        for (sizes, is_met) in sizes.chunks_mut(LANES).zip(is_met.chunks_mut(LANES)) {
            // A long row has thousands of classes, and a few secrets meet few of them.
            if !is_met.iter().fold(reads_every_class, |any, &is_met| any | is_met) {
                continue;
            }
            for (sizes, is_met) in sizes.iter_mut().zip(is_met) {
                if *is_met || reads_every_class {
                    model.add_lanes(&mut costs, sizes);
                    (*sizes, *is_met) = ([0; LANES], false);
                }
            }
        }
        if weighed.note(&costs, positions) {
            break;
        }
    }
}
