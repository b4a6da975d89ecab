//! Reading from the front of a file that may end at any point.

/// The next `count` bytes, or all that are left.
pub fn take<'a>(rest: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, left) = rest.split_at(count.min(rest.len()));
    *rest = left;
    taken
}

/// A number too large for `usize` comes out as the largest.
pub fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number: usize, &byte| number.saturating_mul(256) | usize::from(byte))
}

/// `bytes` are at most four.
pub fn little_endian(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}
