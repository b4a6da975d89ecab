//! Rewrites the records that name no date and no file.

use serde::de::DeserializeOwned;

use super::scan::for_each;
use super::{lists, read, tries, v1, v2};
use crate::clock::Moment;
use crate::format::{self, HandleLink, LatestResults, SavedGame, Storable};
use crate::game::SharedSecret;
use crate::play::{Records, Storage};
use crate::player::{Life, Tally};
use crate::refusal::Result;
use crate::room::Room;
use crate::store::{Id, Key, Record, Store, Table};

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

pub fn encoded(value: &impl Storable, expires_at: Moment) -> Result<Record> {
    Ok(Record { bytes: format::encode(value)?, expires_at })
}

/// Swaps each record of `table` for what `convert` makes of it, unless that is `None`.
pub async fn replace_each(
    records: &Records,
    table: Table,
    convert: impl AsyncFn(Id, &Record) -> Result<Option<Record>>,
) -> Result<()> {
    let replace = async |key: Key, seen: &Record| {
        let mut held = Some(seen.clone());
        // An old replica that is still running may change a record in between.
        while let Some(old) = &held
            && let Some(new) = convert(key.id, old).await?
            && !records.swap(key, Some(&old.bytes), Some(new), records.now()).await?
        {
            held = records.store.get(key, records.now()).await?;
        }
        Ok(())
    };
    for_each(records, table, replace).await
}
