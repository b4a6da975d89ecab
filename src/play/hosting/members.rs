//! What a room's members do: make it, join and leave it, take it over, start and end its rounds,
//! and get their games.

use std::sync::Arc;

use uuid::Uuid;

use crate::format::ids;
use crate::game::{Command, NewGame, Origin, Role, Viewer};
use crate::limits::New;
use crate::play::caller::{Caller, Identity, KnownPlayer};
use crate::play::games::{Games, Referee, ShownGame};
use crate::play::packs::{Choice, PackSetup, Packs};
use crate::play::players::{Listings, Owners, Players, player_not_found};
use crate::play::rooms::{ROOM_CODE_LENGTH, ROOM_LIFETIME, Rooms};
use crate::play::storage::{Records, random_code, random_id};
use crate::player::Player;
use crate::refusal::{Facts, Refusal, Result};
use crate::room::{self, Room, RoomView, Round, Seat, Style};
use crate::secret::{Secrets, ServerKey};
use crate::store::Table;

pub struct Hosting {
    pub(in crate::play) records: Records,
    pub(in crate::play) rooms: Arc<Rooms>,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) games: Arc<Games>,
    pub(in crate::play) players: Players,
    pub(in crate::play) owners: Owners,
    pub(in crate::play) referee: Referee,
    pub(in crate::play) listings: Listings,
    pub(in crate::play) key: Arc<ServerKey>,
}

fn require_host(room: &Room, by: Viewer, what: &str) -> Result<()> {
    let refusal = || by.refuse(Facts::NotHost, &format!("Only the room's host may {what}."));
    (room.role_of(by) == Role::Host).then_some(()).ok_or_else(refusal)
}

impl Hosting {
    pub async fn get(&self, code: &str) -> Result<RoomView> {
        self.referee.room(code).await
    }

    pub async fn create(
        &self,
        caller: &Caller,
        choice: &Choice,
        style: Style,
        seconds: u16,
    ) -> Result<RoomView> {
        let host = caller.identity.require_player("A room")?;
        let PackSetup { pack, setup } = self.games.choose(caller.identity, choice)?;
        setup.rules.require_fit_for_a_room()?;
        caller.pay_for(New::Room)?;
        let now = self.records.now();
        self.packs.keep(&pack, now + ROOM_LIFETIME, now).await?;
        loop {
            let code = random_code(ROOM_CODE_LENGTH).to_ascii_uppercase();
            let make = async |host| {
                let room = Room::new(code.clone(), setup.clone(), style, seconds, host);
                let id = ids::room(&room.code);
                Ok(self.records.insert(id, &room, now + ROOM_LIFETIME, now).await?.then_some(room))
            };
            if let Some(room) = self.enter(host, &code, make).await? {
                return Ok(room.view(pack, &self.key, now + ROOM_LIFETIME));
            }
        }
    }

    /// Notes the room in the player's record, and then lets `take_in` put them in the room.
    async fn enter<T>(
        &self,
        member @ KnownPlayer { id, handle }: KnownPlayer,
        code: &str,
        take_in: impl AsyncFnOnce(room::Member) -> Result<T>,
    ) -> Result<T> {
        let note = |player: &mut Player| player.enter_room(code).map(|()| player.name.clone());
        let name = self.owners.enrol(member, self.records.now() + ROOM_LIFETIME, note).await?;
        let entered = take_in(room::Member { id, handle, name, wins: 0 }).await;
        self.listings.refresh_room(id, code).await?;
        // Only now is it known whether they got in. If not, this room is the one to give up.
        self.give_up_surplus_rooms(member).await?;
        entered
    }

    async fn give_up_surplus_rooms(&self, member: KnownPlayer) -> Result<()> {
        while let player = self.players.load(member).await?
            && player.has_too_many_rooms()
            && let Some(code) = self.rooms.least_needed(&player.rooms, member.id).await?
        {
            let give_up = |player: &mut Player, _| {
                player.give_up_room(code);
                Ok(())
            };
            self.players.change(member, give_up).await?;
        }
        Ok(())
    }

    pub async fn join(&self, identity: Identity, code: &str) -> Result<()> {
        let member = identity.require_player("Joining a room")?;
        let code = self.referee.room(code).await?.room.code;
        let digest = ids::barred(&self.key, &code, member.id);
        let join = async |new: room::Member| {
            self.referee
                .change_room(&code, |room, _| room.join(new.clone(), digest))
                .await
                .map(drop)
        };
        self.enter(member, &code, join).await
    }

    pub async fn leave(&self, identity: Identity, code: &str) -> Result<()> {
        let member = identity.require_player("Leaving a room")?;
        let leave = |room: &mut Room, now| {
            room.leave(member.id, now);
            Ok(())
        };
        self.referee.change_room(code, leave).await.map(drop)
    }

    /// The player is barred even if they have just left. A host who names themselves only leaves.
    pub async fn remove(&self, identity: Identity, code: &str, id: &str) -> Result<()> {
        let (by, id) = (identity.viewer(), Uuid::try_parse(id).ok());
        let remove = |room: &mut Room, now| {
            if by != Viewer::Operator {
                require_host(room, by, "remove a member")?;
                if id.is_some_and(|id| room.joined_before_host(id)) {
                    let detail =
                        "A host who has taken over cannot remove a member who joined earlier.";
                    return Err(Refusal::of(Facts::JoinedEarlier, detail));
                }
                room.dismiss_claim();
            }
            match id.ok_or_else(player_not_found)? {
                id if identity.player.is_some_and(|host| host.id == id) => room.leave(id, now),
                id => room.bar(id, ids::barred(&self.key, &room.code, id), now),
            }
            Ok(())
        };
        self.referee.change_room(code, remove).await?;
        if let (Viewer::Operator, Some(player)) = (by, id) {
            tracing::info!(%player, "the operator removed a player from a room");
        }
        Ok(())
    }

