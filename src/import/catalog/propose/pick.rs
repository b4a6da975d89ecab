//! Picks the attributes that make a good game.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::import::catalog::attribute::declared;
use crate::import::infer::Typed;
use crate::rules::Cell;
use crate::rules::kinds::catalog::Comparison;

/// A row of hints that still fits a screen. A table with no more than this keeps them all.
const MOST: usize = 8;
/// Numbers split the entries best, but a game of only arrows is dull.
const CATEGORIES_FIRST: usize = 3;
pub const FEWEST: usize = 3;
/// The bits that an attribute must add to a guess's hints. With fewer it only repeats the others.
const LEAST_GAIN: f64 = 0.15;
/// Each column counts this much of the one to its left, since people put what matters first.
const LATER_COLUMN: f64 = 0.93;
/// The least that a column counts, so that the last of a wide table still has a chance.
const LAST_COLUMN: f64 = 0.3;
/// Pairs of a guess and a secret on which attributes are tried.
const TRIALS: usize = 20_000;
const SAMPLE_ROWS: usize = 2000;
/// In a table of fewer rows, two columns may give the same hints by chance.
const FEWEST_ROWS_TO_COMPARE: usize = 6;

/// All that picking needs of a candidate. It is small, whatever the table's size.
pub struct Profile {
    weakness: Option<&'static str>,
    is_category: bool,
    /// The hint that it gives in each trial.
    hints: Vec<u8>,
    /// A hash of its value in each sampled row.
    values: Vec<u32>,
}

impl Profile {
    /// The trials are the same on every machine.
    pub fn new(typed: &Typed, weakness: Option<&'static str>) -> Self {
        let cells = &typed.cells;
        let sample = cells.iter().step_by(cells.len() / SAMPLE_ROWS + 1);
        let sample: Vec<&Cell> = sample.filter(|_| weakness.is_none()).collect();
        let column = Comparison::new(&declared(String::new(), "", typed), sample.iter().copied());
        let pairs = sample.len() * sample.len();
        // A prime step visits the pairs evenly, and every one in a small table.
        let hints = (0..TRIALS.min(pairs))
            .map(|trial| trial as u64 * 1_000_003 % pairs as u64)
            .map(|pair| column.compare(pair as usize / sample.len(), pair as usize % sample.len()));
        Self {
            weakness,
            is_category: typed.is_category(),
            hints: hints.collect(),
            values: sample.iter().map(|cell| hash(format!("{cell:?}")) as u32).collect(),
        }
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What the attributes picked so far tell.
struct Picked {
    /// Their hints in each trial.
    marks: Vec<u32>,
    /// A hash of their values in each sampled row.
    rows: Vec<u64>,
}

impl Picked {
    fn with(&self, next: &Profile) -> Self {
        let marks =
            self.marks.iter().zip(&next.hints).map(|(mark, &hint)| mark << 3 | u32::from(hint));
        Self {
            marks: marks.collect(),
            rows: self.rows.iter().zip(&next.values).map(hash).collect(),
        }
    }

    /// The entropy of the trials' hints.
    fn bits(&self) -> f64 {
        let mut marks = self.marks.clone();
        marks.sort_unstable();
        let shares = marks.chunk_by(u32::eq).map(|same| same.len() as f64 / marks.len() as f64);
        shares.map(|share| -share * share.log2()).sum()
    }

    fn distinct_rows(&self) -> usize {
        self.rows.iter().collect::<HashSet<_>>().len()
    }
}

/// For each candidate, `None` if it is picked, or why it is not.
pub fn pick(candidates: &[Profile]) -> Vec<Option<&'static str>> {
    let mut verdicts: Vec<_> = candidates.iter().map(|candidate| candidate.weakness).collect();
    let (mut left, mut seen) = (Vec::new(), HashSet::new());
    for (at, candidate) in candidates.iter().enumerate().filter(|(_, it)| it.weakness.is_none()) {
        match seen.insert(&candidate.hints) || candidate.values.len() < FEWEST_ROWS_TO_COMPARE {
            true => left.push(at),
            false => verdicts[at] = Some("it gives the same hints as an earlier column"),
        }
    }
    if left.len() <= MOST {
        return verdicts;
    }

    let first = &candidates[left[0]];
    let mut picked =
        Picked { marks: vec![0; first.hints.len()], rows: vec![0; first.values.len()] };
    let mut reason = "others tell more, and eight hints fill a row";
    for count in 0..MOST {
        let (bits, distinct) = (picked.bits(), picked.distinct_rows());
        let rank = |&at: &usize| {
            let with = picked.with(&candidates[at]);
            let (gain, told_apart) = (with.bits() - bits, with.distinct_rows() - distinct);
            let adds_much = gain >= LEAST_GAIN;
            // Entries that no hint tells apart are left to luck, so the last place goes to them.
            let is_last_chance = count + 1 == MOST || !adds_much;
            let rank = (
                count < CATEGORIES_FIRST && candidates[at].is_category && adds_much,
                adds_much && count + 1 < MOST,
                if is_last_chance { told_apart } else { 0 },
                (gain * LATER_COLUMN.powi(at as i32).max(LAST_COLUMN) * 1e9) as i64,
            );
            (count < FEWEST || adds_much || told_apart > 0).then_some((rank, at))
        };
        let Some((_, best)) = left.iter().rev().filter_map(rank).max_by_key(|&(rank, _)| rank)
        else {
            reason = "it would add little to the hints above";
            break;
        };
        picked = picked.with(&candidates[best]);
        left.retain(|&at| at != best);
    }
    left.into_iter().for_each(|at| verdicts[at] = Some(reason));
    verdicts
}
