//! Counts each of a player's games exactly once, though a crash may come between any two writes.
//!
//! 1. Before a game is stored, it is put on its player's list of open games.
//! 2. A step that makes progress stores the game with the mark "unsettled". The store keeps a
//!    marked game for as long as its player could live, so its result cannot expire uncounted.
//! 3. One swap of the player takes an ended game off the list and adds it to their stats. It can
//!    leave the list only once, so it is counted only once.
//! 4. The leaderboards are written, and then the mark is cleared. Both are safe to repeat.
//!
//! Steps 3 and 4 are called settling. After a crash, the next request for the game or for the
//! player's stats finds the mark and settles it.

use std::collections::HashMap;
use std::time::Duration;

use futures_util::future::try_join_all;
use jiff::tz::TimeZone;
use uuid::Uuid;

use super::accounts::{Players, if_active, save};
use crate::calendar;
use crate::clock::{DAY, Moment};
use crate::format::{self, HandleLink, SavedGame};
use crate::game::Handle;
use crate::play::caller::{Identity, Member};
use crate::play::leaderboards::Leaderboards;
use crate::play::records::{Decision, Loaded, Records, unless_damaged};
use crate::player::{GameReport, OpenGame, Player, Stats};
use crate::refusal::{Code, Result};
use crate::store::{Key, Record, Store, Table};

/// A free game is stored within this time of being listed, or never: far longer than a request takes.
pub const STORED_WITHIN: Duration = Duration::from_secs(10 * 60);
/// Settling one game reads at most this many others.
const OVERDUE_READ: usize = 8;
/// How long past its first expiry a game, if it is played on, still shows its player to others.
const OWNER_SHOWN_FOR: Duration = DAY.saturating_mul(30);

#[derive(Clone)]
pub struct Scorekeeper {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) leaderboards: Leaderboards,
    pub(in crate::play) daily_zone: Option<TimeZone>,
    pub(in crate::play) game_ttl: Duration,
}

pub struct CurrentStats {
    pub stats: Stats,
    pub current_streak: u32,
}

/// A game whose mark may be cleared, unless it has got further since.
struct Settled {
    id: Uuid,
    game: SavedGame,
}

fn report(
    Loaded { value: SavedGame { state, unsettled }, expires_at }: &Loaded<SavedGame>,
) -> GameReport {
    let expires_at = unsettled.unwrap_or(*expires_at);
    GameReport { progress: state.progress(), ranked_day: state.origin.ranked_day(), expires_at }
}

/// A request's own copy of a game saves reading it, unless it says that time has run out. The game may
/// since have been won, or its id have passed to a new daily.
fn if_in_time(game: &SavedGame, now: Moment) -> Option<Loaded<SavedGame>> {
    let expires_at = game.unsettled.filter(|&expires_at| expires_at > now)?;
    let is_overdue = game.state.finished_at.is_none()
        && game.state.origin.ranked_day().is_some_and(|day| day.final_at <= now);
    (!is_overdue).then(|| Loaded { value: game.clone(), expires_at })
}

impl Scorekeeper {
    /// Step 1: `list` puts a game or a room that will expire at `expires_at` in its player's record.
    pub(in crate::play) async fn enrol<T>(
        &self,
        member: Member,
        expires_at: Moment,
        list: impl Fn(&mut Player) -> Result<T>,
    ) -> Result<T> {
        let (records, until, now) =
            (&self.records, expires_at + OWNER_SHOWN_FOR, self.records.now());
        if !records
            .store
            .prolong(Key { table: Table::Owners, id: member.handle }, until, now)
            .await?
        {
            records.insert(member.handle, &HandleLink(member.id), until, now).await?;
        }
        let listed = self.players.change(member, |player, _| list(player)).await;
        // The player was erased meanwhile, and the record above must not outlive that.
        if listed.as_ref().is_err_and(|refusal| refusal.code == Code::Unauthorized) {
            records.remove::<HandleLink>(member.handle).await?;
        }
        listed
    }

    /// Takes back the listing of a game that was never stored.
    pub(in crate::play) async fn withdraw(&self, member: Member, id: Uuid) -> Result<()> {
        let unlist = |player: &mut Player, _| {
            player.unlist_game(id);
            Ok(())
        };
        self.players.change(member, unlist).await
    }

    /// The player who has `handle`, unless they have been erased.
    pub(in crate::play) async fn owner(
        &self,
        handle: Option<Handle>,
        asking: Identity,
    ) -> Result<Option<Member>> {
        let Some(handle) = handle else { return Ok(None) };
        if let Some(member) = asking.player.filter(|member| member.handle == handle) {
            return Ok(Some(member));
        }
        let owner = unless_damaged(self.records.load::<HandleLink>(handle).await)?;
        Ok(owner.map(|owner| Member { id: owner.value.0, handle }))
    }

    /// Steps 3 and 4, for an unsettled game. `owner` is `None` once they have been erased.
    pub(in crate::play) async fn settle(
        &self,
        id: Uuid,
        game: SavedGame,
        owner: Option<Member>,
    ) -> Result<()> {
        let mut settled = match owner {
            Some(member) => self.settle_player(member, Some((id, &game))).await?,
            None => Vec::new(),
        };
        if let Some((challenge, member)) = game.state.origin.challenge().zip(owner) {
            self.leaderboards.note_try(challenge, member.handle).await?;
        }
        if settled.iter().all(|other| other.id != id) {
            self.leaderboards.count_in_daily(id, &game.state).await?;
            settled.push(Settled { id, game });
        }
        self.clear_marks(settled).await
    }