    /// Makes a claim or follows it up; from the host, it answers one.
    pub async fn claim_host(&self, identity: Identity, code: &str) -> Result<RoomView> {
        let member = identity.require_player("Hosting a room")?;
        let seen = self.referee.room(code).await?.room;
        self.require_member(&seen, member, "may host it")?;
        let host_of = |room: &Room| room.host().map(|host| host.id);
        if let Some(host) = host_of(&seen).filter(|&host| host != member.id) {
            self.require_replaceable(host, identity).await?;
        }
        let claim = |room: &mut Room, now| {
            self.require_member(room, member, "may host it")?;
            // A host who has come meanwhile may be one whom the caller cannot replace.
            if host_of(room) == host_of(&seen) {
                room.claim_host(member.id, now);
            }
            Ok(())
        };
        self.referee.change_room(code, claim).await
    }

    /// A host who plays through the operator's bot has no page that could answer a claim.
    async fn require_replaceable(&self, host: Uuid, by: Identity) -> Result<()> {
        let host = self.records.load::<Player>(host.into_bytes()).await?;
        if by.has_operator_key || host.is_none_or(|host| host.value.external_id.is_none()) {
            return Ok(());
        }
        let detail = "This room's host plays through the operator, so a member with a token cannot take over.";
        Err(Refusal::of(Facts::HostViaOperator, detail))
    }

    /// The host pays for all its games now, so that it starts for every member or for none.
    pub async fn start_round(&self, caller: &Caller, code: &str) -> Result<RoomView> {
        let start = |room: &mut Room, now| {
            require_host(room, caller.identity.viewer(), "start a round")?;
            room.dismiss_claim();
            room.start_round(random_id(), now)
        };
        // Tried on a copy first, since a round that cannot start costs nothing.
        let RoomView { mut room, pack, .. } = self.referee.room(code).await?;
        start(&mut room, self.records.now())?;
        self.packs.require_offered(&pack).await?;
        self.packs
            .require_outside_dailies(caller.identity, &pack, &room.setup)
            .map_err(|refusal| refusal.with(|it| it.field = None))?;
        self.records.require_room_in(Table::Games).await?;
        let games = if room.style == Style::Race { room.members.len() } else { 1 };
        caller.pay_for(New::Games(games as u32))?;
        self.referee.change_room(code, start).await
    }

    /// A round that is over stays as it is, so a retry never ends the next one.
    pub async fn end_round(&self, identity: Identity, code: &str, number: u32) -> Result<RoomView> {
        let by = identity.viewer();
        let cut_short = |room: &mut Room, now| {
            if by != Viewer::Operator {
                require_host(room, by, "end a round")?;
                if room.round_in_play().is_some_and(|round| round.number == number) {
                    room.dismiss_claim();
                }
            }
            room.cut_round_short(number, now)
        };
        self.referee.change_room(code, cut_short).await?;
        self.referee.room(code).await
    }

    /// A game is stored only when it is first asked for, so none exists before its round starts.
    pub async fn own_game(&self, caller: &Caller, code: &str) -> Result<ShownGame> {
        let identity = caller.identity;
        let member = caller.identity.require_player("A room's game")?;
        let RoomView { room, pack, puzzle, .. } = self.referee.room(code).await?;
        let (round, seat) = self.seat_of(&room, member)?;
        let link = room.link_to(round);
        let id = ids::room_game(&self.key, round.id, link.is_race.then_some(member.handle));
        if let Some(game) = self.games.find(identity, id).await? {
            return Ok(game);
        }
        // A game that was played and has expired is not begun again.
        if seat.attempt.is_untouched() {
            let sealed = Secrets::draw(&self.key, round.id, &puzzle).seal(&self.key, false)?;
            let (setup, origin) = (room.setup.clone(), Origin::Room(link));
            self.games.start(caller, NewGame { id, pack, setup, origin, sealed }).await?;
        }
        self.games.step(identity, id, Command::Look).await
    }

    fn require_member(&self, room: &Room, player: KnownPlayer, what: &str) -> Result<()> {
        if room.member(player.handle).is_some() {
            return Ok(());
        }
        room.require_not_barred(ids::barred(&self.key, &room.code, player.id))?;
        Err(Refusal::of(Facts::NotMember, format!("Only a room's members {what}. Join it first.")))
    }

    fn seat_of<'a>(&self, room: &'a Room, member: KnownPlayer) -> Result<(&'a Round, &'a Seat)> {
        self.require_member(room, member, "play")?;
        let detail = "The host has started no round yet.";
        let round = room.round.as_ref().ok_or_else(|| Refusal::of(Facts::NoRound, detail))?;
        let detail = "You joined after this round began, and play from the next.";
        let seat =
            round.seat_of(member.id).ok_or_else(|| Refusal::of(Facts::JoinedLate, detail))?;
        let detail = "The round has not started. Ask again at its `starts_at`.";
        match self.records.now() < round.starts_at {
            true => Err(Refusal::of(Facts::CountingDown, detail)),
            false => Ok((round, seat)),
        }
    }
}
