//! A leaderboard's members in order, where the place of any is found without counting those ahead.

use super::model::{Id, Score};

pub type Ranking = indexset::BTreeSet<(Score, Id)>;

/// A node is allocated whole, and most leaderboards are a small group's.
const NODE_SIZE: usize = 32;

pub fn empty() -> Ranking {
    Ranking::with_maximum_node_size(NODE_SIZE)
}
