//! A keyed shuffle of `0..count` that needs no table, since a code may have trillions of secrets.

const ROUNDS: u8 = 10;

/// Where `position` goes. A Feistel network permutes the numbers of some even width, and is applied
/// until its result is under `count`. `scramble` is a keyed hash of a round and half a number.
pub fn shuffled(position: u128, count: u128, scramble: impl Fn(u8, u64) -> u64) -> u128 {
    let half = (u128::BITS - (count - 1).leading_zeros()).div_ceil(2).max(4);
    let mask = u64::MAX >> (u64::BITS - half);
    let permute = |&number: &u128| {
        let halves = ((number >> half) as u64, number as u64 & mask);
        let (left, right) = (0..ROUNDS)
            .fold(halves, |(left, right), round| (right, left ^ scramble(round, right) & mask));
        Some(u128::from(left) << half | u128::from(right))
    };
    std::iter::successors(permute(&position), permute)
        .find(|&number| number < count)
        .unwrap_or(position)
}
