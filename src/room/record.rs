//! All that is kept of one room. It is one record, so each change to it is atomic.

use std::time::Duration;

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::round::{Attempt, Round, Seat};
use crate::cbor;
use crate::clock::Moment;
use crate::game::{Handle, Role, RoomLink, RoundStatus, Setup, Viewer};
use crate::refusal::{Code, Refusal, Result};

const MAX_MEMBERS: usize = 50;
/// Past this many, the one who was removed longest ago may come back.
const MAX_BARRED: usize = 1000;
const COUNTDOWN: Duration = Duration::from_secs(3);

/// `race`: one secret, and a game for each member. `together`: one game, in which any member guesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[derive(Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoomPlay)]
#[cbor(index_only)]
pub enum Style {
    #[default]
    #[n(0)]
    Race,
    #[n(1)]
    Together,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Room {
    #[n(0)]
    pub code: String,
    #[n(1)]
    pub setup: Setup,
    #[n(2)]
    pub style: Style,
    /// A round's length.
    #[n(3)]
    pub seconds: u16,
    #[n(4)]
    pub version: u64,
    /// In the order of their joining. The first is the host.
    #[n(5)]
    pub members: Vec<Member>,
    /// A digest for each player who was removed, so that no id outlasts its player here.
    #[cbor(n(6), with = "cbor")]
    pub barred: Vec<[u8; 16]>,
    #[n(7)]
    pub round: Option<Round>,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Member {
    #[cbor(n(0), with = "cbor")]
    pub id: Uuid,
    #[cbor(n(1), with = "cbor")]
    pub handle: Handle,
    #[n(2)]
    pub name: Option<String>,
    #[n(3)]
    pub wins: u32,
}

impl Room {
    pub fn member(&self, handle: Handle) -> Option<&Member> {
        self.members.iter().find(|member| member.handle == handle)
    }

    pub fn role_of(&self, viewer: Viewer) -> Role {
        match self.members.iter().position(|member| viewer == Viewer::Player(member.handle)) {
            Some(0) => Role::Host,
            Some(_) => Role::Guest,
            None => Role::Outsider,
        }
    }

    pub fn round_in_play(&self) -> Option<&Round> {
        self.round.as_ref().filter(|round| round.is_in_play())
    }

    fn round_in_play_mut(&mut self) -> Option<&mut Round> {
        self.round.as_mut().filter(|round| round.is_in_play())
    }

    pub fn link_to(&self, round: &Round) -> RoomLink {
        let (code, is_race) = (self.code.clone(), self.style == Style::Race);
        RoomLink { code, round: round.id, ends_at: round.ends_at, is_race }
    }

    /// Safe to repeat. `digest` is the one by which they would be barred.
    pub fn join(&mut self, new: Member, digest: [u8; 16]) -> Result<()> {
        if self.barred.contains(&digest) {
            let detail = "You were removed from this room, and cannot come back.";
            return Err(Refusal::new(Code::Forbidden, detail));
        }
        if self.members.iter().any(|member| member.id == new.id) {
            return Ok(());
        }
        if self.members.len() >= MAX_MEMBERS {
            let detail = format!("This room is full: it has {MAX_MEMBERS} members.");
            return Err(Refusal::new(Code::RoomFull, detail));
        }
        let is_together = self.style == Style::Together;
        if let Some(round) = self.round_in_play_mut().filter(|_| is_together) {
            let shared = round.seats.first().cloned();
            round.seats.extend(shared.map(|seat| Seat { player: new.id, ..seat }));
        }
        self.members.push(new);
        Ok(())
    }

    /// Their result goes with them.
    pub fn leave(&mut self, player: Uuid, now: Moment) {
        self.members.retain(|member| member.id != player);
        self.round.iter_mut().for_each(|round| round.seats.retain(|seat| seat.player != player));
        self.end_round_if_all_have_finished(now);
    }

    pub fn bar(&mut self, player: Uuid, digest: [u8; 16], now: Moment) {
        self.leave(player, now);
        if !self.barred.contains(&digest) {
            self.barred.push(digest);
            self.barred.drain(..self.barred.len().saturating_sub(MAX_BARRED));
        }
    }

    pub fn start_round(&mut self, id: Uuid, now: Moment) -> Result<()> {
        if self.round_in_play().is_some() {
            let detail = "A round is in play. The next can start once it is over.";
            return Err(Refusal::new(Code::RoundInPlay, detail));
        }
        let seat = |it: &Member| Seat { player: it.id, attempt: Attempt::default(), rank: None };
        self.round = Some(Round {
            id,
            number: self.round.as_ref().map_or(0, |last| last.number).saturating_add(1),
            starts_at: now + COUNTDOWN,
            ends_at: now + COUNTDOWN + Duration::from_secs(self.seconds.into()),
            over_at: None,
            seats: self.members.iter().map(seat).collect(),
        });
        Ok(())
    }

    /// Notes how far a game of the round `id` has got. A game with no `owner` is everyone's.
    pub fn note(&mut self, id: Uuid, owner: Option<Handle>, attempt: &Attempt) {
        let player = owner.map(|handle| self.member(handle).map(|member| member.id));
        let Some(round) = self.round_in_play_mut().filter(|round| round.id == id) else { return };
        for seat in &mut round.seats {
            if player.is_none_or(|it| it == Some(seat.player)) && seat.attempt.is_behind(attempt) {
                seat.attempt.clone_from(attempt);
            }
        }
    }

    pub fn end_round_if_all_have_finished(&mut self, now: Moment) {
        let has_finished = |seat: &Seat| seat.attempt.finish.is_some();
        if self.round_in_play().is_some_and(|round| round.seats.iter().all(has_finished)) {
            self.end_round(now);
        }
    }

    pub fn end_round(&mut self, at: Moment) {
        let Some(round) = self.round.as_mut().filter(|round| round.is_in_play()) else { return };
        round.end(at);
        for member in &mut self.members {
            let is_first = round.seat_of(member.id).is_some_and(|seat| seat.rank == Some(1));
            member.wins = member.wins.saturating_add(is_first.into());
        }
    }

    /// What a game with this `link` needs to know. `room` is `None` once it has expired.
    pub fn status(room: Option<&Self>, link: &RoomLink, by: Viewer, now: Moment) -> RoundStatus {
        let role = room.map_or(Role::Outsider, |room| room.role_of(by));
        let Some(round) = room.and_then(|it| it.round.as_ref()).filter(|it| it.id == link.round)
        else {
            return RoundStatus { over_at: Some(link.ends_at.min(now)), role };
        };
        let member = room.zip(by.handle()).and_then(|(room, handle)| room.member(handle));
        let has_seat = member.is_some_and(|member| round.seat_of(member.id).is_some());
        let role = if has_seat || !round.is_in_play() { role } else { Role::Outsider };
        RoundStatus { over_at: round.over_at, role }
    }
}
