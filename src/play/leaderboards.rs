//! Totals and rankings. Putting a score is safe to repeat, so nothing here can count twice.

use std::collections::HashSet;

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::records::{Decision, Loaded, Records, unless_damaged};
use crate::clock::Moment;
use crate::format::{ids, scores};
use crate::game::{Day, State};
use crate::player::{Leaderboard, Life, Placing, Player, Tally};
use crate::refusal::Result;
use crate::store::{Id, NewScore, Score, Store};

pub const MAX_RANK: usize = 1000;
/// Read beyond what is wanted, in case some are on a leaderboard that they have just left.
const SPARE_MEMBERS: usize = 8;

#[derive(Clone)]
pub struct Leaderboards {
    pub(super) records: Records,
}

pub struct Winner {
    pub id: Uuid,
    pub player: Player,
    pub placing: Placing,
}

impl Leaderboards {
    async fn set(&self, on: Id, member: Uuid, score: Option<Score>, until: Moment) -> Result<()> {
        let now = self.records.now();
        if now < until {
            let new =
                NewScore { leaderboard: on, member: member.into_bytes(), score, expires_at: until };
            self.records.store.set_score(new, now).await?;
        }
        Ok(())
    }

    pub async fn count_in_challenge(&self, id: Uuid, game: &State) -> Result<()> {
        let Some((link, ending)) = game.origin.challenge().zip(game.progress().ending) else {
            return Ok(());
        };
        self.set(ids::challenge(&link.code), id, Some(scores::of_ending(ending)), link.expires_at)
            .await
    }

    pub async fn count_in_daily(&self, id: Uuid, game: &State) -> Result<()> {
        let Some(day) = game.origin.ranked_day() else { return Ok(()) };
        self.set(ids::begun_games(day), id, Some(scores::BEGUN), day.kept_until()).await?;
        let Some(score) = game.progress().ending.map(scores::of_ending) else { return Ok(()) };
        self.set(ids::finished_games(day), id, Some(score), day.kept_until()).await
    }

    pub async fn challenge_totals(&self, code: &str) -> Result<Tally> {
        Ok(scores::tally(self.records.store.count_by_points(ids::challenge(code)).await?))
    }

    /// Once the day is final, every game that was begun has been won or lost.
    pub async fn daily_totals(&self, day: Day) -> Result<Tally> {
        let (store, now) = (&self.records.store, self.records.now());
        if now >= day.kept_until() {
            return Ok(Tally::default());
        }
        let mut tally = scores::tally(store.count_by_points(ids::finished_games(day)).await?);
        if now >= day.final_at {
            tally.played = store.count_by_points(ids::begun_games(day)).await?.values().sum();
        }
        Ok(tally)
    }

    /// Makes the player's stale leaderboards agree with their record. If the record changes
    /// meanwhile, all that were touched so far are written again, so that the last write is right.
    pub async fn refresh(&self, id: Uuid) -> Result<()> {
        let mut touched = HashSet::new();
        let decide = async |loaded: Option<Loaded<Player>>, _| {
            let player = loaded.as_ref().map(|loaded| &loaded.value);
            touched.extend(player.iter().flat_map(|player| player.stale_leaderboards.clone()));
            let write = |on: &Leaderboard| {
                let score = player.and_then(|player| player.placing_on(on)).map(scores::of_placing);
                self.set(ids::winners(on), id, score, on.day.kept_until())
            };
            try_join_all(touched.iter().map(write)).await?;
            match loaded {
                Some(Loaded { mut value, expires_at }) if !value.stale_leaderboards.is_empty() => {
                    value.stale_leaderboards.clear();
                    Decision::write(&value, expires_at, ())
                }
                _ => Ok(Decision::Leave(())),
            }
        };
        self.records.update(id.into_bytes(), decide).await
    }

    /// The first `count` places. A player's record has the last word on whether they have one.
    pub async fn winners(&self, on: &Leaderboard, count: usize) -> Result<Vec<Winner>> {
        if self.records.now() >= on.day.kept_until() {
            return Ok(Vec::new());
        }
        let count = count.min(MAX_RANK);
        let best = self.records.store.top(ids::winners(on), count + SPARE_MEMBERS).await?;
        let load = async |id| unless_damaged(self.records.load::<Player>(id).await);
        let players = try_join_all(best.iter().map(|&(id, _)| load(id))).await?;
        let winners = best.into_iter().zip(players).filter_map(|((id, score), loaded)| {
            let player = loaded.map(|loaded| loaded.value).filter(|it| it.life == Life::Active)?;
            let placing = player.placing_on(on).filter(|&it| scores::of_placing(it) == score)?;
            Some(Winner { id: Uuid::from_bytes(id), player, placing })
        });
        Ok(winners.take(count).collect())
    }
}
