//! What a link does to the player who takes an account's place.

use uuid::Uuid;

use super::record::{Life, Player};
use crate::clock::Moment;

impl Player {
    /// Whether they have begun a game or imported stats, which a link would lose.
    pub fn is_in_use(&self) -> bool {
        self.has_finished_a_game || !self.recent.is_empty() || !self.open.is_empty()
    }

    pub fn can_be_linked(&self) -> bool {
        self.life == Life::Active && !self.has_account()
    }

    /// Makes them the holder of `account`. They take over the ban, tries and groups of its `last`
    /// holder, and that holder's name if they have none.
    pub fn succeed(&mut self, last: &Self, account: Uuid, now: Moment) {
        self.account = Some(account);
        (self.external_id, self.signs_in_by_jwt) = (last.external_id.clone(), last.signs_in_by_jwt);
        self.set_banned(self.is_banned || last.is_banned);
        self.rename(self.name.clone().or(last.name.clone()), now);
        for spent in &last.tries {
            if self.tries.iter().all(|own| own.day.id != spent.day.id) {
                self.tries.push(*spent);
            }
        }
        for membership in &last.groups {
            // Past the limit, their own groups come first.
            _ = self.set_membership(&membership.group, true, now);
        }
    }

    /// Takes all their wins off the lists, and those of the games that they have begun too.
    pub fn strike_everything(&mut self) {
        self.outdate_results();
        self.placings.iter_mut().for_each(|win| win.is_struck = true);
        self.stats.iter_mut().for_each(|stats| stats.totals.clear());
        self.open.iter_mut().for_each(|game| game.is_struck = true);
    }
}
