//! The unsolved boards of a game, and the guess that does the most for all of them.

use std::collections::HashMap;

use super::remaining::{Remaining, fitting};
use super::search::{Best, Position, Solver};
use super::split::{Guesses, Splitter};
use super::strategy::Strategy;
use crate::rules::{Item, Puzzle, Symmetry, Turn};

/// Boards that have had the same hints, and so have the same secrets left. No secret is left to two
/// groups, so all the groups together have no more than one board began with.
pub struct BoardGroup<'a> {
    /// Each board's turns, up to its last.
    pub boards: Vec<&'a [Turn]>,
    pub remaining: Remaining<'a>,
}

impl<'a> BoardGroup<'a> {
    /// `boards` have had the same turns. The group has the `secrets` that fit those turns.
    pub fn new(
        puzzle: &'a Puzzle,
        boards: Vec<&'a [Turn]>,
        secrets: impl Iterator<Item = Item>,
    ) -> Self {
        let remaining = Remaining::new(puzzle, fitting(puzzle, boards[0], secrets));
        Self { boards, remaining }
    }

    /// The boards' secrets all differ. So with as many boards as secrets, each secret solves one.
    fn has_sure_win(&self) -> bool {
        self.remaining.items().len() <= self.boards.len()
    }

    /// The groups into which turn `at` splits this one. A board that the turn solves is left out.
    pub fn after(mut self, at: usize) -> Vec<Self> {
        self.boards.retain(|turns| !turns[at].mark.won());
        let mut parts = alike(self.boards, |turns| turns[at]);
        let Some(last) = parts.pop() else { return Vec::new() };
        let (puzzle, items) = (self.remaining.puzzle(), self.remaining.items());
        let split_off = |boards: Vec<&'a [Turn]>| {
            let items = fitting(puzzle, &boards[0][at..=at], items.iter().copied());
            Self { boards, remaining: Remaining::new(puzzle, items) }
        };
        let mut groups: Vec<Self> = parts.into_iter().map(split_off).collect();
        self.remaining.keep(&last[0][at..=at]);
        groups.push(Self { boards: last, remaining: self.remaining });
        groups
    }
}

/// `boards` in lists with the same `key`, in the order that they first come.
pub fn alike<'a, K: PartialEq>(
    boards: impl IntoIterator<Item = &'a [Turn]>,
    key: impl Fn(&'a [Turn]) -> K,
) -> Vec<Vec<&'a [Turn]>> {
    let mut lists: Vec<Vec<&[Turn]>> = Vec::new();
    for board in boards {
        match lists.iter_mut().find(|list| key(list[0]) == key(board)) {
            Some(list) => list.push(board),
            None => lists.push(vec![board]),
        }
    }
    lists
}

/// The secrets that are left, summed over the boards.
pub fn total_remaining(groups: &[BoardGroup]) -> usize {
    groups.iter().map(|group| group.boards.len() * group.remaining.items().len()).sum()
}

/// What `guess` leaves on average, summed over the boards.
pub fn expected_after(groups: &[BoardGroup], guess: Item) -> f64 {
    groups.iter().map(|it| it.boards.len() as f64 * it.remaining.expected_after(guess)).sum()
}

/// The only guesses worth making, where some are sure to solve a board or no guess can be spared.
pub fn forced_guesses(groups: &[BoardGroup], guesses_left: usize) -> Option<Vec<Item>> {
    let is_any_sure = groups.iter().any(BoardGroup::has_sure_win);
    let open: usize = groups.iter().map(|group| group.boards.len()).sum();
    let wanted = groups.iter().filter(|group| group.has_sure_win() || !is_any_sure);
    (is_any_sure || guesses_left <= open).then(|| secrets_of(wanted))
}

fn secrets_of<'a: 'g, 'g>(groups: impl Iterator<Item = &'g BoardGroup<'a>>) -> Vec<Item> {
    groups.flat_map(|group| group.remaining.items()).copied().collect()
}

impl Solver<'_> {
    /// The best guess after `turns` guesses. Each of `groups` has a secret left.
    pub fn best_for_boards(
        &self,
        groups: &[BoardGroup],
        turns: usize,
        guesses_left: usize,
        budget: u64,
    ) -> Best {
        let forced = forced_guesses(groups, guesses_left);
        let is_last_try = forced.is_some();
        if let [BoardGroup { boards, remaining }] = groups {
            let (turns, secrets) = (&boards[0][..turns], remaining.items());
            return self.best(&Position { turns, secrets, is_last_try }, budget);
        }
        let secrets = forced.unwrap_or_else(|| secrets_of(groups.iter()));
        let joint = JointSplitter::new(self, groups);
        let price = Splitter::work_for_a_guess(self.puzzle, joint.chances.len() + joint.overhead());
        let position = Position { turns: &[], secrets: &secrets, is_last_try };
        self.search(&position, Symmetry::default(), price, budget, |it| joint.cheapest(it))
    }
}

/// Weighs a guess against several groups at once.
struct JointSplitter<'a> {
    /// For each group, its splitter and the weight of its costs in the total.
    splitters: Vec<(Splitter<'a>, f64)>,
    /// For each secret that is left, how likely it is to solve a board.
    chances: HashMap<Item, f64>,
}

impl<'a> JointSplitter<'a> {
    /// What a group adds to the work on each guess, counted in secrets.
    const WORK_FOR_A_GROUP: usize = 16;

    fn new(solver: &'a Solver, groups: &'a [BoardGroup]) -> Self {
        let (mut splitters, mut chances) = (Vec::new(), HashMap::new());
        for BoardGroup { boards, remaining } in groups {
            let (boards, secrets) = (boards.len() as f64, remaining.items());
            let chance = boards / secrets.len() as f64;
            // These two costs are sums over the secrets, and a board counts by their mean.
            let is_sum =
                matches!(solver.model.strategy(), Strategy::ExpectedSize | Strategy::Entropy);
            let splitter = Splitter::new(solver.puzzle, &solver.model, secrets);
            splitters.push((splitter, if is_sum { chance } else { boards }));
            chances.extend(secrets.iter().map(|&secret| (secret, chance)));
        }
        Self { splitters, chances }
    }

    fn overhead(&self) -> usize {
        self.splitters.len() * Self::WORK_FOR_A_GROUP
    }

    /// The first of the cheapest guesses. A guess's cost includes its chance of solving no board,
    /// so that under `ExpectedSize` guesses rank as they do by `expected_after`. The cost is given
    /// as the bits of a float, which sort as the float does since it is never negative.
    fn cheapest(&self, guesses: &Guesses) -> Option<(u64, Item)> {
        let miss = |guess| (1.0 - self.chances.get(guess).unwrap_or(&0.0)).max(0.0);
        let mut totals: Vec<f64> = guesses.items.iter().map(miss).collect();
        for (splitter, weight) in &self.splitters {
            let costs = splitter.costs(guesses);
            totals.iter_mut().zip(costs).for_each(|(total, cost)| *total += weight * cost as f64);
        }
        let weighed = totals.into_iter().map(f64::to_bits).zip(guesses.items.iter().copied());
        weighed.min_by_key(|&(cost, _)| cost)
    }
}
