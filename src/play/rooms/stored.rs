//! The one way in which a stored room is changed.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::feeds::Feeds;
use crate::clock::{DAY, Moment};
use crate::format::ids;
use crate::play::packs::Packs;
use crate::play::storage::{Decision, Loaded, Records, random_id, unless_damaged};
use crate::player::Player;
use crate::refusal::Result;
use crate::room::{Room, Stake};
use crate::store::Store;

/// After its last change.
pub const ROOM_LIFETIME: Duration = DAY;
/// Over 38 bits.
pub const ROOM_CODE_LENGTH: usize = 8;

pub struct Rooms {
    pub(in crate::play) records: Records,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) feeds: Arc<Feeds>,
}

impl Rooms {
    /// Makes the room show the player `id` as their record does, or not at all.
    pub(in crate::play) async fn follow(
        &self,
        code: &str,
        id: Uuid,
        player: Option<&Player>,
    ) -> Result<()> {
        let follow = async |room: &mut Room, now| {
            // An external id that comes back after its deletion has the same id, and a new handle.
            let member = room.member_with_id(id);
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

    /// Applies `change` and tells the room's watchers, unless it changes nothing. `None` where there
    /// is no such room.
    pub(in crate::play) async fn update(
        &self,
        code: &str,
        change: impl AsyncFn(&mut Room, Moment) -> Result<()>,
    ) -> Result<Option<Loaded<Room>>> {
        let decide = async |loaded: Option<Loaded<Room>>, now| {
            let Some(before) = loaded else { return Ok(Decision::Leave((None, false))) };
            let mut room = before.value.clone();
            change(&mut room, now).await?;
            if room == before.value {
                return Ok(Decision::Leave((Some(before), false)));
            }
            room.version += 1;
            let pack = self.packs.of_setup(&room.setup).await?;
            let expires_at = now + ROOM_LIFETIME;
            self.packs.keep_longer(&pack, expires_at, now).await?;
            Ok(Decision::write(&room, expires_at, ())?
                .renewing(expires_at - before.expires_at, ROOM_LIFETIME)
                .answering((Some(Loaded { value: room, expires_at }), true)))
        };
        let id = ids::room(code);
        let (room, has_changed) = Box::pin(self.records.update(id, decide)).await?;
        if has_changed {
            self.feeds.ring(Some(id));
            // Replicas also read their watched rooms every few seconds, so this may fail.
            _ = self.records.store.announce(id).await;
        }
        Ok(room)
    }
}
