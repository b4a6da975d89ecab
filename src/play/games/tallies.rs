//! Finished games, as dailies and challenges count them. Each write here is safe to repeat, so
//! nothing can count twice.

use std::cmp::Reverse;

use uuid::Uuid;

use crate::format::scores::{self, Brief};
use crate::format::{FinishedGame, LatestResults, ids};
use crate::game::{ChallengeLink, Day, Handle, State, Status};
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::player::Tally;
use crate::refusal::Result;
use crate::store::Store;

const LATEST_RESULTS: usize = 100;

#[derive(Clone)]
pub struct Tallies {
    pub(in crate::play) records: Records,
}

impl Tallies {
    /// Counts `game` wherever it belongs, as far as it has got.
    pub async fn count(&self, id: Uuid, game: &State) -> Result<()> {
        if let Some((challenge, player)) = game.origin.challenge().zip(game.owner) {
            self.note_try(challenge, player).await?;
        }
        self.count_in_challenge(id, game).await?;
        self.count_in_daily(id, game).await
    }

    pub async fn count_in_challenge(&self, id: Uuid, game: &State) -> Result<()> {
        let Some((link, ending)) = game.origin.challenge().zip(game.progress().ending) else {
            return Ok(());
        };
        let challenge = ids::challenge(&link.code);
        self.records
            .set_score(challenge, id, Some(scores::of_ending(ending)), link.expires_at)
            .await?;
        let decide = async |loaded: Option<Loaded<LatestResults>>, now| {
            let mut latest = loaded.map(|loaded| loaded.value.0).unwrap_or_default();
            let order = |game: &FinishedGame| Reverse((game.ending.at, game.id));
            match latest.binary_search_by_key(&Reverse((ending.at, id)), order) {
                Err(at @ ..LATEST_RESULTS) if now < link.expires_at => {
                    latest.insert(at, FinishedGame { id, owner: game.owner, ending });
                    latest.truncate(LATEST_RESULTS);
                    Decision::write(&LatestResults(latest), link.expires_at, Some(()))
                }
                _ => Ok(Decision::Leave(None)),
            }
        };
        // A full store lets games in play finish, so it must take their results too.
        unless_damaged(Box::pin(self.records.past_cap().update(challenge, decide)).await).map(drop)
    }

    /// Remembers that `player` has had their one try, for when their game has expired.
    pub async fn note_try(&self, challenge: &ChallengeLink, player: Handle) -> Result<()> {
        let (tries, player) = (ids::challenge_tries(&challenge.code), Uuid::from_bytes(player));
        self.records.set_score(tries, player, Some(scores::BEGUN), challenge.expires_at).await
    }

    pub async fn has_tried(&self, challenge: &ChallengeLink, player: Handle) -> Result<bool> {
        Ok(self.records.store.score(ids::challenge_tries(&challenge.code), player).await?.is_some())
    }

    async fn count_in_daily(&self, id: Uuid, game: &State) -> Result<()> {
        let Some(day) = game.origin.ranked_day() else { return Ok(()) };
        self.records
            .set_score(ids::begun_games(day), id, Some(scores::BEGUN), day.kept_until())
            .await?;
        let Some(score) = game.progress().ending.map(scores::of_ending) else { return Ok(()) };
        self.records.set_score(ids::finished_games(day), id, Some(score), day.kept_until()).await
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

    /// How the ranked game `id` went, for when the game itself has expired.
    pub async fn recall(&self, day: Day, id: Uuid) -> Result<Option<Brief>> {
        let (store, id) = (&self.records.store, id.into_bytes());
        if self.records.now() >= day.kept_until() {
            return Ok(None);
        }
        if let Some(score) = store.score(ids::finished_games(day), id).await? {
            return Ok(Some(scores::brief(score)));
        }
        let abandoned = Brief { status: Status::Lost, guesses: 0, is_assisted: false };
        Ok(store.score(ids::begun_games(day), id).await?.map(|_| abandoned))
    }
}
