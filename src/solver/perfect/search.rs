//! Branch and bound over the positions of one table.

use std::cell::OnceCell;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::candidates::Candidates;
use super::effort::{Effort, Stopped};
use super::known::{Known, Memory};
use super::legal::ByHint;
use super::node::{Node, at_a_glance};
use super::table::{Index, Table};
use crate::rules::{Item, Puzzle, Turn};
use crate::solver::blocks::Blocks;
use crate::solver::plan::Plan;

pub struct Search<'a> {
    pub puzzle: &'a Puzzle,
    pub table: &'a Table,
    pub memory: &'a Memory,
    pub effort: &'a Effort<'a>,
}

/// A node whose guesses are being tried.
struct OpenNode<'a> {
    node: &'a Node<'a>,
    branches: usize,
    /// The node's legal guesses, laid out when a part first needs its own.
    legal: OnceLock<(Vec<Item>, Option<Blocks<'a>>)>,
}

impl Search<'_> {
    /// Tries the guesses of `node` on all cores, and leaves the cheapest in `best`, which may begin
    /// as a plan to beat. A tie goes to the guess that was listed first, so every run gives the
    /// same.
    pub fn improve(&self, node: &Node, best: &mut Known) -> Result<(), Stopped> {
        let mut candidates = Candidates::new(self.puzzle, self.table, node);
        let opened = OpenNode { node, branches: candidates.branches, legal: OnceLock::new() };
        let leader = Mutex::new((best, 0));
        let leader = || leader.lock().unwrap_or_else(PoisonError::into_inner);
        let in_order = std::iter::from_fn(|| {
            let ceiling = leader().0.cost;
            candidates.next_under(ceiling).map(|candidate| (candidate.guess, ceiling))
        });
        in_order.zip(1..).par_bridge().try_for_each(|((guess, ceiling), place)| {
            self.effort.go_on(node.turns)?;
            let known = self.try_guess(&opened, guess, ceiling)?;
            let (best, best_place) = &mut *leader();
            if known.is_exact && (known.cost, place) < (best.cost, *best_place) {
                (**best, *best_place) = (known, place);
            }
            Ok(())
        })
    }

    /// Exact where the cost is under `ceiling`. Otherwise it may be a floor, of `ceiling` at least.
    fn solve(&self, node: &Node, ceiling: u32) -> Result<Known, Stopped> {
        let key = node.key(self.table);
        let floor = match self.memory.recall(key) {
            Some(known) if known.is_exact || known.cost >= ceiling => return Ok(known),
            known => known.map_or(0, |known| known.cost),
        };
        self.effort.go_on(node.turns)?;
        let mut candidates = Candidates::new(self.puzzle, self.table, node);
        let opened = OpenNode { node, branches: candidates.branches, legal: OnceLock::new() };
        let (mut best, mut ceiling) = (Known::at_least(u32::MAX), ceiling);
        while ceiling > floor
            && let Some(candidate) = candidates.next_under(ceiling)
        {
            let known = self.try_guess(&opened, candidate.guess, ceiling)?;
            if known.cost < best.cost {
                (ceiling, best) = (ceiling.min(known.cost), known);
            }
        }
        if !best.is_exact {
            best.cost = best.cost.min(candidates.lowest_passed_over);
        }
        self.memory.remember(key, best.clone());
        Ok(best)
    }

    /// Exact where `guess` costs less than `ceiling`, and otherwise a floor of `ceiling` at least.
    /// Most guesses are ruled out by a glance at their parts, or by solving the small parts, so
    /// that work comes first.
    fn try_guess<'a>(
        &'a self,
        opened: &OpenNode<'a>,
        guess: Index,
        ceiling: u32,
    ) -> Result<Known, Stopped> {
        let (table, node, measure) = (self.table, opened.node, opened.node.measure.next());
        let class = |&secret: &Index| table.class(guess, secret);
        let mut left: Vec<Index> = node.secrets.iter().copied().filter(|&it| it != guess).collect();
        left.sort_by_key(class);
        let mut parts: Vec<(&[Index], Known)> = (left.chunk_by(|a, b| class(a) == class(b)))
            .map(|secrets| {
                (secrets, Known::at_least(measure.floor(secrets.len(), 1, opened.branches)))
            })
            .collect();
        parts.sort_by_key(|(secrets, _)| secrets.len());
        let floors = parts.iter().map(|(_, known)| known.cost);
        let mut total = node.measure.of_a_guess(node.secrets.len()) + floors.sum::<u32>();

        for (secrets, known) in &mut parts {
            // Under a mode, a key needs the part's legal guesses, which are slow to list.
            let key = || Node { secrets, turns: &[], legal: None, measure }.key(table);
            let may_recall = node.legal.is_none() && secrets.len() > 3;
            let recalled = may_recall.then(|| self.memory.recall(key())).flatten();
            total += known.raise(recalled.unwrap_or_else(|| at_a_glance(table, secrets, measure)));
            if total >= ceiling {
                return Ok(Known::at_least(total));
            }
        }
        let (guess, by_hint) = (table.item(guess), OnceCell::new());
        for (secrets, known) in parts.iter_mut().filter(|(_, known)| !known.is_exact) {
            let turn = Turn { guess, mark: self.puzzle.score(guess, table.item(secrets[0])) };
            let (turns, legal) =
                ([node.turns, &[turn]].concat(), self.legal_after(opened, turn, &by_hint));
            let part = Node { secrets, turns: &turns, legal: legal.as_deref(), measure };
            total += known.raise(self.solve(&part, known.cost + (ceiling - total))?);
            if total >= ceiling {
                return Ok(Known::at_least(total));
            }
        }
        let plan =
            |(secrets, known): (&[Index], Known)| Some((table.item(secrets[0]), known.plan?));
        Ok(Known::exactly(
            total,
            Some(Plan { guess, parts: parts.into_iter().filter_map(plan).collect() }),
        ))
    }

    /// `None` where every guess is always legal. `by_hint` is kept for the other parts of the guess.
    fn legal_after<'a>(
        &'a self,
        opened: &OpenNode<'a>,
        turn: Turn,
        by_hint: &OnceCell<ByHint>,
    ) -> Option<Vec<Index>> {
        let before = opened.node.legal?;
        let (guesses, blocks) = opened.legal.get_or_init(|| {
            let guesses: Vec<Item> = before.iter().map(|&guess| self.table.item(guess)).collect();
            let blocks = Blocks::new(self.puzzle, &guesses);
            (guesses, blocks)
        });
        let by_hint =
            by_hint.get_or_init(|| ByHint::new(self.puzzle, turn.guess, guesses, blocks.as_ref()));
        let places = by_hint.legal_after(self.puzzle, turn, guesses);
        Some(places.into_iter().map(|place| before[place as usize]).collect())
    }
}
