//! How a member takes over from a host who is absent.
//!
//! Nobody sends a heartbeat. A member makes a claim, which the host sees in the room's stream, and a
//! host who does not answer it in time is taken to be absent. A host may miss a claim by accident, so
//! taking over gives no power over those who were there first: the new host cannot remove them, and
//! the earliest member can take the room back at once.

use std::time::Duration;

use uuid::Uuid;

use super::record::{HostClaim, Member, Room};
use crate::clock::Moment;

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
const TIME_TO_FOLLOW_UP: Duration = Duration::from_secs(60);

impl Room {
    /// Whether `player` is a member who was in the room before its host.
    pub fn joined_before_host(&self, player: Uuid) -> bool {
        let mut earlier = self.members.iter().take_while(|&member| Some(member) != self.host());
        earlier.any(|member| member.id == player)
    }

    /// `member` asks to be host, or to stay host. Safe to repeat.
    pub fn claim_host(&mut self, member: Uuid, now: Moment) {
        let is_asking = |other: &Member| other.id == member;
        if self.host().is_some_and(is_asking) {
            self.dismiss_claim();
        } else if self.members.first().is_some_and(is_asking) {
            (self.acting_host, self.claim) = (None, None);
        } else if self.claim.is_none() {
            self.claim = Some(HostClaim { player: member, due_at: now + TIME_TO_ANSWER });
        } else if self.claim.is_some_and(|claim| claim.player == member && claim.due_at <= now) {
            (self.acting_host, self.claim) = (Some(member), None);
        }
    }

    /// The host has shown that they are there.
    pub fn dismiss_claim(&mut self) {
        self.claim = None;
    }

    pub fn drop_lapsed_claim(&mut self, now: Moment) {
        self.claim.take_if(|claim| claim.due_at + TIME_TO_FOLLOW_UP <= now);
    }
}
