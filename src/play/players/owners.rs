//! Whose a game is. A game knows its player only by a handle, and one record leads from that to them.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::accounts::Players;
use crate::clock::{DAY, Moment};
use crate::format::HandleLink;
use crate::game::Handle;
use crate::play::activity::Activity;
use crate::play::caller::{Identity, KnownPlayer};
use crate::play::storage::{Records, unless_damaged};
use crate::player::Player;
use crate::refusal::{Code, Result};
use crate::store::{Key, Store, Table};

/// How long past its first expiry a game, if it is played on, still shows its player to others.
const OWNER_SHOWN_FOR: Duration = DAY.saturating_mul(30);

#[derive(Clone)]
pub struct Owners {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) activity: Arc<Activity>,
}

impl Owners {
    /// Has `list` put a game or a room in the player's record, and makes their handle lead to them
    /// until well after `expires_at`. They also count among today's players.
    pub async fn enrol<T>(
        &self,
        member: KnownPlayer,
        expires_at: Moment,
        list: impl Fn(&mut Player) -> Result<T>,
    ) -> Result<T> {
        let (until, now) = (expires_at + OWNER_SHOWN_FOR, self.records.now());
        let link = Key { table: Table::Owners, id: member.handle };
        if !self.records.store.prolong(link, until, now).await? {
            self.records.insert(member.handle, &HandleLink(member.id), until, now).await?;
        }
        let today = self.activity.today();
        let list = |player: &mut Player, _| Ok((list(player)?, player.last_played.replace(today)));
        let listed = self.players.change(member, list).await;
        // The player was erased meanwhile, and the record above must not outlive that.
        if listed.as_ref().is_err_and(|refusal| refusal.code == Code::Unauthorized) {
            self.records.remove::<HandleLink>(member.handle).await?;
        }
        let (listed, last_played) = listed?;
        if last_played != Some(today) {
            self.activity.count_player(today);
        }
        Ok(listed)
    }

    /// Takes back the listing of a game that was never stored.
    pub async fn withdraw(&self, member: KnownPlayer, id: Uuid) -> Result<()> {
        let unlist = |player: &mut Player, _| {
            player.unlist_game(id);
            Ok(())
        };
        self.players.change(member, unlist).await
    }

    /// The player who has `handle`, unless they have been erased.
    pub async fn find(
        &self,
        handle: Option<Handle>,
        asking: Identity,
    ) -> Result<Option<KnownPlayer>> {
        let Some(handle) = handle else { return Ok(None) };
        if let Some(member) = asking.player.filter(|member| member.handle == handle) {
            return Ok(Some(member));
        }
        let owner = unless_damaged(self.records.load::<HandleLink>(handle).await)?;
        Ok(owner.map(|owner| KnownPlayer { id: owner.value.0, handle }))
    }
}
