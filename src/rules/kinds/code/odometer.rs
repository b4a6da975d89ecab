//! Every row of a code in dictionary order, each made from the one before it with no division.

use crate::rules::item::Item;

pub struct Odometer {
    /// The next row, a byte for each position. `None` after the last.
    row: Option<u128>,
    length: usize,
    may_repeat: bool,
    /// A bit for each symbol that a further position could take.
    free: u128,
}

impl Odometer {
    /// There are under 128 `symbols`, and at least `length` unless they `may_repeat`.
    pub fn new(symbols: usize, length: usize, may_repeat: bool) -> Self {
        let mut odometer = Self { row: None, length, may_repeat, free: (1 << symbols) - 1 };
        odometer.row = Some(odometer.fill(0, 0));
        odometer
    }

    /// `row` with the lowest of `choices` at the empty position `at`.
    fn put(&mut self, row: u128, at: usize, choices: u128) -> u128 {
        let symbol = choices.trailing_zeros();
        if !self.may_repeat {
            self.free &= !(1 << symbol);
        }
        row | u128::from(symbol) << (8 * at)
    }

    /// The first row that begins with the `from` symbols of `start`.
    fn fill(&mut self, start: u128, from: usize) -> u128 {
        (from..self.length).fold(start, |row, at| self.put(row, at, self.free))
    }

    fn after(&mut self, mut row: u128) -> Option<u128> {
        for at in (0..self.length).rev() {
            let symbol = row >> (8 * at);
            row ^= symbol << (8 * at);
            self.free |= 1 << symbol;
            let higher = self.free & u128::MAX << (symbol + 1);
            if higher != 0 {
                let start = self.put(row, at, higher);
                return Some(self.fill(start, at + 1));
            }
        }
        None
    }
}

impl Iterator for Odometer {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        let row = self.row?;
        self.row = self.after(row);
        Some(Item(row))
    }
}
