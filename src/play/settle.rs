//! Counts each of a player's games exactly once, with no transaction across keys.
//!
//! A game is listed in its player's `open` before it is stored. A change that matters to the player
//! marks the game unsettled, and the store keeps it until that mark is cleared. One swap of the
//! player then takes it off `open`, counts it, and notes which boards must follow. Every other step
//! is safe to repeat, and any later visit to the game or to the stats repeats what a crash cut short.

use std::time::Duration;

use futures_util::future::try_join_all;
use uuid::Uuid;

use super::caller::Member;
use super::game::{Game, Status};
use super::game_record::{GameRecord, Stage};
use super::player::{OpenGame, OwnerRecord, PlayerRecord};
use super::players::active;
use super::records::{Decision, Held, encode};
use super::stats::Stats;
use super::tally::NOT_WON;
use super::{Identity, Play, Result};
use crate::clock::{DAY, Moment};
use crate::refusal::Code;
use crate::store::{Id, Key, Score, Store, Table};

const SHOWN_RECENT: usize = 100;
/// With room for games that are listed and then refused by a full store.
const MAX_RECENT: usize = SHOWN_RECENT + 20;
/// Past this many games in play, a player's oldest counts as abandoned.
const MAX_OPEN: usize = 250;
/// How long past its first expiry a game, if it is played on, still shows its player to others.
const OWNER_SHOWN_FOR: Duration = DAY.saturating_mul(30);

/// A game's id, and how far it had come when it was settled.
type Settled = (Id, Stage);

impl PlayerRecord {
    pub(super) fn list_game(&mut self, id: Id, open: Option<OpenGame>) {
        if !self.recent.contains(&id) {
            self.recent.push(id);
            self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT));
        }
        self.open.extend(open);
        if let Some(oldest) = self
            .open
            .iter()
            .position(|open| open.date.is_none())
            .filter(|_| self.open.len() > MAX_OPEN)
        {
            let abandoned = self.open.remove(oldest);
            if abandoned.counts {
                self.count(&abandoned, NOT_WON);
            }
        }
    }

    /// Takes in `games`, one for each of `open`. False if that changes nothing.
    fn take_in(&mut self, games: &[Option<Held<GameRecord>>], now: Moment) -> bool {
        let (mut ended, mut changed) = (Vec::new(), false);
        for (mut open, held) in std::mem::take(&mut self.open).into_iter().zip(games) {
            let game = held.as_ref().map(|held| &held.value);
            let counted_before = open.counts;
            open.counts |= game.is_some_and(GameRecord::counts_as_played);
            let ended_at = match held {
                Some(held) => held.value.ended_at(held.expires_at, now),
                None => (open.counts || now >= open.stored_by).then_some(Moment(i64::MIN)),
            };
            changed |= ended_at.is_some() || open.counts != counted_before;
            match ended_at {
                None => self.open.push(open),
                Some(_)
                    if !open.counts
                        || open.date.is_some()
                            && game.is_some_and(|game| game.ranked_day().is_none()) => {}
                Some(at) => ended.push((at, open, game)),
            }
        }
        ended.sort_by_key(|&(at, ..)| at);
        for (at, open, game) in ended {
            let win = game.filter(|game| game.status() == Status::Won && !game.assisted);
            self.has_finished_a_game = true;
            self.count(&open, win.map_or(NOT_WON, GameRecord::band));
            if let Some((game, day)) = win.and_then(|game| Some((game, game.ranked_day()?))) {
                let value = (at - game.created_at).as_millis().try_into().unwrap_or(u32::MAX);
                self.placings.push((day, Score { band: game.band(), value }));
                self.chores.extend(self.boards_on(day));
            }
        }
        changed
    }
}

impl Play {
    /// Lets `enrol` list a game in its player's record, before the game is stored.
    pub(super) async fn enrol<T>(
        &self,
        member: Member,
        expires_at: Moment,
        enrol: impl Fn(&mut PlayerRecord) -> Result<T>,
    ) -> Result<T> {
        let (until, now) = (expires_at + OWNER_SHOWN_FOR, self.now());
        if !self.store.prolong(Key { table: Table::Owners, id: member.handle }, until, now).await? {
            self.insert(member.handle, &OwnerRecord(member.id.into_bytes()), until, now).await?;
        }
        let enrolled = self.change_player(member, |player, _| enrol(player)).await;
        // The player was erased meanwhile, and the record above must not outlive that.
        if enrolled.as_ref().is_err_and(|refusal| refusal.code == Code::Unauthorized) {
            self.remove::<OwnerRecord>(member.handle).await?;
        }
        enrolled
    }

    /// Takes back the listing of a game that was never stored. A daily stays open for another try.
    pub(super) async fn withdraw(&self, member: Member, id: Id) -> Result<()> {
        let unlist = |player: &mut PlayerRecord, _| {
            player.recent.retain(|&game| game != id);
            player.open.retain(|open| open.game != id || open.date.is_some());
            Ok(())
        };
        self.change_player(member, unlist).await
    }

