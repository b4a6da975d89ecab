//! What makes one way to split the secrets better than another.

use std::array::from_fn;

use crate::rules::{Lanes, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Leave the fewest secrets on average
    ExpectedSize,
    /// Leave the fewest secrets at worst, as Knuth did
    Minimax,
    /// Allow the most different hints
    MostParts,
    /// Learn the most bits on average
    Entropy,
}

impl Strategy {
    /// The adversary always leaves the worst, so an average is of no use against it.
    pub fn usual(rules: &Rules) -> Self {
        if rules.adversary { Self::Minimax } else { Self::ExpectedSize }
    }
}

/// Bits after the point in a logarithm. A cost is under 2^22 × 22 × 2^32, and fits a `u64`.
const PRECISION: u32 = 32;

/// A strategy as a cost that grows part by part. Lower is better, and 0 is a perfect split. Costs
/// are whole numbers, so every machine breaks ties alike.
pub struct CostModel {
    strategy: Strategy,
    /// For entropy, size × log2(size) by size.
    bits: Vec<u64>,
}

impl CostModel {
    pub fn new(strategy: Strategy, largest_part: usize) -> Self {
        let bits =
            if strategy == Strategy::Entropy { bits_by_size(largest_part) } else { Vec::new() };
        Self { strategy, bits }
    }

    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    pub fn add(&self, cost: u64, size: u32) -> u64 {
        self.add_as(self.strategy, cost, size)
    }

    /// Each arm is a loop of its own, with no choice left in it.
    #[inline(always)]
    pub fn add_lanes(&self, costs: &mut Lanes<u64>, sizes: &Lanes<u32>) {
        use Strategy::*;
        *costs = match self.strategy {
            ExpectedSize => from_fn(|lane| self.add_as(ExpectedSize, costs[lane], sizes[lane])),
            Minimax => from_fn(|lane| self.add_as(Minimax, costs[lane], sizes[lane])),
            MostParts => from_fn(|lane| self.add_as(MostParts, costs[lane], sizes[lane])),
            Entropy => from_fn(|lane| self.add_as(Entropy, costs[lane], sizes[lane])),
        };
    }

    #[inline(always)]
    fn add_as(&self, strategy: Strategy, cost: u64, size: u32) -> u64 {
        let others = u64::from(size.saturating_sub(1));
        match strategy {
            Strategy::ExpectedSize => cost + u64::from(size) * others,
            Strategy::Minimax => cost.max(others),
            Strategy::MostParts => cost + others,
            Strategy::Entropy => cost + self.bits[size as usize],
        }
    }
}

/// A logarithm is the sum of those of its prime factors, so that splits with the same entropy get
/// the very same cost.
fn bits_by_size(largest: usize) -> Vec<u64> {
    let mut logs = vec![0; largest + 1];
    for number in 2..=largest {
        if logs[number] == 0 {
            let log = log2(number as u64);
            let powers = std::iter::successors(Some(number), |power| power.checked_mul(number));
            for power in powers.take_while(|&power| power <= largest) {
                (power..=largest).step_by(power).for_each(|multiple| logs[multiple] += log);
            }
        }
    }
    (0..).zip(logs).map(|(size, log)| size * log).collect()
}

/// Squaring a number doubles its logarithm, and so shows the next bit of that.
fn log2(number: u64) -> u64 {
    let (mut log, mut fraction) =
        (u64::from(number.ilog2()), u128::from(number) << (62 - number.ilog2()));
    for _ in 0..PRECISION {
        fraction = (fraction * fraction) >> 62;
        let bit = fraction >> 63;
        (log, fraction) = (log << 1 | bit as u64, fraction >> bit);
    }
    log
}
