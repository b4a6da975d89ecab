//! Scoring one guess against 64 secrets at once, for a row of any length.
//!
//! A hint is worked out as a few digits: one for each position under `slots`, and else the exact
//! and the misplaced count. The functions are `inline(always)` so that they take on the CPU features
//! of their caller.

use std::array::from_fn;

use smallvec::SmallVec;

use super::lanes::{LANES, LaneScorer, Lanes};
use super::row;
use crate::rules::item::Mark;
use crate::rules::settings::{Feedback, Rules};

pub struct LaneGuess {
    feedback: Feedback,
    copies_run_out: bool,
    /// Each symbol of the guess once, with the positions that it is in.
    symbols: SmallVec<[(u8, SmallVec<[u8; 16]>); 8]>,
    digits: u32,
    /// Every digit is under this.
    radix: u16,
    /// What a digit takes in a `Mark`.
    bits: usize,
    win: Mark,
}

impl LaneGuess {
    /// Every symbol is under 256.
    pub fn new(rules: &Rules, guess: &[u16]) -> Self {
        let firsts = (0..guess.len()).filter(|&at| !guess[..at].contains(&guess[at]));
        let places = |symbol| (0..).zip(guess).filter(move |&(_, &it)| it == symbol).map(|it| it.0);
        let (digits, radix, bits) = match rules.feedback {
            Feedback::Slots => (guess.len() as u32, 3, 2),
            _ => (2, guess.len() as u16 + 1, 5),
        };
        Self {
            feedback: rules.feedback,
            copies_run_out: row::copies_run_out(rules),
            symbols: firsts.map(|at| (guess[at] as u8, places(guess[at]).collect())).collect(),
            win: row::score(rules, guess, guess),
            digits,
            radix,
            bits,
        }
    }

    /// A bit for each of `secrets` that would give `mark`.
    #[inline(always)]
    pub fn fitting(&self, secrets: &[Lanes<u8>], mark: Mark) -> u64 {
        let mut differs = [0u8; LANES];
        self.each_digit(
            secrets,
            #[inline(always)]
            |place, digits| {
                let wanted = (mark.hint_bits() >> (self.bits * place)) as u8 % (1 << self.bits);
                differs = from_fn(|lane| differs[lane] | digits[lane] ^ wanted);
            },
        );
        (0..LANES).fold(0, |fits, lane| fits | u64::from(differs[lane] == 0) << lane)
    }

    /// The `Mark` that each of `secrets` would give. A row's mark fits 64 bits.
    #[inline(always)]
    pub fn marks(&self, secrets: &[Lanes<u8>]) -> Lanes<u64> {
        let mut hints = [0; LANES];
        self.each_digit(
            secrets,
            #[inline(always)]
            |place, digits| {
                hints =
                    from_fn(|lane| hints[lane] | u64::from(digits[lane]) << (self.bits * place));
            },
        );
        let win = self.win.hint_bits();
        from_fn(|lane| Mark::new(hints[lane], hints[lane] == win).0 as u64)
    }

    /// Every class is under this. `None` where they do not fit a `u16`.
    pub fn class_count(&self) -> Option<u16> {
        self.radix.checked_pow(self.digits)
    }

    /// A small number for each hint, to count by. Only where there is a `class_count`.
    #[inline(always)]
    pub fn classes(&self, secrets: &[Lanes<u8>]) -> Lanes<u16> {
        let mut classes = [0u16; LANES];
        self.each_digit(
            secrets,
            #[inline(always)]
            |place, digits| {
                let weight = self.radix.pow(place as u32);
                let part = |lane: usize| u16::from(digits[lane]).wrapping_mul(weight);
                classes = from_fn(|lane| classes[lane].wrapping_add(part(lane)));
            },
        );
        classes
    }

    #[inline(always)]
    fn each_digit(&self, secrets: &[Lanes<u8>], mut take: impl FnMut(usize, Lanes<u8>)) {
        let (mut all_exact, mut all_found) = ([0u8; LANES], [0u8; LANES]);
        let uses_up = u8::from(self.copies_run_out);
        for (symbol, places) in &self.symbols {
            let is_at = |at: u8| -> Lanes<u8> {
                let column = &secrets[usize::from(at)];
                from_fn(|lane| u8::from(column[lane] == *symbol))
            };
            let mut exact = [0u8; LANES];
            for &at in places {
                let is_exact = is_at(at);
                exact = from_fn(|lane| exact[lane].wrapping_add(is_exact[lane]));
            }
            all_exact = from_fn(|lane| all_exact[lane].wrapping_add(exact[lane]));
            if self.feedback == Feedback::Exact {
                continue;
            }
            let copies = LaneScorer::count_copies(secrets, *symbol);
            if self.feedback == Feedback::Counts {
                let guessed = places.len() as u8;
                all_found = from_fn(|lane| all_found[lane].wrapping_add(copies[lane].min(guessed)));
                continue;
            }
            let mut unused: Lanes<u8> =
                from_fn(|lane| copies[lane].wrapping_sub(exact[lane] & uses_up.wrapping_neg()));
            for &at in places {
                let is_exact = is_at(at);
                let is_present: Lanes<u8> =
                    from_fn(|lane| u8::from(unused[lane] > 0) & (is_exact[lane] ^ 1));
                unused = from_fn(|lane| unused[lane].wrapping_sub(is_present[lane] & uses_up));
                take(at.into(), from_fn(|lane| is_exact[lane] << 1 | is_present[lane]));
            }
        }
        if self.feedback != Feedback::Slots {
            take(0, all_exact);
        }
        if self.feedback == Feedback::Counts {
            take(1, from_fn(|lane| all_found[lane].wrapping_sub(all_exact[lane])));
        }
    }
}
