//! Counts each game exactly once, though a crash may come between any two writes.
//!
//! 1. Before a game is stored, it is put on its player's list of open games.
//! 2. A step that has something to count stores the game with the mark "unsettled". The store keeps a
//!    marked game for as long as its player could live, so its result cannot expire uncounted.
//! 3. The game is counted in its daily's or its challenge's totals, which is safe to repeat.
//! 4. One swap of the player takes an ended game off the list and adds it to their stats, and a
//!    daily to their unfiled results. It can leave the list only once, so it is counted only once.
//! 5. Their leaderboards, standings and history are written, and then the mark is cleared.
//!
//! Steps 3 to 5 are called settling. After a crash, the next request for the game or for the
//! player's stats finds the mark and settles it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use jiff::tz::TimeZone;
use uuid::Uuid;

use super::tallies::Tallies;
use crate::clock::Moment;
use crate::format::{self, SavedGame};
use crate::game::Stepped;
use crate::play::caller::{Identity, KnownPlayer};
use crate::play::players::{Listings, Players, if_active, save};
use crate::play::site::Zones;
use crate::play::storage::{Decision, Loaded, Records, unless_damaged};
use crate::player::{GameReport, OpenGame, Player, Stats};
use crate::refusal::Result;
use crate::store::Record;

/// A free game is stored within this time of being listed, or never: far longer than a request takes.
pub const STORED_WITHIN: Duration = Duration::from_secs(10 * 60);
/// Settling one game reads at most this many others.
const OVERDUE_READ: usize = 8;

#[derive(Clone)]
pub struct Scorekeeper {
    pub(in crate::play) records: Records,
    pub(in crate::play) players: Players,
    pub(in crate::play) listings: Listings,
    pub(in crate::play) tallies: Tallies,
    pub(in crate::play) zones: Arc<Zones>,
    pub(in crate::play) game_ttl: Duration,
}

pub struct CurrentStats {
    pub stats: Stats,
    pub current_streak: u32,
}

/// A game that has the mark, as it was when it was read.
#[derive(PartialEq)]
struct Unsettled {
    id: Uuid,
    game: SavedGame,
}

/// How one try at step 4 ends.
enum Counting {
    Done {
        has_stale_places: bool,
    },
    /// A crash left these games unsettled, and they need step 3 before they leave the player's list.
    NeedsTallies(Vec<Unsettled>),
}

/// Step 2: whether the game has got further in a way that a player's stats or a challenge counts.
pub fn needs_settling(Stepped { game, events }: &Stepped) -> bool {
    let state = &game.state;
    let ends_challenge = state.origin.challenge().is_some() && state.finished_at.is_some();
    events.iter().any(|event| event.is_progress()) && (state.owner.is_some() || ends_challenge)
}

impl Scorekeeper {
    /// Steps 3 to 5, for an unsettled game. `owner` is `None` if it has none, or they have been erased.
    pub(in crate::play) async fn settle(
        &self,
        id: Uuid,
        game: SavedGame,
        owner: Option<KnownPlayer>,
    ) -> Result<()> {
        self.tallies.count(id, &game.state).await?;
        let others = match owner {
            Some(member) => self.settle_player(member, Some((id, &game))).await?,
            None => Vec::new(),
        };
        self.clear_marks(others.into_iter().chain([Unsettled { id, game }])).await
    }

    /// Steps 4 and 5 for the open games that are `due`. It gives the other games that had the mark.
    async fn settle_player(
        &self,
        member: KnownPlayer,
        game: Option<(Uuid, &SavedGame)>,
    ) -> Result<Vec<Unsettled>> {
        let mut tallied = Vec::new();
        let has_stale_places = loop {
            let decide = async |loaded, now| {
                self.decide(if_active(loaded, member), game, &tallied, now).await
            };
            match self.records.update(member.id.into_bytes(), decide).await? {
                Counting::NeedsTallies(games) => {
                    try_join_all(games.iter().map(|it| self.tallies.count(it.id, &it.game.state)))
                        .await?;
                    tallied.extend(games);
                }
                Counting::Done { has_stale_places } => break has_stale_places,
            }
        };
        if has_stale_places {
            self.listings.refresh(member.id).await?;
        }
        Ok(tallied)
    }

    /// One try at step 4. It reads games, and is safe to repeat. `game` and `tallied` have had step 3.
    /// Counting a daily win marks the day's leaderboards and the standings as stale, for step 5.
    async fn decide(
        &self,
        player: Option<Player>,
        game: Option<(Uuid, &SavedGame)>,
        tallied: &[Unsettled],
        now: Moment,
    ) -> Result<Decision<Counting>> {
        let Some(mut player) = player else {
            return Ok(Decision::Leave(Counting::Done { has_stale_places: false }));
        };
        let read = |id| self.read(id, game.filter(|it| it.0 == id).map(|it| it.1), now);
        let games = try_join_all(self.due(&player.open, game, now).into_iter().map(read)).await?;
        let (mut reports, mut untallied) = (HashMap::new(), Vec::new());
        for (id, loaded) in games.into_iter().flatten() {
            reports.insert(id, loaded.as_ref().map(report));
            let marked = loaded.map(|it| it.value).filter(|it| it.unsettled.is_some());
            let other =
                marked.filter(|it| game != Some((id, it))).map(|game| Unsettled { id, game });
            untallied.extend(other.filter(|other| !tallied.contains(other)));
        }
        if !untallied.is_empty() {
            return Ok(Decision::Leave(Counting::NeedsTallies(untallied)));
        }
        let is_first_finish = game.is_some_and(|(_, game)| game.state.finished_at.is_some())
            && !std::mem::replace(&mut player.has_finished_a_game, true);
        let has_changed = player.count_ended_games(&reports, now) || is_first_finish;
        let decision = if has_changed {
            save(&self.records, &mut player, now, ()).await?
        } else {
            Decision::Leave(())
        };
        Ok(decision.answering(Counting::Done { has_stale_places: player.has_stale_places() }))
    }

