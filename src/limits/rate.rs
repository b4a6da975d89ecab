//! An allowance that is earned back at a steady rate, and that may be overdrawn. Rate-limiting
//! libraries have no debts, and so cannot charge for what a request turns out to have cost.

use std::time::Duration;

/// Times are monotonic, since a step back of the wall clock would lock out every recent address.
#[derive(Clone, Copy)]
pub struct Rate {
    at_once: u32,
    earned_back_in: Duration,
    time_to_earn_one: Duration,
}

/// The moment from which an allowance is whole again.
#[derive(Clone, Copy, Default)]
pub struct WholeAt(pub Duration);

impl Rate {
    /// `None`, for no limit, where `at_once` is 0.
    pub fn new(at_once: u32, earned_back_in: Duration) -> Option<Self> {
        let time_to_earn_one = earned_back_in.checked_div(at_once)?;
        Some(Self { at_once, earned_back_in, time_to_earn_one })
    }

    pub fn at_once(self) -> u32 {
        self.at_once
    }

    fn time_to_earn(self, count: u32) -> Duration {
        self.time_to_earn_one.saturating_mul(count)
    }

    /// Takes `count`, or the whole allowance if that is less. Otherwise it says how long to wait.
    pub fn take(self, state: &mut WholeAt, count: u32, now: Duration) -> Result<(), Duration> {
        let after = state.0.max(now) + self.time_to_earn(count.min(self.at_once));
        match after.checked_sub(now + self.time_to_earn(self.at_once)) {
            Some(wait) if !wait.is_zero() => Err(wait),
            _ => {
                state.0 = after;
                Ok(())
            }
        }
    }

    /// Takes `amount`, even if there is not that much left.
    pub fn owe(self, state: &mut WholeAt, amount: f64, now: Duration) {
        state.0 = state.0.max(now) + self.time_to_earn_one.mul_f64(amount);
    }

    /// How long until the debt has shrunk to one whole allowance. `None` if it is smaller already.
    pub fn wait_if_used_twice(self, state: WholeAt, now: Duration) -> Option<Duration> {
        state.0.checked_sub(now + self.earned_back_in * 2)
    }
}
