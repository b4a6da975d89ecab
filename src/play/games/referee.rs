//! Runs rooms' rounds: it hears how far their games have got, and ends them on time.
//!
//! A round has no timer of its own. Whoever reads the room after `ends_at` ends it, on any replica:
//! first each of its games, so that no later guess can land, and then the round, which reveals the
//! secret. Until then games report to the room, and a report that a crash loses is made again by the
//! game's next request. A host ends a round early by moving its `ends_at`, so that too is completed by
//! whoever reads the room next.

use std::sync::Arc;

use futures_util::future::try_join_all;

use crate::clock::Moment;
use crate::format::{SavedGame, ids};
use crate::game::{Game, Handle, RoomLink, Status};
use crate::metrics::Metrics;
use crate::play::packs::Packs;
use crate::play::rooms::{ROOM_CODE_LENGTH, Rooms};
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::refusal::{Code, Refusal, Result};
use crate::room::{Attempt, Room, RoomView, Round, Style};
use crate::secret::ServerKey;

#[derive(Clone)]
pub struct Referee {
    pub(in crate::play) records: Records,
    pub(in crate::play) rooms: Arc<Rooms>,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) key: Arc<ServerKey>,
    pub(in crate::play) metrics: Arc<Metrics>,
}

impl Referee {
    pub async fn room(&self, code: &str) -> Result<RoomView> {
        self.change_room(code, |_, _| Ok(())).await
    }

    /// `code` is as a person has typed it.
    pub(in crate::play) async fn change_room(
        &self,
        code: &str,
        change: impl Fn(&mut Room, Moment) -> Result<()>,
    ) -> Result<RoomView> {
        let code = code.to_ascii_uppercase();
        let found =
            if code.len() == ROOM_CODE_LENGTH { self.update(&code, change).await? } else { None };
        let detail = "There is no room with this code. A room expires a day after its last change.";
        let Loaded { value: room, expires_at } =
            found.ok_or_else(|| Refusal::new(Code::RoomNotFound, detail))?;
        let pack = self.packs.of_setup(&room.setup).await?;
        Ok(room.view(pack, &self.key, expires_at))
    }

    /// The room of a game, unless it has expired.
    pub(super) async fn room_of(&self, link: &RoomLink) -> Result<Option<Room>> {
        Ok(self.update(&link.code, |_, _| Ok(())).await?.map(|loaded| loaded.value))
    }

    /// Tells its room how far `game` has got. Safe to repeat.
    pub(super) async fn report(&self, link: &RoomLink, game: &Game) -> Result<Option<Room>> {
        let attempt = Attempt::of(game);
        let note = |room: &mut Room, now| {
            room.note(link.round, game.state.owner, &attempt);
            room.end_round_if_all_have_finished(now);
            Ok(())
        };
        Ok(self.update(&link.code, note).await?.map(|loaded| loaded.value))
    }

    /// A round that is due ends, and a claim that has lapsed goes, before `change` sees the room.
    async fn update(
        &self,
        code: &str,
        change: impl Fn(&mut Room, Moment) -> Result<()>,
    ) -> Result<Option<Loaded<Room>>> {
        let in_time = async |room: &mut Room, now| {
            if let Some(due) = room.round_in_play().filter(|round| round.ends_at <= now).cloned() {
                Box::pin(self.end_on_time(room, &due)).await?;
            }
            room.drop_lapsed_claim(now);
            change(room, now)
        };
        self.rooms.update(code, in_time).await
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