    /// The open games to read when settling `game`, or with `None` all of them. Once `game` has ended,
    /// the oldest others that may have run out of time are read with it, since streaks count games in
    /// the order of their ends.
    fn due(&self, open: &[OpenGame], game: Option<(Uuid, &SavedGame)>, now: Moment) -> Vec<Uuid> {
        let Some((id, SavedGame { state, .. })) = game else {
            return open.iter().map(|it| it.game).collect();
        };
        let may_have_run_out = |it: &&OpenGame| match it.is_ranked_daily() {
            true => it.stored_by <= now,
            false => it.stored_by + self.game_ttl <= now + STORED_WITHIN,
        };
        let others = open.iter().filter(|it| it.game != id && state.finished_at.is_some());
        let overdue = others.filter(may_have_run_out).take(OVERDUE_READ);
        open.iter().filter(|it| it.game == id).chain(overdue).map(|it| it.game).collect()
    }

    /// Reads the game `id`. The inner `None` means that the store has no such game. The outer `None`
    /// means that the game is damaged, and so stays open until the store drops it.
    async fn read(
        &self,
        id: Uuid,
        in_hand: Option<&SavedGame>,
        now: Moment,
    ) -> Result<Option<(Uuid, Option<Loaded<SavedGame>>)>> {
        match in_hand.and_then(|game| if_in_time(game, now)) {
            None => {
                unless_damaged(self.records.load(id.into_bytes()).await.map(|it| Some((id, it))))
            }
            in_hand => Ok(Some((id, in_hand))),
        }
    }

    /// A game that has got further since it was read keeps its mark.
    async fn clear_marks(&self, settled: impl IntoIterator<Item = Unsettled>) -> Result<()> {
        for Unsettled { id, game } in settled {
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

    /// A game that expired unsettled is still stored. Settling it frees its id.
    pub(in crate::play) async fn settle_expired(&self, id: Uuid, owner: KnownPlayer) -> Result<()> {
        let Some(game) = self.records.load::<SavedGame>(id.into_bytes()).await? else {
            return Ok(());
        };
        self.settle(id, game.value, Some(owner)).await
    }

    /// Their record, once it counts every game of theirs that has ended.
    pub(in crate::play) async fn settled_player(&self, member: KnownPlayer) -> Result<Player> {
        self.clear_marks(self.settle_player(member, None).await?).await?;
        self.players.load(member).await
    }

    /// `open` are the games that the player has in play, and `zone` is the one that the request names.
    pub(in crate::play) fn current_streak(
        &self,
        stats: &Stats,
        open: &[OpenGame],
        zone: Option<&TimeZone>,
    ) -> u32 {
        let (now, daily_zone) = (self.records.now(), self.zones.current());
        let today = daily_zone.fixed().or(zone).map(|zone| daily_zone.today(now, Some(zone)));
        stats.current_streak(daily_zone.first_open_date(now), today, open)
    }

    /// By pack and preset.
    pub async fn stats(
        &self,
        identity: Identity,
        zone: Option<&TimeZone>,
    ) -> Result<Vec<CurrentStats>> {
        let Player { stats: mut all, open, .. } =
            self.settled_player(identity.require_player("This route")?).await?;
        all.sort_by(|a, b| (&a.pack, &a.preset, a.is_daily).cmp(&(&b.pack, &b.preset, b.is_daily)));
        let current = |stats: Stats| CurrentStats {
            current_streak: self.current_streak(&stats, &open, zone),
            stats,
        };
        Ok(all.into_iter().map(Stats::with_imported).map(current).collect())
    }
}

/// A request's own copy of a game saves reading it, unless it says that time has run out. The game may
/// since have been won, or its id have passed to a new daily.
fn if_in_time(game: &SavedGame, now: Moment) -> Option<Loaded<SavedGame>> {
    let expires_at = game.unsettled.filter(|&expires_at| expires_at > now)?;
    let is_overdue = game.state.finished_at.is_none()
        && game.state.origin.ranked_day().is_some_and(|day| day.final_at <= now);
    (!is_overdue).then(|| Loaded { value: game.clone(), expires_at })
}

fn report(
    Loaded { value: SavedGame { state, unsettled }, expires_at }: &Loaded<SavedGame>,
) -> GameReport {
    let expires_at = unsettled.unwrap_or(*expires_at);
    GameReport {
        progress: state.progress(),
        ranked_day: state.origin.ranked_day(),
        expires_at,
        guesses: state.guesses.len() as u8,
        is_assisted: state.is_assisted,
    }
}
