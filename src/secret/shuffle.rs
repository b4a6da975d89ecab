//! A keyed shuffle of `0..count` that needs no table, since a code may have trillions of secrets.

const STEPS: u8 = 10;

/// The number at `index` of an endless run of shuffles. `scramble` is a keyed hash of a round, a
/// step and half a number.
///
/// No number comes twice running: where a round would begin with the number that ended the round
/// before, its first two numbers are swapped. With a `count` of 2, the numbers simply alternate.
pub fn in_rounds(index: u128, count: u128, scramble: impl Fn(u128, u8, u64) -> u64) -> u128 {
    let (round, position) = (if count > 2 { index / count } else { 0 }, index % count);
    let at = |round, position| shuffled(position, count, |step, half| scramble(round, step, half));
    let is_swapped = round > 0 && position < 2 && at(round, 0) == at(round - 1, count - 1);
    at(round, if is_swapped { 1 - position } else { position })
}

/// Where `position` goes. A Feistel network permutes the numbers of some even width, and is applied
/// until its result is under `count`.
fn shuffled(position: u128, count: u128, scramble: impl Fn(u8, u64) -> u64) -> u128 {
    let half = (u128::BITS - (count - 1).leading_zeros()).div_ceil(2).max(4);
    let mask = u64::MAX >> (u64::BITS - half);
    let permute = |&number: &u128| {
        let halves = ((number >> half) as u64, number as u64 & mask);
        let (left, right) = (0..STEPS)
            .fold(halves, |(left, right), step| (right, left ^ scramble(step, right) & mask));
        Some(u128::from(left) << half | u128::from(right))
    };
    std::iter::successors(permute(&position), permute)
        .find(|&number| number < count)
        .unwrap_or(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scramble(round: u128, step: u8, half: u64) -> u64 {
        xxhash_rust::xxh3::xxh3_64(format!("{round} {step} {half}").as_bytes())
    }

    #[test]
    fn no_number_comes_twice_running_and_only_a_round_that_would_do_so_moves() {
        for count in [2, 3, 4, 24] {
            let run: Vec<u128> =
                (0..200 * count).map(|at| in_rounds(at, count, scramble)).collect();
            assert!(run.windows(2).all(|pair| pair[0] != pair[1]), "{count}");
            assert!(run.iter().all(|&number| number < count));
            let mut swaps = 0;
            for (round, numbers) in (0..).zip(run.chunks(count as usize)).filter(|_| count > 2) {
                let at =
                    |position| shuffled(position, count, |step, half| scramble(round, step, half));
                let mut plain: Vec<u128> = (0..count).map(at).collect();
                if round > 0 && plain[0] == run[(round * count - 1) as usize] {
                    plain.swap(0, 1);
                    swaps += 1;
                }
                assert_eq!(numbers, plain);
            }
            assert!(count == 2 || swaps > 0);
        }
        assert_eq!(in_rounds(7, 1, scramble), 0);
    }
}
