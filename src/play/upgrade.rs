//! Puts what version 1 stored on the lists that it did not have. It runs once for a store.

use uuid::Uuid;

use super::leaderboards::Leaderboards;
use super::listings::Listings;
use super::players::prepare;
use super::records::{Decision, Loaded, Records};
use crate::clock::Moment;
use crate::format::{SavedGame, ids};
use crate::player::{Life, Player};
use crate::refusal::Result;
use crate::store::{FORMAT_VERSION, Id, Key, Record, Store, Table};

const DONE: Key = Key { table: Table::Meta, id: ids::PLAYERS_UPGRADED };

pub struct Upgrade {
    pub(super) records: Records,
    pub(super) listings: Listings,
    pub(super) leaderboards: Leaderboards,
}

impl Upgrade {
    /// Safe to repeat, to cut short, and to run on several replicas at once.
    pub async fn run(&self) -> Result<()> {
        let records = &self.records;
        if records.store.get(DONE, records.now()).await?.is_some() {
            return Ok(());
        }
        records.for_each(async |id, player| self.list_player(id, player).await).await?;
        let list_game = async |id, game: Loaded<SavedGame>| {
            self.leaderboards.count_in_challenge(Uuid::from_bytes(id), &game.value.state).await
        };
        records.for_each(list_game).await?;
        let done = Record { bytes: [FORMAT_VERSION].into(), expires_at: Moment::NEVER };
        records.swap(DONE, None, Some(done), records.now()).await.map(drop)
    }

    async fn list_player(&self, id: Id, seen: Loaded<Player>) -> Result<()> {
        if !seen.value.lacks_totals && !seen.value.has_stale_places() {
            return Ok(());
        }
        let decide = async |loaded: Option<Loaded<Player>>, now| match loaded {
            // This is no use of the player, so it does not renew them.
            Some(Loaded { mut value, expires_at }) if value.life == Life::Active => {
                prepare(&mut value, now);
                Decision::write(&value, expires_at, ())
            }
            _ => Ok(Decision::Leave(())),
        };
        self.records.update(id, decide).await?;
        self.listings.refresh(Uuid::from_bytes(id)).await
    }
}
