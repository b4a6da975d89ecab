//! The one way in which a stored room is read or changed.
//!
//! A round has no timer of its own. Whoever reads the room after `ends_at` ends it, on any replica:
//! first each of its games, so that no later guess can land, and then the round, which reveals the
//! secret. Until then games report to the room, and a report that a crash loses is made again by the
//! game's next request.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::feeds::Feeds;
use crate::clock::{DAY, Moment};
use crate::format::{SavedGame, ids};
use crate::game::{Game, Handle, RoomLink, Status};
use crate::metrics::Metrics;
use crate::play::packs::Packs;
use crate::play::records::{Decision, Loaded, Records, random_id, unless_damaged};
use crate::player::Player;
use crate::refusal::{Code, Refusal, Result};
use crate::room::{Attempt, Room, RoomView, Round, Stake, Style};
use crate::secret::ServerKey;
use crate::store::{Id, Store};

/// After its last change.
pub const LIFETIME: Duration = DAY;
/// Over 38 bits.
pub const CODE_LENGTH: usize = 8;

pub struct Rooms {
    pub(super) records: Records,
    pub(super) feeds: Feeds,
    packs: Arc<Packs>,
    key: Arc<ServerKey>,
    metrics: Arc<Metrics>,
}

impl Rooms {
    pub(in crate::play) fn new(
        records: Records,
        packs: Arc<Packs>,
        key: Arc<ServerKey>,
        metrics: Arc<Metrics>,
    ) -> Self {
        Self { records, feeds: Feeds::default(), packs, key, metrics }
    }

    /// Has the streams of this room read it again. For `None`, every room's.
    pub(in crate::play) fn wake_watchers(&self, room: Option<Id>) {
        self.feeds.ring(room);
    }

    pub async fn get(&self, code: &str) -> Result<RoomView> {
        self.change(code, |_, _| Ok(())).await
    }

    /// `code` is as a person has typed it.
    pub(in crate::play) async fn change(
        &self,
        code: &str,
        change: impl Fn(&mut Room, Moment) -> Result<()>,
    ) -> Result<RoomView> {
        let code = code.to_ascii_uppercase();
        let found =
            if code.len() == CODE_LENGTH { self.update(&code, change).await? } else { None };
        let detail = "There is no room with this code. A room expires a day after its last change.";
        let Loaded { value: room, expires_at } =
            found.ok_or_else(|| Refusal::new(Code::RoomNotFound, detail))?;
        let pack = self.packs.of_setup(&room.setup).await?;
        Ok(room.view(pack, &self.key, expires_at))
    }

    /// The room of a game, unless it has expired.
    pub(in crate::play) async fn of_game(&self, link: &RoomLink) -> Result<Option<Room>> {
        Ok(self.update(&link.code, |_, _| Ok(())).await?.map(|loaded| loaded.value))
    }

    /// Tells its room how far `game` has got. Safe to repeat.
    pub(in crate::play) async fn report(
        &self,
        link: &RoomLink,
        game: &Game,
    ) -> Result<Option<Room>> {
        let attempt = Attempt::of(game);
        let note = |room: &mut Room, now| {
            room.note(link.round, game.state.owner, &attempt);
            room.end_round_if_all_have_finished(now);
            Ok(())
        };
        Ok(self.update(&link.code, note).await?.map(|loaded| loaded.value))
    }

    /// Makes the room show the player `id` as their record does, or not at all.
    pub(in crate::play) async fn follow(
        &self,
        code: &str,
        id: Uuid,
        player: Option<&Player>,
    ) -> Result<()> {
        let follow = |room: &mut Room, now| {
            // An external id that comes back after its deletion has the same id, and a new handle.
            let member = room.members.iter().find(|member| member.id == id);
            let is_same = |player: &Player| member.is_none_or(|it| it.handle == player.handle);
            match player.filter(|player| player.belongs_in(code) && is_same(player)) {
                Some(player) => room.rename(id, player.name.as_deref()),
                None => room.forget(id, random_id(), now),
            }
            Ok(())
        };
        unless_damaged(self.update(code, follow).await).map(drop)
    }

