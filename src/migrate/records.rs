//! Rewrites the records that name no date and no file.

use serde::de::DeserializeOwned;

use super::scan::{encoded, replace_each};
use super::{lists, read, tries, v1, v2};
use crate::format::{HandleLink, LatestResults, SavedGame, Storable};
use crate::game::SharedSecret;
use crate::play::{Records, Storage};
use crate::player::{Life, Tally};
use crate::refusal::Result;
use crate::room::Room;
use crate::store::{Key, Record, Table};

/// Version 2's mark that it had upgraded version 1's players.
const OLD_MARK: Key = Key { table: Table::Meta, id: [1; 16] };

pub async fn rewrite_all(storage @ Storage { records, .. }: &Storage) -> Result<()> {
    rewrite::<v1::SharedSecret, SharedSecret>(records).await?;
    rewrite::<v1::HandleLink, HandleLink>(records).await?;
    rewrite::<v2::Totals, Tally>(records).await?;
    rewrite::<v2::Room, Room>(records).await?;
    let results = async |id, old: &Record| {
        let Some(results) = read::record::<v2::Results, LatestResults>(&old.bytes)? else {
            return Ok(None);
        };
        tries::note_results(storage, id, &results, old.expires_at).await?;
        encoded(&results, old.expires_at).map(Some)
    };
    replace_each(records, Table::Results, results).await?;
    let game = async |id, old: &Record| {
        let Some(mut game) = read::record::<v1::Game, SavedGame>(&old.bytes)? else {
            return Ok(None);
        };
        lists::list_game(storage, id, &mut game, old.expires_at).await?;
        tries::note_game(storage, &game.state).await?;
        encoded(&game, old.expires_at).map(Some)
    };
    replace_each(records, Table::Games, game).await?;
    let player = async |id, old: &Record| {
        let Some(v2::Player { mut player, has_totals }) =
            read::record::<v1::Player, _>(&old.bytes)?
        else {
            return Ok(None);
        };
        if player.life == Life::Active {
            lists::list_player(storage, id, &mut player, has_totals).await?;
        }
        encoded(&player, old.expires_at).map(Some)
    };
    replace_each(records, Table::Players, player).await?;
    records.remove_if(OLD_MARK, |_| true).await
}

async fn rewrite<Base, New>(records: &Records) -> Result<()>
where
    Base: DeserializeOwned + Into<New>,
    New: Storable + v2::Extended,
{
    let convert = async |_, old: &Record| {
        read::record::<Base, New>(&old.bytes)?.map(|new| encoded(&new, old.expires_at)).transpose()
    };
    replace_each(records, New::TABLE, convert).await
}
