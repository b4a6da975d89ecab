//! Keeps leaderboards, rooms and histories in agreement with players' records, which have the last word.
//! `play/leaderboards.rs` and `play/groups.rs` read them for requests.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use futures_util::future::try_join_all;
use futures_util::stream::{self, StreamExt, TryStreamExt};
use uuid::Uuid;

use super::pages;
use crate::bill;
use crate::clock::Moment;
use crate::format::{ids, scores};
use crate::game::{Day, Handle};
use crate::play::rooms::Rooms;
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::player::{LONGEST_LIFETIME, Leaderboard, Life, Player, end_of_year, year_of};
use crate::refusal::Result;
use crate::store::{Id, Position, Score, Store};

/// A ban may touch thousands of leaderboards.
const WRITES_AT_ONCE: usize = 256;
/// A record may have 100 KB, and a list a thousand of them.
const READS_AT_ONCE: usize = 64;
/// How often one read mends what it finds, and reads again.
const MENDS: usize = 3;
const WORK_TO_SKIP_A_PLACE: usize = 64;

#[derive(Clone)]
pub struct Listings {
    pub(in crate::play) records: Records,
    pub(in crate::play) rooms: Arc<Rooms>,
}

pub struct Listed {
    pub id: Uuid,
    /// Only who they are, and the `ShownResults` of their list.
    pub player: Player,
}

/// The results that a list shows of each player.
#[derive(Clone, Copy, Default)]
pub struct ShownResults<'a> {
    /// Their win on this day.
    pub day: Option<Day>,
    /// Their stats and their open games in the dailies of this pack and preset.
    pub preset: Option<(&'a str, &'a str)>,
}

impl ShownResults<'_> {
    fn cut_down(self, player: Player) -> Player {
        let stats = self.preset.and_then(|(pack, preset)| player.daily_stats(pack, preset));
        let open = player.open.iter().filter(|game| stats.is_some_and(|stats| stats.covers(game)));
        Player {
            open: open.cloned().collect(),
            stats: stats.cloned().into_iter().collect(),
            placings: self.day.and_then(|day| player.placing(day)).into_iter().collect(),
            name: player.name,
            external_id: player.external_id,
            is_banned: player.is_banned,
            ..Player::new(player.handle, player.created_at)
        }
    }
}

/// The places that may not yet agree with one player's record.
#[derive(Default)]
struct Suspects {
    leaderboards: HashSet<Leaderboard>,
    rooms: HashSet<String>,
    /// The handle and the pages of a history that has been written to. If its player has been deleted
    /// meanwhile, the pages must be deleted again.
    history: Option<(Handle, Vec<Id>)>,
}

enum Place {
    Right(Box<Listed>),
    /// They have expired, or their record has changed and the leaderboard not yet.
    Outdated(Uuid),
    Damaged,
}

/// Where `on` is read at `now`.
fn present_id(on: &Leaderboard, now: Moment) -> Id {
    let id = ids::leaderboard(on);
    if on.is_for_all_time() { ids::yearly_copy(id, year_of(now)) } else { id }
}

/// Gives the player `id` the place on `on` that their record says, or none. All-time standings have a
/// copy for each year that the player may live to see, so that expired players and groups drop out.
pub async fn write_place(
    records: &Records,
    on: &Leaderboard,
    id: Uuid,
    player: Option<&Player>,
) -> Result<()> {
    let score = player.and_then(|player| scores::of_player(player, on));
    let (leaderboard, now) = (ids::leaderboard(on), records.now());
    if !on.is_for_all_time() {
        records.set_score(leaderboard, id, score, on.kept_until()).await?;
        if let (&Leaderboard::Members { year, .. }, Some(joined)) = (on, score) {
            let (group, place) = (Uuid::from_bytes(leaderboard), Some(scores::reversed(joined)));
            records.set_score(ids::groups(year), group, place, on.kept_until()).await?;
        }
        return Ok(());
    }
    let write =
        |year| records.set_score(ids::yearly_copy(leaderboard, year), id, score, end_of_year(year));
    // Last year's copy is kept for some hours into this one.
    try_join_all((year_of(now) - 1..=year_of(now + LONGEST_LIFETIME)).map(write)).await.map(drop)
}

impl Listings {
    /// Brings up to date all that the player's record marks as stale.
    pub async fn refresh(&self, id: Uuid) -> Result<()> {
        self.rewrite(id, Suspects::default()).await
    }

    /// For when the player may have been renamed, banned or deleted while a room took them in.
    pub async fn refresh_room(&self, id: Uuid, code: &str) -> Result<()> {
        self.rewrite(id, Suspects { rooms: [code.to_owned()].into(), ..Suspects::default() }).await
    }

