//! Secrets laid out in lanes, so that one guess is scored against 64 at once.

use multiversion::multiversion;

use crate::rules::{Item, LANES, LaneScorer, Lanes, Puzzle, Turn};

pub struct Blocks<'a> {
    puzzle: &'a Puzzle,
    scorer: LaneScorer,
    columns: Vec<Lanes<u8>>,
    /// For each block, a bit for each lane whose secret is not ruled out.
    live: Vec<u64>,
}

impl<'a> Blocks<'a> {
    pub fn new(puzzle: &'a Puzzle, scorer: LaneScorer, secrets: &[Item]) -> Self {
        let live = secrets.chunks(LANES).map(|block| u64::MAX >> (LANES - block.len())).collect();
        Self { puzzle, columns: scorer.columns(puzzle.rows(secrets)), scorer, live }
    }

    /// By class, how many live secrets would give `guess` that hint.
    pub fn class_sizes(&self, guess: Item) -> Vec<u32> {
        count_classes(&self.scorer, &self.columns, &self.live, &self.puzzle.row(guess))
    }

    /// Rules out the secrets that would not have given `turn` its hint, and drops them from
    /// `secrets`, which are the live ones in order.
    pub fn keep(&mut self, turn: Turn, secrets: &mut Vec<Item>) {
        let (guess, before) = (self.puzzle.row(turn.guess), self.live.clone());
        match self.scorer.class_of(&self.puzzle.hint(turn)) {
            Some(class) => keep_class(&self.scorer, &self.columns, &mut self.live, &guess, class),
            None => self.live.fill(0),
        }
        if before != self.live {
            let mut stays = (before.into_iter().zip(&self.live))
                .flat_map(|(before, after)| lanes(before).map(move |lane| after >> lane & 1 == 1));
            secrets.retain(|_| stays.next() == Some(true));
        }
    }

    /// How many lanes a guess is scored in, live or not.
    pub fn lanes_in_use(&self) -> usize {
        self.live.iter().filter(|&&live| live != 0).count() * LANES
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
fn count_classes(
    scorer: &LaneScorer,
    columns: &[Lanes<u8>],
    live: &[u64],
    guess: &[u16],
) -> Vec<u32> {
    let mut sizes = vec![0; scorer.classes()];
    for (block, &live) in columns.chunks_exact(scorer.length()).zip(live) {
        if live != 0 {
            let classes = scorer.against(guess, block);
            lanes(live).for_each(|lane| sizes[usize::from(classes[lane])] += 1);
        }
    }
    sizes
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn keep_class(
    scorer: &LaneScorer,
    columns: &[Lanes<u8>],
    live: &mut [u64],
    guess: &[u16],
    class: u16,
) {
    for (block, live) in columns.chunks_exact(scorer.length()).zip(live) {
        if *live != 0 {
            let classes = scorer.against(guess, block);
            *live &=
                (0..LANES).fold(0, |fits, lane| fits | u64::from(classes[lane] == class) << lane);
        }
    }
}