    /// A game that expired unsettled is still stored. Settling it frees its id.
    pub(in crate::play) async fn settle_expired(&self, id: Uuid, owner: Member) -> Result<()> {
        let Some(game) = self.records.load::<SavedGame>(id.into_bytes()).await? else {
            return Ok(());
        };
        self.settle(id, game.value, Some(owner)).await
    }

    /// The open games to read when settling `game`: itself, and at its end the oldest that may have
    /// run out of time, since streaks count games in the order of their ends. For no game, all.
    fn due(&self, open: &[OpenGame], game: Option<(Uuid, &SavedGame)>, now: Moment) -> Vec<Uuid> {
        let Some((id, SavedGame { state, .. })) = game else {
            return open.iter().map(|it| it.game).collect();
        };
        let may_have_run_out = |it: &&OpenGame| match it.date {
            Some(_) => it.stored_by <= now,
            None => it.stored_by + self.game_ttl <= now + STORED_WITHIN,
        };
        let others = open.iter().filter(|it| it.game != id && state.finished_at.is_some());
        let overdue = others.filter(may_have_run_out).take(OVERDUE_READ);
        open.iter().filter(|it| it.game == id).chain(overdue).map(|it| it.game).collect()
    }

    /// Brings the player's record up to date with the open games that are `due`.
    async fn settle_player(
        &self,
        member: Member,
        game: Option<(Uuid, &SavedGame)>,
    ) -> Result<Vec<Settled>> {
        let has_finished_a_game = game.is_some_and(|(_, game)| game.state.finished_at.is_some());
        let (mut settled, mut has_stale_places) = (Vec::new(), false);
        let decide = async |loaded, now| {
            settled.clear();
            let Some(mut player) = if_active(loaded, member) else {
                return Ok(Decision::Leave(()));
            };
            let held = |id| game.filter(|it| it.0 == id).and_then(|it| if_in_time(it.1, now));
            let read = async |id: Uuid| match held(id) {
                // A damaged game is not read, and so stays open until the store drops it.
                None => unless_damaged(
                    self.records.load(id.into_bytes()).await.map(|game| Some((id, game))),
                ),
                held => Ok(Some((id, held))),
            };
            let games =
                try_join_all(self.due(&player.open, game, now).into_iter().map(read)).await?;
            let mut reports = HashMap::new();
            for (id, game) in games.into_iter().flatten() {
                reports.insert(id, game.as_ref().map(report));
                if let Some(game) = game.map(|it| it.value).filter(|it| it.unsettled.is_some()) {
                    self.leaderboards.count_in_daily(id, &game.state).await?;
                    settled.push(Settled { id, game });
                }
            }
            let is_first_finish =
                has_finished_a_game && !std::mem::replace(&mut player.has_finished_a_game, true);
            let has_changed = player.count_ended_games(&reports, now) || is_first_finish;
            let decision =
                if has_changed { save(&mut player, now, ())? } else { Decision::Leave(()) };
            has_stale_places = player.has_stale_places();
            Ok(decision)
        };
        self.records.update(member.id.into_bytes(), decide).await?;
        if has_stale_places {
            self.players.listings.refresh(member.id).await?;
        }
        Ok(settled)
    }

    async fn clear_marks(&self, settled: Vec<Settled>) -> Result<()> {
        for Settled { id, game } in settled {
            let progress = game.state.progress();
            let seen = Record { bytes: format::encode(&game)?, expires_at: Moment::NEVER };
            let decide =
                async |loaded: Option<Loaded<SavedGame>>, _| match loaded.map(|it| it.value) {
                    Some(SavedGame { state, unsettled: Some(expiry) })
                        if state.progress() == progress =>
                    {
                        Decision::write(&SavedGame { state, unsettled: None }, expiry, ())
                    }
                    _ => Ok(Decision::Leave(())),
                };
            self.records.update_from(id.into_bytes(), Some(seen), decide).await?;
        }
        Ok(())
    }

    /// Their record, once it counts every game of theirs that has ended.
    pub(in crate::play) async fn settled_player(&self, member: Member) -> Result<Player> {
        self.clear_marks(self.settle_player(member, None).await?).await?;
        self.players.load(member).await
    }

    pub(in crate::play) fn current_streak(&self, stats: &Stats) -> u32 {
        let now = self.records.now();
        stats.current_streak(|date| now >= calendar::final_at(date, self.daily_zone.as_ref()))
    }

    /// By pack and preset.
    pub async fn stats(&self, identity: Identity) -> Result<Vec<CurrentStats>> {
        let mut all = self.settled_player(identity.require_player("This route")?).await?.stats;
        all.sort_by(|a, b| (&a.pack, &a.preset, a.is_daily).cmp(&(&b.pack, &b.preset, b.is_daily)));
        let current = |stats| CurrentStats { current_streak: self.current_streak(&stats), stats };
        Ok(all.into_iter().map(current).collect())
    }
}
