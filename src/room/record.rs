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
use crate::refusal::{Code, Facts, Refusal, Result};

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
    /// In the order of their joining.
    #[n(5)]
    pub members: Vec<Member>,
    /// A digest for each player who was removed, so that no id outlasts its player here.
    #[cbor(n(6), with = "cbor")]
    pub barred: Vec<[u8; 16]>,
    #[n(7)]
    pub round: Option<Round>,
    /// The member who has taken over. With none, the earliest member is host.
    #[cbor(n(8), with = "cbor")]
    pub acting_host: Option<Uuid>,
    #[n(9)]
    pub claim: Option<HostClaim>,
}

/// A member's request to take over from the host.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct HostClaim {
    #[cbor(n(0), with = "cbor")]
    pub player: Uuid,
    /// From then on they may take over, unless the host has answered.
    #[n(1)]
    pub due_at: Moment,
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

/// What a player has in a room, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stake {
    Nothing,
    /// They have left, and the latest round keeps their result.
    Result,
    Membership,
}

impl Room {
    pub fn new(code: String, setup: Setup, style: Style, seconds: u16, host: Member) -> Self {
        Self {
            code,
            setup,
            style,
            seconds,
            version: 1,
            members: vec![host],
            barred: Vec::new(),
            round: None,
            acting_host: None,
            claim: None,
        }
    }

    /// `None` while the room is empty.
    pub fn host(&self) -> Option<&Member> {
        self.acting_host.and_then(|id| self.member_with_id(id)).or(self.members.first())
    }

    pub fn member(&self, handle: Handle) -> Option<&Member> {
        self.members.iter().find(|member| member.handle == handle)
    }

    pub fn stake_of(&self, player: Uuid) -> Stake {
        if self.member_with_id(player).is_some() {
            return Stake::Membership;
        }
        let seat = self.round.as_ref().and_then(|round| round.seat_of(player));
        seat.map_or(Stake::Nothing, |_| Stake::Result)
    }

    pub fn name_on<'a>(&'a self, seat: &'a Seat) -> Option<&'a str> {
        let member = self.member_with_id(seat.player);
        member.map_or(&seat.name, |member| &member.name).as_deref()
    }

    pub fn member_with_id(&self, player: Uuid) -> Option<&Member> {
        self.members.iter().find(|member| member.id == player)
    }

    /// A round whose time has run out counts as over, though nobody may have ended it yet.
    fn round_with_time_left(&mut self, now: Moment) -> Option<&mut Round> {
        self.round_in_play_mut().filter(|round| now < round.ends_at)
    }

    fn seat_mut(&mut self, player: Uuid) -> Option<&mut Seat> {
        self.round.as_mut()?.seats.iter_mut().find(|seat| seat.player == player)
    }

    pub fn role_of(&self, viewer: Viewer) -> Role {
        match viewer.handle().and_then(|handle| self.member(handle)) {
            Some(member) if self.host().is_some_and(|host| host.id == member.id) => Role::Host,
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

    /// `digest` stands for the player in `barred`.
    pub fn require_not_barred(&self, digest: [u8; 16]) -> Result<()> {
        if self.barred.contains(&digest) {
            let detail = "You were removed from this room, and cannot come back.";
            return Err(Refusal::of(Facts::Removed, detail));
        }
        Ok(())
    }

    /// Safe to repeat.
    pub fn join(&mut self, new: Member, digest: [u8; 16]) -> Result<()> {
        self.require_not_barred(digest)?;
        if self.member_with_id(new.id).is_some() {
            return Ok(());
        }
        if self.members.len() >= MAX_MEMBERS {
            let detail = format!("This room is full: it has {MAX_MEMBERS} members.");
            return Err(Refusal::of(Facts::RoomFull { max: MAX_MEMBERS }, detail));
        }
        let is_together = self.style == Style::Together;
        if let Some(round) = self.round_in_play_mut().filter(|_| is_together) {
            let shared = round.seats.first().map(|seat| seat.attempt.clone());
            round.seats.extend(shared.map(|attempt| Seat::new(new.id, attempt)));
        }
        self.members.push(new);
        Ok(())
    }

    /// A result that is kept with no name, such as a removed member's, does not get one.
    pub fn rename(&mut self, player: Uuid, name: Option<&str>) {
        if let Some(member) = self.members.iter_mut().find(|member| member.id == player) {
            member.name = name.map(String::from);
        }
        if let Some(seat) = self.seat_mut(player).filter(|seat| seat.name.is_some()) {
            seat.name = name.map(String::from);
        }
    }

    /// Takes the player out. Their result stays, with their name, if their game has ended.
    pub fn leave(&mut self, player: Uuid, now: Moment) {
        let Some(at) = self.members.iter().position(|member| member.id == player) else { return };
        let is_host = self.host().is_some_and(|host| host.id == player);
        self.claim.take_if(|claim| is_host || claim.player == player);
        self.acting_host.take_if(|_| is_host);
        let Member { name, .. } = self.members.remove(at);
        if let Some(round) = self.round_with_time_left(now) {
            round.seats.retain(|seat| seat.player != player || seat.attempt.finish.is_some());
        }
        if let Some(seat) = self.seat_mut(player) {
            seat.name = name;
        }
        self.end_round_if_all_have_finished(now);
    }

    /// Takes the player out. Their result stays only if the round is over, and then with no name.
    fn expel(&mut self, player: Uuid, now: Moment) {
        if let Some(round) = self.round_with_time_left(now) {
            round.seats.retain(|seat| seat.player != player);
        }
        self.leave(player, now);
        if let Some(seat) = self.seat_mut(player) {
            seat.name = None;
        }
    }

    /// Leaves nothing that tells who they were. A result that stays gets `stand_in` for their id.
    pub fn forget(&mut self, player: Uuid, stand_in: Uuid, now: Moment) {
        self.expel(player, now);
        if let Some(seat) = self.seat_mut(player) {
            seat.player = stand_in;
        }
    }

    pub fn bar(&mut self, player: Uuid, digest: [u8; 16], now: Moment) {
        self.expel(player, now);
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
        let seat = |member: &Member| Seat::new(member.id, Attempt::default());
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

    /// Makes the time of round `number` run out now, unless it is over. The referee then ends it.
    pub fn cut_round_short(&mut self, number: u32, now: Moment) -> Result<()> {
        if self.round.as_ref().is_none_or(|latest| latest.number < number) {
            let detail = format!("This room has had no round {number} yet.");
            return Err(Refusal::of(Facts::NoSuchRound { number }, detail));
        }
        if let Some(round) = self.round_with_time_left(now).filter(|round| round.number == number) {
            (round.starts_at, round.ends_at) = (round.starts_at.min(now), now);
        }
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
        if let Some(round) =
            self.round_in_play().filter(|round| round.seats.iter().all(has_finished))
        {
            self.end_round(now.min(round.ends_at));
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