    /// The first of `codes` in which `player` has the least to lose.
    pub(in crate::play) async fn least_needed<'a>(
        &self,
        codes: &'a [String],
        player: Uuid,
    ) -> Result<Option<&'a str>> {
        let mut stakes = Vec::new();
        for code in codes {
            let room = unless_damaged(self.records.load::<Room>(ids::room(code)).await)?;
            match room.map_or(Stake::Nothing, |room| room.value.stake_of(player)) {
                Stake::Nothing => return Ok(Some(code)),
                stake => stakes.push((stake, code.as_str())),
            }
        }
        Ok(stakes.into_iter().min_by_key(|&(stake, _)| stake).map(|(_, code)| code))
    }

    async fn update(
        &self,
        code: &str,
        change: impl Fn(&mut Room, Moment) -> Result<()>,
    ) -> Result<Option<Loaded<Room>>> {
        let (id, mut has_changed) = (ids::room(code), false);
        let decide = async |loaded: Option<Loaded<Room>>, now| {
            has_changed = false;
            let Some(before) = loaded else { return Ok(Decision::Leave(None)) };
            let mut room = before.value.clone();
            if let Some(due) = before.value.round_in_play().filter(|round| round.ends_at <= now) {
                Box::pin(self.end_on_time(&mut room, due)).await?;
            }
            change(&mut room, now)?;
            if room == before.value {
                return Ok(Decision::Leave(Some(before)));
            }
            (room.version, has_changed) = (room.version + 1, true);
            let expires_at = now + LIFETIME;
            self.packs
                .keep_longer(&self.packs.of_setup(&room.setup).await?, expires_at, now)
                .await?;
            Ok(Decision::write(&room, expires_at, ())?
                .renewing(expires_at - before.expires_at, LIFETIME)
                .answering(Some(Loaded { value: room, expires_at })))
        };
        let room = Box::pin(self.records.update(id, decide)).await?;
        if has_changed {
            self.feeds.ring(Some(id));
            // Replicas also read their watched rooms every few seconds, so this may fail.
            _ = self.records.store.announce(id).await;
        }
        Ok(room)
    }

    async fn end_on_time(&self, room: &mut Room, round: &Round) -> Result<()> {
        let owners = match room.style {
            Style::Race => room.members.iter().map(|member| Some(member.handle)).collect(),
            Style::Together => vec![None],
        };
        let close =
            async |&owner: &Option<Handle>| unless_damaged(self.close_game(round, owner).await);
        let attempts = try_join_all(owners.iter().map(close)).await?;
        for (owner, attempt) in owners.into_iter().zip(attempts) {
            attempt.inspect(|attempt| room.note(round.id, owner, attempt));
        }
        room.end_round(round.ends_at);
        Ok(())
    }

    /// `None` for a game that nobody has asked for.
    async fn close_game(&self, round: &Round, owner: Option<Handle>) -> Result<Option<Attempt>> {
        let id = ids::room_game(&self.key, round.id, owner);
        let decide = async |loaded: Option<Loaded<SavedGame>>, _| {
            let Some(Loaded { value: mut saved, expires_at }) = loaded else {
                return Ok(Decision::Leave(None));
            };
            let was_open = saved.state.finished_at.is_none();
            saved.state.run_out_of_time(round.ends_at);
            let decision = if was_open {
                Decision::write(&saved, expires_at, ())?
            } else {
                Decision::Leave(())
            };
            let game =
                Game::resume(id, self.packs.of_setup(&saved.state.setup).await?, saved.state)?;
            Ok(decision.answering(Some((game, was_open))))
        };
        let closed = self.records.update(id.into_bytes(), decide).await?;
        if let Some((game, true)) = &closed {
            self.metrics.count_ended(&game.pack.about.id, Status::Lost);
        }
        Ok(closed.map(|(game, _)| Attempt::of(&game)))
    }
}
