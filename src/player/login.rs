//! The few fields of a player's record that checking their credential needs.

use minicbor::{Decode, Encode};

use super::leaderboard::Leaderboard;
use super::record::{Life, lifetime};
use crate::cbor;
use crate::clock::Moment;
use crate::game::Handle;
use crate::secret::Credential;

/// Each field has the number that it has in `Player`. It is only ever read.
#[derive(Encode, Decode)]
pub struct Login {
    #[n(0)]
    life: Life,
    #[cbor(n(1), with = "cbor")]
    pub handle: Handle,
    #[n(2)]
    pub token: Option<Credential>,
    #[n(6)]
    has_finished_a_game: bool,
    #[n(12)]
    stale_leaderboards: Vec<Leaderboard>,
    #[n(16)]
    stale_rooms: Vec<String>,
}

impl Login {
    /// When the record would expire if it were stored now. `None` unless the player is active, and
    /// all that shows them is up to date.
    pub fn expiry_if_in_order(&self, now: Moment) -> Option<Moment> {
        let is_up_to_date = self.stale_leaderboards.is_empty() && self.stale_rooms.is_empty();
        (self.life == Life::Active && is_up_to_date)
            .then(|| now + lifetime(self.has_finished_a_game))
    }
}
