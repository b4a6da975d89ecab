//! A daily's totals and leaderboards.

use std::collections::HashSet;
use std::time::Duration;

use futures_util::future::try_join_all;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::game_record::GameRecord;
use super::player::{Life, PlayerRecord};
use super::players::{Player, check_group};
use super::records::{Decision, Held, encode};
use super::{Identity, Play, Result, Tally};
use crate::clock::{DAY, Moment};
use crate::store::{Id, Score, Store};

const KEPT_FOR: Duration = DAY.saturating_mul(90);
const MAX_RANK: usize = 1000;
/// Read beyond what is wanted, in case some are on a board that they have just left.
const SPARE_MEMBERS: usize = 8;

/// One pack's, preset's and date's daily.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Day {
    pub id: Id,
    pub final_at: Moment,
}

/// Only the last part may hold a NUL.
fn hash(parts: &[&[u8]]) -> Id {
    let digest = Sha256::digest(parts.join(&0));
    std::array::from_fn(|at| digest[at])
}

impl Day {
    pub fn new(pack: &str, preset: &str, date: Date, final_at: Moment) -> Self {
        Self {
            id: hash(&[pack.as_bytes(), preset.as_bytes(), date.to_string().as_bytes()]),
            final_at,
        }
    }

    pub fn kept_until(self) -> Moment {
        self.final_at + KEPT_FOR
    }

    /// Of ranked games, by id. One that is never finished is lost, with no step to say so.
    fn begun(self) -> Id {
        hash(&[b"begun", &self.id])
    }

    fn finished(self) -> Id {
        hash(&[b"finished", &self.id])
    }

    /// Of players, by id.
    fn leaders(self, group: Option<&str>) -> Id {
        hash(&[b"leaders", group.unwrap_or_default().as_bytes(), &self.id])
    }
}

pub struct Standing {
    pub player: Player,
    pub guesses: u8,
    pub time: Duration,
}

impl Play {
    async fn set_score(&self, day: Day, board: Id, member: Id, score: Option<Score>) -> Result<()> {
        let now = self.now();
        if now < day.kept_until() {
            self.store.set_score(board, member, score, day.kept_until(), now).await?;
        }
        Ok(())
    }

    /// Safe to repeat, and in any order with itself.
    pub(super) async fn count_in_totals(&self, id: Id, game: &GameRecord) -> Result<()> {
        let Some(day) = game.ranked_day() else { return Ok(()) };
        self.set_score(day, day.begun(), id, Some(Score { band: 0, value: 0 })).await?;
        if game.finished_at.is_some() {
            self.set_score(day, day.finished(), id, Some(Score { band: game.band(), value: 0 }))
                .await?;
        }
        Ok(())
    }

    pub(super) async fn totals(&self, day: Day) -> Result<Tally> {
        let now = self.now();
        if now >= day.kept_until() {
            return Ok(Tally::default());
        }
        let mut tally = Tally::from_bands(self.store.count_bands(day.finished()).await?);
        if now >= day.final_at {
            tally.played = self.store.count_bands(day.begun()).await?.values().sum();
        }
        Ok(tally)
    }

    /// Makes the boards in the player's `chores` agree with their record. If the record changes
    /// meanwhile, every board touched so far is done again, so that no stale write comes last.
    pub(super) async fn do_chores(&self, id: Uuid) -> Result<()> {
        let mut touched = HashSet::new();
        let decide = async |held: Option<Held<PlayerRecord>>, _| {
            touched.extend(held.iter().flat_map(|held| held.value.chores.clone()));
            let sync = |(day, group): &(Day, Option<String>)| {
                let score =
                    held.as_ref().and_then(|held| held.value.score_on(*day, group.as_deref()));
                self.set_score(*day, day.leaders(group.as_deref()), id.into_bytes(), score)
            };
            try_join_all(touched.iter().map(sync)).await?;
            let Some(mut held) = held.filter(|held| !held.value.chores.is_empty()) else {
                return Ok(Decision::Leave(()));
            };
            held.value.chores.clear();
            Ok(Decision::Write(encode(&held.value, held.expires_at)?, ()))
        };
        self.update(id.into_bytes(), decide).await
    }

    /// The first `count` places. A player's record has the last word on whether they have one.
    pub(super) async fn standings(
        &self,
        identity: Identity,
        day: Day,
        group: Option<&str>,
        count: usize,
    ) -> Result<Vec<Standing>> {
        if let Some(group) = group.filter(|_| !identity.is_operator()) {
            check_group(group)?;
            let groups =
                self.load_player(identity.require_player("A group's leaderboard")?).await?.groups;
            if groups.iter().all(|membership| membership.group != group) {
                return Err(identity
                    .refuse("Only a group's members may read its leaderboard. Join it first."));
            }
        }
        let count =
            if self.now() < day.kept_until() { count.min(MAX_RANK) } else { return Ok(Vec::new()) };
        let best = self.store.top(day.leaders(group), count + SPARE_MEMBERS).await?;
        let players =
            try_join_all(best.iter().map(|&(id, _)| self.load::<PlayerRecord>(id))).await?;
        let standings = best.into_iter().zip(players).filter_map(|((id, score), held)| {
            let record = held?.value;
            (record.life == Life::Active && record.score_on(day, group) == Some(score)).then(|| {
                Standing {
                    player: Player::new(Uuid::from_bytes(id), &record, identity),
                    guesses: score.band,
                    time: Duration::from_millis(score.value.into()),
                }
            })
        });
        Ok(standings.take(count).collect())
    }
}
