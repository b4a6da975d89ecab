//! Secrets laid out in lanes, so that one guess is scored against 64 at once.

use multiversion::multiversion;

use crate::rules::{Item, LANES, LaneGuess, Lanes, Mark, Puzzle, Turn};

pub struct Blocks<'a> {
    puzzle: &'a Puzzle,
    length: usize,
    columns: Vec<Lanes<u8>>,
    /// For each block, a bit for each lane whose secret is not ruled out.
    live: Vec<u64>,
}

impl<'a> Blocks<'a> {
    /// `None` where the puzzle's items do not fit lanes.
    pub fn new(puzzle: &'a Puzzle, secrets: &[Item]) -> Option<Self> {
        let length = puzzle.lane_columns()?;
        let live = secrets.chunks(LANES).map(|block| u64::MAX >> (LANES - block.len())).collect();
        Some(Self { puzzle, length, columns: puzzle.columns(secrets), live })
    }

    fn in_lanes(&self, guess: Item) -> LaneGuess {
        LaneGuess::new(self.puzzle.rules(), &self.puzzle.row(guess))
    }

    /// For each hint, how many live secrets would give it to `guess`. Some sizes may be 0.
    pub fn part_sizes(&self, guess: Item) -> Vec<u32> {
        let in_lanes = self.in_lanes(guess);
        match in_lanes.class_count() {
            Some(classes) => class_sizes(self, &in_lanes, classes.into()),
            None => {
                let mut marks = list_marks(self, &in_lanes);
                marks.sort_unstable();
                marks.chunk_by(u64::eq).map(|part| part.len() as u32).collect()
            }
        }
    }

    /// The `Mark` that each live secret would give `guess`.
    pub fn marks(&self, guess: Item) -> Vec<u64> {
        list_marks(self, &self.in_lanes(guess))
    }

    /// Rules out the secrets that would not have given `turns` their hints, and drops them from
    /// `secrets`, which are the live ones in order.
    pub fn keep(&mut self, turns: &[Turn], secrets: &mut Vec<Item>) {
        let before = self.live.clone();
        for turn in turns {
            let guess = self.in_lanes(turn.guess);
            keep_fitting(self, &guess, turn.mark);
        }
        if before != self.live {
            let (mut first, mut kept) = (0, 0);
            for (before, &after) in before.into_iter().zip(&self.live) {
                for lane in lanes(after) {
                    let earlier = (before & !(u64::MAX << lane)).count_ones() as usize;
                    secrets[kept] = secrets[first + earlier];
                    kept += 1;
                }
                first += before.count_ones() as usize;
            }
            secrets.truncate(kept);
        }
    }

    /// How many lanes a guess is scored in, live or not.
    pub fn lanes_in_use(&self) -> usize {
        self.live.iter().filter(|&&live| live != 0).count() * LANES
    }

    /// The columns of each block that has a live secret, with its live lanes.
    fn in_use(&self) -> impl Iterator<Item = (&[Lanes<u8>], u64)> {
        let all = self.columns.chunks_exact(self.length).zip(self.live.iter().copied());
        all.filter(|&(_, live)| live != 0)
    }
}

/// The positions of the bits that are set, from the lowest.
fn lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn class_sizes(blocks: &Blocks, guess: &LaneGuess, classes: usize) -> Vec<u32> {
    let mut sizes = vec![0; classes];
    for (block, live) in blocks.in_use() {
        let classes = guess.classes(block);
        lanes(live).for_each(|lane| sizes[usize::from(classes[lane])] += 1);
    }
    sizes
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn list_marks(blocks: &Blocks, guess: &LaneGuess) -> Vec<u64> {
    let mut all = Vec::with_capacity(blocks.lanes_in_use());
    for (block, live) in blocks.in_use() {
        let marks = guess.marks(block);
        all.extend(lanes(live).map(|lane| marks[lane]));
    }
    all
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn keep_fitting(blocks: &mut Blocks, guess: &LaneGuess, mark: Mark) {
    for (block, live) in blocks.columns.chunks_exact(blocks.length).zip(&mut blocks.live) {
        if *live != 0 {
            *live &= guess.fitting(block, mark);
        }
    }
}