    /// A game that expired unsettled is still stored. Settling it frees its id.
    pub(super) async fn settle_expired(&self, member: Member, id: Id) -> Result<()> {
        let Some(Held { value: game, .. }) = self.load::<GameRecord>(id).await? else {
            return Ok(());
        };
        let mut settled = self.settle_player(member, game.finished_at.is_some()).await?;
        self.count_in_totals(id, &game).await?;
        settled.push((id, game.stage()));
        self.clear_marks(settled).await
    }

    /// The player of a game, unless they have been erased.
    pub(super) async fn owner_of(
        &self,
        game: &GameRecord,
        identity: Identity,
    ) -> Result<Option<Member>> {
        let Some(handle) = game.owner.as_ref().map(|owner| owner.handle) else { return Ok(None) };
        if let Some(member) = identity.player.filter(|member| member.handle == handle) {
            return Ok(Some(member));
        }
        Ok(self
            .load::<OwnerRecord>(handle)
            .await?
            .map(|held| Member { id: Uuid::from_bytes(held.value.0), handle }))
    }

    /// Does all that follows from `game` as it is stored.
    pub(super) async fn settle_game(&self, game: &Game) -> Result<()> {
        let (id, record) = (game.id.into_bytes(), &game.record);
        self.count_in_challenge(id, record).await?;
        if record.is_unsettled() {
            let mut settled = match game.player {
                Some(member) => Box::pin(self.settle_player(member, game.is_finished())).await?,
                None => Vec::new(),
            };
            if settled.iter().all(|(other, _)| *other != id) {
                self.count_in_totals(id, record).await?;
                settled.push((id, record.stage()));
            }
            Box::pin(self.clear_marks(settled)).await?;
        }
        Ok(())
    }

    /// Gives the unsettled games that the player's record now agrees with.
    async fn settle_player(
        &self,
        member: Member,
        has_finished_a_game: bool,
    ) -> Result<Vec<Settled>> {
        let decide = async |held, now| {
            let Some(mut player) = active(held, member) else {
                return Ok(Decision::Leave((Vec::new(), false)));
            };
            let games =
                try_join_all(player.open.iter().map(|open| self.load::<GameRecord>(open.game)))
                    .await?;
            let mut settled = Vec::new();
            for (open, held) in player.open.iter().zip(&games) {
                if let Some(held) = held.as_ref().filter(|held| held.value.is_unsettled()) {
                    self.count_in_totals(open.game, &held.value).await?;
                    settled.push((open.game, held.value.stage()));
                }
            }
            let is_first_finish =
                has_finished_a_game && !std::mem::replace(&mut player.has_finished_a_game, true);
            let changed = player.take_in(&games, now) || is_first_finish;
            let answer = (settled, !player.chores.is_empty());
            if changed { player.save(now, answer) } else { Ok(Decision::Leave(answer)) }
        };
        let (settled, has_chores) = self.update(member.id.into_bytes(), decide).await?;
        if has_chores {
            self.do_chores(member.id).await?;
        }
        Ok(settled)
    }

    async fn clear_marks(&self, settled: Vec<Settled>) -> Result<()> {
        for (id, stage) in settled {
            let decide = async |held: Option<Held<GameRecord>>, _| {
                let mut game = held.map(|held| held.value).filter(|game| game.stage() == stage);
                match (game.as_mut().and_then(|game| game.owner.as_mut()?.unsettled.take()), game) {
                    (Some(expires_at), Some(game)) => {
                        Ok(Decision::Write(encode(&game, expires_at)?, ()))
                    }
                    _ => Ok(Decision::Leave(())),
                }
            };
            self.update(id, decide).await?;
        }
        Ok(())
    }

    /// Each with its current streak, by pack and preset.
    pub async fn stats(&self, identity: Identity) -> Result<Vec<(Stats, u32)>> {
        let member = identity.require_player("This route")?;
        self.clear_marks(self.settle_player(member, false).await?).await?;
        let (mut all, now) = (self.load_player(member).await?.stats, self.now());
        all.sort_by(|a, b| (&a.pack, &a.preset, a.is_daily).cmp(&(&b.pack, &b.preset, b.is_daily)));
        let with_streak = |stats: Stats| {
            let streak = stats.current_streak(|date| now >= self.final_at(date));
            (stats, streak)
        };
        Ok(all.into_iter().map(with_streak).collect())
    }

    /// Newest first.
    pub async fn recent_games(&self, identity: Identity) -> Result<Vec<Game>> {
        let recent = self.load_player(identity.require_player("This route")?).await?.recent;
        let games = try_join_all(
            recent
                .iter()
                .rev()
                .take(SHOWN_RECENT)
                .map(|&id| self.find_game(identity, Uuid::from_bytes(id))),
        )
        .await?;
        Ok(games.into_iter().flatten().collect())
    }
}
