//! A player's latest games: in brief for a list, and whole for an export.

use std::sync::Arc;

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::referee::Referee;
use super::service::{Games, ShownGame};
use crate::clock::Moment;
use crate::format::SavedGame;
use crate::game::{Origin, State, Status, Viewer};
use crate::play::caller::Identity;
use crate::play::packs::Packs;
use crate::play::players::Players;
use crate::play::storage::{Loaded, Records, unless_damaged};
use crate::refusal::{Refusal, Result};
use crate::room::Room;

#[derive(Clone)]
pub struct History {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) referee: Referee,
    pub(in crate::play) games: Arc<Games>,
}

/// What a game's record says by itself, with no secret recovered and no hint worked out.
pub struct Summary {
    pub id: Uuid,
    pub pack: String,
    pub preset: String,
    pub status: Status,
    pub guesses: usize,
    pub origin: Origin,
    pub created_at: Moment,
}

impl History {
    /// Newest first. Some of these games may have expired.
    pub async fn latest_ids(&self, identity: Identity) -> Result<Vec<Uuid>> {
        let player = self.players.load(identity.require_player("This route")?).await?;
        Ok(player.latest_games().collect())
    }

    /// `None` for a game that has expired or is damaged.
    pub async fn whole(&self, identity: Identity, id: Uuid) -> Result<Option<ShownGame>> {
        self.games.find_unless_damaged(identity, id).await
    }

    /// The first `wanted` games with `status`, from the place `from` in `latest_ids` on. Each comes
    /// with its place. No game past the last of them is read.
    pub async fn summaries(
        &self,
        identity: Identity,
        status: Option<Status>,
        from: usize,
        wanted: usize,
    ) -> Result<Vec<(usize, Summary)>> {
        let mut unread = self.latest_ids(identity).await?.into_iter().enumerate().skip(from);
        let read = async |(place, id)| {
            let summary = unless_damaged(self.summary(id).await)?;
            let matching = summary.filter(|it| status.is_none_or(|status| it.status == status));
            Result::Ok(matching.map(|summary| (place, summary)))
        };
        let mut found = Vec::new();
        while found.len() < wanted && unread.len() > 0 {
            let more = try_join_all(unread.by_ref().take(wanted - found.len()).map(read)).await?;
            found.extend(more.into_iter().flatten());
        }
        Ok(found)
    }

    async fn summary(&self, id: Uuid) -> Result<Option<Summary>> {
        let loaded = self.records.load(id.into_bytes()).await?;
        let now = self.records.now();
        let is_live = |it: &Loaded<SavedGame>| it.value.unsettled.unwrap_or(it.expires_at) > now;
        let Some(state) = loaded.filter(is_live).map(|it| it.value.state) else { return Ok(None) };
        let pack = self.packs.find(state.setup.revision).await?;
        let names = pack.and_then(|pack| {
            let preset = pack.about.presets.get(usize::from(state.setup.preset))?;
            Some((pack.about.id.clone(), preset.id.clone()))
        });
        let (pack, preset) =
            names.ok_or_else(|| Refusal::damage("the store has lost a game's pack or preset"))?;
        Ok(Some(Summary {
            id,
            pack,
            preset,
            status: self.status(&state, now).await?,
            guesses: state.guesses.len(),
            created_at: state.created_at,
            origin: state.origin,
        }))
    }

    /// A game that has run out of time is lost, though its record may not say so yet.
    async fn status(&self, state: &State, now: Moment) -> Result<Status> {
        if let Some(ending) = state.progress().ending {
            return Ok(ending.status);
        }
        let is_out_of_time = match state.origin.room() {
            Some(link) => {
                let room = Box::pin(self.referee.room_of(link)).await?;
                Room::status(room.as_ref(), link, Viewer::Nobody, now).over_at.is_some()
            }
            None => state.origin.ranked_day().is_some_and(|day| day.final_at <= now),
        };
        Ok(if is_out_of_time { Status::Lost } else { Status::Playing })
    }
}
