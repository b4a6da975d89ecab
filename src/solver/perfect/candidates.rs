//! The guesses worth trying in a position, the most promising first.

use std::collections::HashSet;

use super::node::Node;
use super::part_counts::part_counts;
use super::table::{Class, Index, Table};
use crate::rules::{Mode, Puzzle, Relabellings};

/// With fewer secrets, to look for a code's symmetries takes longer than it saves.
const MIN_FOR_SYMMETRY: usize = 12;

/// The fields' order is the order in which guesses with as many parts are tried.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    /// What the sizes of its parts say that it costs at least.
    pub floor: u32,
    /// The sum of those sizes' squares.
    spread: u32,
    pub guess: Index,
}

pub struct Candidates<'a> {
    puzzle: &'a Puzzle,
    table: &'a Table,
    node: &'a Node<'a>,
    part_counts: Vec<u16>,
    /// No guess leaves more unsolved parts, here or in any position that follows.
    pub branches: usize,
    /// Guesses with more parts than this have been listed.
    next_count: u16,
    /// The guesses that have been listed and not yet handed out, the best last.
    waiting: Vec<Candidate>,
    /// The lowest floor among the guesses that were passed over for costing too much.
    pub lowest_passed_over: u32,
    relabellings: Option<Relabellings>,
    splits_met: HashSet<u128>,
    /// By class, the size and the key of a part. It is all 0 between guesses.
    tally: Vec<(u32, u128)>,
}

impl<'a> Candidates<'a> {
    pub fn new(puzzle: &'a Puzzle, table: &'a Table, node: &'a Node) -> Self {
        let part_counts = part_counts(table, node.secrets, node.legal);
        let most = part_counts.iter().copied().max().unwrap_or(0);
        let mut candidates = Self {
            puzzle,
            table,
            node,
            part_counts,
            branches: most.into(),
            next_count: most,
            waiting: Vec::new(),
            lowest_passed_over: u32::MAX,
            relabellings: None,
            splits_met: HashSet::new(),
            tally: Vec::new(),
        };
        let all_could_win = candidates.with_parts(most).all(|guess| candidates.could_win(guess));
        candidates.branches -= usize::from(all_could_win);
        candidates
    }

    /// The next guess that might cost less than `ceiling`. The ceiling never rises from call to
    /// call.
    pub fn next_under(&mut self, ceiling: u32) -> Option<Candidate> {
        loop {
            match self.waiting.pop() {
                Some(candidate) if candidate.floor < ceiling => return Some(candidate),
                Some(candidate) => _ = self.passes_over(candidate.floor, ceiling),
                None if self.next_count < 2 => return None,
                None if self.passes_over(self.floor_by_count(true), ceiling) => return None,
                None => self.list_next(ceiling),
            }
        }
    }

    fn passes_over(&mut self, floor: u32, ceiling: u32) -> bool {
        if floor >= ceiling {
            self.lowest_passed_over = self.lowest_passed_over.min(floor);
        }
        floor >= ceiling
    }

    fn could_win(&self, guess: Index) -> bool {
        self.node.secrets.binary_search(&guess).is_ok()
    }

    fn with_parts(&self, count: u16) -> impl Iterator<Item = Index> {
        let places = (0..).zip(&self.part_counts).filter(move |&(_, &parts)| parts == count);
        places.map(|(at, _)| self.node.legal.map_or(at, |legal| legal[at as usize]))
    }

    /// The least that a guess with `next_count` parts can cost.
    fn floor_by_count(&self, could_win: bool) -> u32 {
        let (Node { secrets, measure, .. }, won) = (self.node, usize::from(could_win));
        let parts = usize::from(self.next_count) - won;
        let floor = |secrets, parts| measure.next().floor(secrets, parts, self.branches);
        // A guess that cannot win has one more part for the secrets to spread over.
        let without_a_win = floor(secrets.len(), self.next_count.into());
        measure.of_a_guess(secrets.len()) + floor(secrets.len() - won, parts).min(without_a_win)
    }

    /// Lists the guesses with `next_count` parts, less those that are no better than another.
    fn list_next(&mut self, ceiling: u32) {
        if self.tally.is_empty() {
            self.tally = vec![(0, 0); self.table.classes.last().map_or(0, |&it| it as usize + 1)];
            let is_worth_it = self.node.secrets.len() >= MIN_FOR_SYMMETRY;
            self.relabellings =
                is_worth_it.then(|| self.puzzle.relabellings(self.node.turns)).flatten();
        }
        let must_win = self.passes_over(self.floor_by_count(false), ceiling);
        let guesses = self.with_parts(self.next_count);
        let guesses = guesses.filter(|&guess| {
            (!must_win || self.could_win(guess)) && self.is_first_of_its_kind(guess)
        });
        let mut met = Vec::new();
        for guess in guesses.collect::<Vec<_>>() {
            let (candidate, split) = self.weigh(guess, &mut met);
            // Under a mode, guesses that split alike may leave different guesses legal.
            if !self.passes_over(candidate.floor, ceiling)
                && (self.puzzle.rules().mode != Mode::Normal || self.splits_met.insert(split))
            {
                self.waiting.push(candidate);
            }
        }
        self.waiting.sort_unstable_by(|one, other| other.cmp(one));
        self.next_count -= 1;
    }

    /// False where an earlier twin, or an earlier code by symmetry, is just as good.
    fn is_first_of_its_kind(&self, guess: Index) -> bool {
        if let Some(relabellings) = &self.relabellings {
            return relabellings.is_first(&self.puzzle.row(self.table.item(guess)));
        }
        let twins = &self.table.first_twins;
        let is_twin = |&other: &Index| twins[other as usize] == twins[guess as usize];
        twins.get(guess as usize).is_none_or(|&first| first == guess)
            || !self.could_win(guess)
            || self.node.secrets.iter().copied().find(is_twin) == Some(guess)
    }

    /// `guess` as a candidate, and a key that is equal for guesses that split the secrets alike.
    /// `met` is room to work in.
    fn weigh(&mut self, guess: Index, met: &mut Vec<Class>) -> (Candidate, u128) {
        let Node { secrets, measure, .. } = self.node;
        for &secret in secrets.iter().filter(|&&secret| secret != guess) {
            let class = self.table.class(guess, secret);
            let (size, key) = &mut self.tally[usize::from(class)];
            if *size == 0 {
                met.push(class);
            }
            (*size, *key) = (*size + 1, key.wrapping_add(self.table.keys[secret as usize]));
        }
        let mut candidate =
            Candidate { floor: measure.of_a_guess(secrets.len()), spread: 0, guess };
        let mut split = 0u128;
        for class in met.drain(..) {
            let (size, key) = std::mem::take(&mut self.tally[usize::from(class)]);
            candidate.floor += measure.next().floor(size as usize, 1, self.branches);
            candidate.spread += size * size;
            // The plain sum of the parts' keys is the same for every split.
            split = split.wrapping_add(key.wrapping_mul(key));
        }
        (candidate, split)
    }
}
