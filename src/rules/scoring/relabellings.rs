//! Ways to reorder a code's positions and rename its symbols that leave every turn as it was.
//!
//! `Symmetry` finds the commonest of them at almost no cost. This finds more, for a search that
//! spends much on each guess that it keeps.

use smallvec::SmallVec;

use super::row::{self, Row};
use crate::rules::item::Turn;
use crate::rules::settings::{Feedback, Rules};

/// Only the first positions are reordered, since seven have 5,040 orders.
const MAX_REORDERED: usize = 6;

pub struct Relabellings {
    all: Vec<Relabelling>,
    /// The symbols that no guess has had, in order. Any of them does for any other.
    untried: Row,
}

#[derive(Clone)]
struct Relabelling {
    /// For each position, where its symbol comes from.
    sources: SmallVec<[u8; 16]>,
    /// For each symbol that has been tried, its new name.
    names: SmallVec<[Option<u16>; 16]>,
}

impl Relabellings {
    /// `turns` come with the rows of their guesses.
    pub fn new(rules: &Rules, symbol_count: usize, turns: &[(Row, Turn)]) -> Self {
        let is_untried = |symbol: &u16| turns.iter().all(|(row, _)| !row.contains(symbol));
        let names = SmallVec::from_elem(None, symbol_count);
        let mut all = vec![Relabelling { sources: SmallVec::new(), names }];
        let length = rules.row_length();
        for at in 0..length {
            let sources =
                if at < MAX_REORDERED { 0..length.min(MAX_REORDERED) } else { at..at + 1 };
            let longer = all.iter().flat_map(|start| {
                sources.clone().filter_map(|source| start.extended(source, rules, turns))
            });
            all = longer.collect();
        }
        Self { all, untried: (0..symbol_count as u16).filter(is_untried).collect() }
    }

    /// False where `guess` can be turned into one that comes earlier in the pack's order.
    pub fn is_first(&self, guess: &[u16]) -> bool {
        self.all.iter().all(|Relabelling { sources, names }| {
            let mut untried_met = Row::new();
            let renamed = sources.iter().map(|&source| {
                let symbol = guess[usize::from(source)];
                names[usize::from(symbol)].unwrap_or_else(|| {
                    let met = untried_met.iter().position(|&it| it == symbol);
                    self.untried[met.unwrap_or_else(|| {
                        untried_met.push(symbol);
                        untried_met.len() - 1
                    })]
                })
            });
            renamed.ge(guess.iter().copied())
        })
    }
}

impl Relabelling {
    /// With `source` for the next position, unless that would change a turn.
    fn extended(&self, source: usize, rules: &Rules, turns: &[(Row, Turn)]) -> Option<Self> {
        if self.sources.contains(&(source as u8)) {
            return None;
        }
        let (at, mut longer) = (self.sources.len(), self.clone());
        longer.sources.push(source as u8);
        for (row, turn) in turns {
            let slot = |at| row::slots(turn.mark).nth(at);
            let (name, is_taken) = (Some(row[at]), longer.names.contains(&Some(row[at])));
            let old_name = std::mem::replace(&mut longer.names[usize::from(row[source])], name);
            if old_name != name && (old_name.is_some() || is_taken)
                || rules.feedback == Feedback::Slots && slot(at) != slot(source)
            {
                return None;
            }
        }
        Some(longer)
    }
}
