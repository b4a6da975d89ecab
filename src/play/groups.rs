//! What a group's members may read of each other: who they are, and how their day went.

use std::ops::Range;
use std::sync::Arc;

use jiff::tz::TimeZone;

use crate::clock::Clock;
use crate::format::ids;
use crate::format::scores::Brief;
use crate::game::{Status, View};
use crate::play::caller::Identity;
use crate::play::dailies::Daily;
use crate::play::games::{Games, Scorekeeper, Tallies};
use crate::play::leaderboards::MAX_RANK;
use crate::play::players::{Listed, Listings, Players, ShownResults};
use crate::player::Leaderboard;
use crate::refusal::Result;
use crate::secret::ServerKey;

pub struct Groups {
    pub(super) listings: Listings,
    pub(super) tallies: Tallies,
    pub(super) players: Players,
    pub(super) scorekeeper: Scorekeeper,
    pub(super) games: Arc<Games>,
    pub(super) clock: Arc<dyn Clock>,
    pub(super) key: Arc<ServerKey>,
}

pub struct DayResult {
    pub listed: Listed,
    /// `None` if they have no ranked game, or the operator has struck it.
    pub game: Option<Brief>,
    pub current_streak: u32,
}

impl Groups {
    /// The members in the order of their joining, with `None` for a place that cannot be shown. Give
    /// `daily` if they are to be passed to `result_of`.
    pub async fn members(
        &self,
        identity: Identity,
        group: &str,
        places: Range<usize>,
        daily: Option<&Daily>,
    ) -> Result<Vec<Option<Listed>>> {
        self.players.require_in_group(identity, group).await?;
        let on = Leaderboard::present_members(group, self.clock.now());
        if places.start > MAX_RANK {
            self.listings.bill_for_skipping(&on, places.start).await?;
        }
        let preset = daily.map(|daily| (daily.pack_id(), daily.preset_id()));
        self.listings
            .read(&on, places, ShownResults { day: daily.map(|daily| daily.day), preset })
            .await
    }

    /// `listed` comes from `members`. `None` for a banned player.
    pub async fn result_of(
        &self,
        listed: Listed,
        daily: &Daily,
        zone: Option<&TimeZone>,
    ) -> Result<Option<DayResult>> {
        let player = &listed.player;
        if player.is_banned {
            return Ok(None);
        }
        let id = ids::daily_game(&self.key, player.handle, daily.day);
        let stored = self.games.find_unless_damaged(Identity::default(), id).await?;
        let brief = |game: View| Brief {
            status: game.status,
            guesses: game.turns.len() as u8,
            is_assisted: game.is_assisted,
        };
        let win = player.placing(daily.day);
        let game = match stored.map(|it| it.view).filter(|it| it.origin.ranked_day().is_some()) {
            Some(game) => Some(brief(game)),
            // A score may not say who had help, but only a win without any has a placing.
            None => self.tallies.recall(daily.day, id).await?.map(|game| Brief {
                is_assisted: game.is_assisted || game.status == Status::Won && win.is_none(),
                ..game
            }),
        };
        let stats = player.daily_stats(daily.pack_id(), daily.preset_id());
        Ok(Some(DayResult {
            game: game.filter(|_| win.is_none_or(|win| !win.is_struck)),
            current_streak: stats
                .map_or(0, |stats| self.scorekeeper.current_streak(stats, &player.open, zone)),
            listed,
        }))
    }
}
