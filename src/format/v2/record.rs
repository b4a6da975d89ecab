//! A record: what version 1 holds of it, and the rest.

use serde::{Deserialize, Serialize};

use crate::player::Player;

#[derive(Serialize, Deserialize)]
pub struct Record<V1> {
    pub base: V1,
    pub additions: Vec<Addition>,
}

/// A record has only those that it uses. A new variant goes at the end.
#[derive(Serialize, Deserialize)]
pub enum Addition {
    /// A player's: `later_wins` for each of their open games.
    LaterWins(Vec<u32>),
}

impl Addition {
    pub fn of_player(player: &Player) -> Vec<Self> {
        let later_wins = || player.open.iter().map(|open| open.later_wins);
        let is_used = later_wins().any(|wins| wins > 0);
        Vec::from_iter(is_used.then(|| Self::LaterWins(later_wins().collect())))
    }

    pub fn add_to_player(self, mut player: Player) -> Player {
        let Self::LaterWins(counts) = self;
        player.open.iter_mut().zip(counts).for_each(|(open, wins)| open.later_wins = wins);
        player
    }
}
