//! A few bits of a name, which rule out most comparisons with it. They never rule out a match.

/// A slip removes at most one letter and two pairs, and adds at most as many.
#[derive(Clone, Copy)]
pub struct Sketch {
    /// A rough set of its characters.
    letters: u64,
    /// A rough set of its pairs of neighbouring characters. A pair has no order, so swapping two
    /// neighbours keeps their pair.
    pairs: u64,
    chars: usize,
}

impl Sketch {
    pub fn new(key: &str) -> Self {
        let codes = || key.chars().map(u64::from);
        let pair = |(a, b): (u64, u64)| {
            (a.min(b) << 21 | a.max(b)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58
        };
        Self {
            letters: codes().fold(0, |set, code| set | 1 << (code % 64)),
            pairs: codes().zip(codes().skip(1)).map(pair).fold(0, |set, bit| set | 1 << bit),
            chars: codes().count(),
        }
    }

    pub fn may_contain(&self, part: &Self) -> bool {
        (part.letters & !self.letters | part.pairs & !self.pairs) == 0 && part.chars <= self.chars
    }

    /// As `may_contain`, where `part` may have one slip.
    pub fn may_nearly_contain(&self, part: &Self) -> bool {
        (part.letters & !self.letters).count_ones() <= 1
            && (part.pairs & !self.pairs).count_ones() <= 2
    }

    /// How unlike the two are, from 0 to `most_unlikeness(slips)`. `None` where more than `slips`
    /// must lie between them.
    pub fn unlikeness(&self, other: &Self, slips: usize) -> Option<usize> {
        let differing = |a: u64, b: u64, most: usize| {
            let (lost, gained) = ((a & !b).count_ones() as usize, (b & !a).count_ones() as usize);
            (lost.max(gained) <= most).then_some(lost + gained)
        };
        let longer = Some(self.chars.abs_diff(other.chars)).filter(|&longer| longer <= slips)?;
        let pairs = differing(self.pairs, other.pairs, 2 * slips)?;
        Some(longer + pairs + differing(self.letters, other.letters, slips)?)
    }

    pub fn most_unlikeness(slips: usize) -> usize {
        7 * slips
    }
}
