//! Guesses at a code that must split the remaining secrets alike, so that a solver weighs only one.
//!
//! A guess is passed over only if renaming its symbols or swapping its positions gives an equally
//! good one that comes earlier in the pack's order. So the guess that wins a tie is always kept.

use std::mem::replace;

use super::row::{self, Row};
use crate::rules::hint::Slot;
use crate::rules::item::Turn;
use crate::rules::settings::{Feedback, Mode, Repeats, Rules};

/// The default passes over nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Symmetry {
    symbols: Vec<SymbolUse>,
    /// For each position, the nearest earlier position that no turn has told apart from it.
    twins: Vec<Option<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum SymbolUse {
    Freely,
    /// Only to the right of this symbol, which would do as well.
    After(u16),
    Never,
}

impl Symmetry {
    /// `turns` come with the rows of their guesses, and `secrets` are all that fit them.
    pub fn of_code(
        rules: &Rules,
        symbol_count: usize,
        turns: &[(Row, Turn)],
        secrets: impl Iterator<Item = Row>,
    ) -> Self {
        // Strict mode may allow one ruled-out symbol where it refuses another.
        let mut is_possible = vec![rules.mode == Mode::Strict; symbol_count];
        let mut unseen = is_possible.iter().filter(|&&is_possible| !is_possible).count();
        for row in secrets {
            if unseen == 0 {
                break;
            }
            for &symbol in &row {
                unseen -= usize::from(!replace(&mut is_possible[usize::from(symbol)], true));
            }
        }

        let (mut last_ruled_out, mut last_untried) = (None, None);
        let symbols = (0u16..).zip(is_possible).map(|(symbol, is_possible)| {
            if !is_possible {
                match last_ruled_out.replace(symbol) {
                    None => SymbolUse::Freely,
                    Some(earlier) if rules.repeats == Some(Repeats::None) => {
                        SymbolUse::After(earlier)
                    }
                    Some(_) => SymbolUse::Never,
                }
            } else if turns.iter().all(|(row, _)| !row.contains(&symbol)) {
                last_untried.replace(symbol).map_or(SymbolUse::Freely, SymbolUse::After)
            } else {
                SymbolUse::Freely
            }
        });

        let is_green = |turn: &Turn, at| {
            rules.feedback == Feedback::Slots
                && row::slots(turn.mark).nth(at) == Some(Slot::Correct)
        };
        let alike = |a: usize, b: usize| {
            turns
                .iter()
                .all(|(row, turn)| row[a] == row[b] && is_green(turn, a) == is_green(turn, b))
        };
        let twins = (0..rules.row_length()).map(|at| (0..at).rfind(|&earlier| alike(earlier, at)));
        Self { symbols: symbols.collect(), twins: twins.collect() }
    }

    /// Whether a kept guess that begins with `start` may go on with `symbol`.
    pub fn allows(&self, start: &[u16], symbol: u16) -> bool {
        let in_order =
            self.twins.get(start.len()).copied().flatten().is_none_or(|twin| start[twin] <= symbol);
        in_order
            && match self.symbols.get(usize::from(symbol)) {
                None | Some(SymbolUse::Freely) => true,
                Some(SymbolUse::After(earlier)) => start.contains(earlier),
                Some(SymbolUse::Never) => false,
            }
    }

    pub fn keeps_all(&self) -> bool {
        self.twins.iter().all(Option::is_none)
            && self.symbols.iter().all(|&it| it == SymbolUse::Freely)
    }

    pub fn keeps(&self, row: &[u16]) -> bool {
        (0..row.len()).all(|at| self.allows(&row[..at], row[at]))
    }
}
