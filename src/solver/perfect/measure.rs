//! What perfect play keeps low, and how low it can be.

/// How the play of a set of secrets is priced.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// The guesses that find each secret, added up.
    Guesses,
    /// The secrets that are not found with this many guesses.
    LostAfter(u8),
}

impl Measure {
    /// The measure of each part that a guess leaves.
    pub fn next(self) -> Self {
        match self {
            Self::Guesses => self,
            Self::LostAfter(left) => Self::LostAfter(left.saturating_sub(1)),
        }
    }

    /// What one guess at `secrets` costs, beside its parts.
    pub fn of_a_guess(self, secrets: usize) -> u32 {
        if self == Self::Guesses { secrets as u32 } else { 0 }
    }

    /// The cost of trying `secrets` one by one. No sensible play costs more.
    pub fn one_by_one(self, secrets: usize) -> u32 {
        self.floor(secrets, 1, 1)
    }

    /// The least that `secrets` can cost when they lie in `parts` parts, and no guess leaves more than
    /// `branches` parts. One guess finds one secret of each part at best, two guesses find
    /// 1 + `branches`, and so on.
    pub fn floor(self, secrets: usize, parts: usize, branches: usize) -> u32 {
        let found = std::iter::successors(Some(0), |found| Some(parts + branches * found));
        let mut not_found = found.map_while(|found| (secrets > found).then(|| secrets - found));
        match self {
            Self::Guesses => not_found.sum::<usize>() as u32,
            Self::LostAfter(left) => not_found.nth(left.into()).unwrap_or(0) as u32,
        }
    }

    /// Tells measures apart in the key of a remembered position.
    pub fn key(self) -> u128 {
        match self {
            Self::Guesses => 0,
            Self::LostAfter(left) => 1 + u128::from(left),
        }
    }
}
