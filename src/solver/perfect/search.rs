//! Branch and bound over the positions of one table.

use std::cell::OnceCell;
use std::sync::{Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::candidates::Candidates;
use super::known::{Known, Memory};
use super::legal::ByHint;
use super::node::{Node, at_a_glance};
use super::table::{Index, Table};
use super::{Effort, Stopped};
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
struct Opened<'a> {
    node: &'a Node<'a>,
    branches: usize,
    /// The node's legal guesses, laid out when a part first needs its own.
    legal: OnceLock<(Vec<Item>, Option<Blocks<'a>>)>,
}

/// The secrets that give a guess one hint.
struct Part<'a> {
    secrets: &'a [Index],
    known: Known,
    legal: Option<Vec<Index>>,
}

impl Search<'_> {
    /// Tries the guesses of `node` on all cores, and leaves the cheapest in `best`, which may begin
    /// as a plan to beat. Of two as cheap, the one whose turn came first is kept on every run.
    pub fn improve(&self, node: &Node, best: &mut Known) -> Result<(), Stopped> {
        let mut candidates = Candidates::new(self.puzzle, self.table, node);
        let opened = Opened { node, branches: candidates.branches, legal: OnceLock::new() };
        let leader = Mutex::new((best, 0));
        let leader = || leader.lock().unwrap_or_else(PoisonError::into_inner);
        let in_order = std::iter::from_fn(|| {
            let ceiling = leader().0.cost;
            candidates.next_under(ceiling).map(|candidate| (candidate.guess, ceiling))
        });
        in_order.zip(1..).par_bridge().try_for_each(|((guess, ceiling), turn)| {
            self.effort.go_on(node.turns)?;
            let known = self.try_guess(&opened, guess, ceiling)?;
            let (best, its_turn) = &mut *leader();
            if known.is_exact && (known.cost, turn) < (best.cost, *its_turn) {
                (**best, *its_turn) = (known, turn);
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
        let opened = Opened { node, branches: candidates.branches, legal: OnceLock::new() };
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
    /// Each part's floor is raised in ever dearer ways, so that most guesses fall to the cheap ones.
    fn try_guess<'a>(
        &'a self,
        opened: &Opened<'a>,
        guess: Index,
        ceiling: u32,
    ) -> Result<Known, Stopped> {
        let (table, node, measure) = (self.table, opened.node, opened.node.measure.next());
        let class = |&secret: &Index| table.class(guess, secret);
        let mut left: Vec<Index> = node.secrets.iter().copied().filter(|&it| it != guess).collect();
        left.sort_by_key(class);
        let part = |secrets| {
            let known = Known::at_least(measure.floor(<[_]>::len(secrets), 1, opened.branches));
            Part { secrets, known, legal: None }
        };
        let mut parts: Vec<Part> = left.chunk_by(|a, b| class(a) == class(b)).map(part).collect();
        parts.sort_by_key(|part| std::cmp::Reverse(part.secrets.len()));
        let floors = parts.iter().map(|part| part.known.cost);
        let mut total = node.measure.of_a_guess(node.secrets.len()) + floors.sum::<u32>();

        let (mut turns, by_hint) = (node.turns.to_vec(), OnceCell::new());
        for step in [Step::Glance, Step::Probe, Step::Solve] {
            for part in parts.iter_mut().filter(|part| !part.known.is_exact) {
                let (secrets, floor) = (part.secrets, part.known.cost);
                let known = if step == Step::Glance {
                    let is_free = node.legal.is_none() && secrets.len() > 3;
                    let key = || Node { secrets, turns: &[], legal: None, measure }.key(table);
                    let recalled = is_free.then(|| self.memory.recall(key())).flatten();
                    recalled.unwrap_or_else(|| at_a_glance(table, secrets, measure))
                } else {
                    let guess = table.item(guess);
                    let turn =
                        Turn { guess, mark: self.puzzle.score(guess, table.item(secrets[0])) };
                    turns.splice(node.turns.len().., [turn]);
                    if part.legal.is_none() {
                        part.legal = self.legal_after(opened, turn, &by_hint);
                    }
                    let room = if step == Step::Probe { 1 } else { ceiling - total };
                    let legal = part.legal.as_deref();
                    self.solve(&Node { secrets, turns: &turns, legal, measure }, floor + room)?
                };
                if known.cost >= floor {
                    (total, part.known) = (total + (known.cost - floor), known);
                }
                if total >= ceiling {
                    return Ok(Known::at_least(total));
                }
            }
        }
        let plan = |part: Part| Some((table.item(part.secrets[0]), part.known.plan?));
        let parts = parts.into_iter().filter_map(plan).collect();
        Ok(Known::exactly(total, Some(Plan { guess: table.item(guess), parts })))
    }

    /// `None` where every guess is always legal. `by_hint` is kept for the other parts of the guess.
    fn legal_after<'a>(
        &'a self,
        opened: &Opened<'a>,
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

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// What is remembered, or plain to see.
    Glance,
    /// Whether the part can cost as little as its floor.
    Probe,
    Solve,
}