    /// For when `on` shows the player otherwise than their record does, or they have expired.
    pub async fn mend(&self, id: Uuid, on: &Leaderboard) -> Result<()> {
        self.rewrite(id, Suspects { leaderboards: [on.clone()].into(), ..Suspects::default() })
            .await
    }

    /// Writes the `suspects` and all that the record marks as stale, and then swaps the record. If the
    /// record has changed meanwhile, all is written again, so that the last write is right.
    async fn rewrite(&self, id: Uuid, mut suspects: Suspects) -> Result<()> {
        let decide = async |mut loaded: Option<Loaded<Player>>, _| {
            let active = loaded.as_ref().map(|it| &it.value).filter(|it| it.life == Life::Active);
            if let Some((handle, written)) = &suspects.history
                && active.is_none_or(|player| player.handle != *handle)
            {
                pages::delete(&self.records, written).await?;
            }
            let has_unfiled = active.is_some_and(|player| !player.history.unfiled.is_empty());
            if let Some(Loaded { value: player, .. }) = &mut loaded {
                suspects.leaderboards.extend(player.stale_leaderboards.drain(..));
                suspects.rooms.extend(player.stale_rooms.drain(..));
                if has_unfiled {
                    suspects.history = Some((player.handle, pages::ids_of(player)));
                    pages::file_results(&self.records, player).await?;
                }
            }
            if suspects.leaderboards.is_empty() && suspects.rooms.is_empty() && !has_unfiled {
                return Ok(Decision::Leave(()));
            }
            let player = loaded.as_ref().map(|loaded| &loaded.value);
            let write = async |on: &&Leaderboard| write_place(&self.records, on, id, player).await;
            for some in Vec::from_iter(&suspects.leaderboards).chunks(WRITES_AT_ONCE) {
                try_join_all(some.iter().map(write)).await?;
            }
            try_join_all(suspects.rooms.iter().map(|code| self.rooms.follow(code, id, player)))
                .await?;
            loaded.map_or(Ok(Decision::Delete(())), |it| {
                Decision::write(&it.value, it.expires_at, ())
            })
        };
        Box::pin(self.records.update(id.into_bytes(), decide)).await
    }

    /// The players at these places, with `None` for an entry that cannot be shown.
    pub async fn read(
        &self,
        on: &Leaderboard,
        places: Range<usize>,
        results: ShownResults<'_>,
    ) -> Result<Vec<Option<Listed>>> {
        if self.records.now() >= on.kept_until() {
            return Ok(Vec::new());
        }
        let mut found = self.find_all(on, places.clone(), results).await?;
        for _ in 0..MENDS {
            let mend = |found: &Place| {
                let &Place::Outdated(id) = found else { return None };
                Some(self.mend(id, on))
            };
            // A store that takes no writes can still be read.
            match try_join_all(found.iter().filter_map(mend)).await {
                Ok(mended) if !mended.is_empty() => {
                    found = self.find_all(on, places.clone(), results).await?
                }
                _ => break,
            }
        }
        let shown = |found| if let Place::Right(listed) = found { Some(*listed) } else { None };
        Ok(found.into_iter().map(shown).collect())
    }

    async fn find_all(
        &self,
        on: &Leaderboard,
        places: Range<usize>,
        results: ShownResults<'_>,
    ) -> Result<Vec<Place>> {
        let find = async |(id, score): (Id, Score)| {
            let Some(loaded) = unless_damaged(self.records.load::<Player>(id).await.map(Some))?
            else {
                return Ok(Place::Damaged);
            };
            let (id, player) = (Uuid::from_bytes(id), loaded.map(|loaded| loaded.value));
            Ok(match player.filter(|player| scores::of_player(player, on) == Some(score)) {
                Some(player) => {
                    Place::Right(Box::new(Listed { id, player: results.cut_down(player) }))
                }
                None => Place::Outdated(id),
            })
        };
        let entries = self.records.store.top(present_id(on, self.records.now()), places).await?;
        stream::iter(entries).map(find).buffered(READS_AT_ONCE).try_collect().await
    }

    /// A store may step through all the places before those that are wanted.
    pub async fn bill_for_skipping(&self, on: &Leaderboard, places: usize) -> Result<()> {
        let counts = self.records.store.count_by_points(present_id(on, self.records.now())).await?;
        bill::work(places.min(counts.values().sum::<u64>() as usize) * WORK_TO_SKIP_A_PLACE);
        Ok(())
    }

    pub async fn place(&self, on: &Leaderboard, id: Uuid) -> Result<Position> {
        if self.records.now() >= on.kept_until() {
            return Ok(Position::default());
        }
        Ok(self.records.store.place(present_id(on, self.records.now()), id.into_bytes()).await?)
    }
}
