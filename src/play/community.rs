//! What players may read of each other: rankings, a group's members, and how their day went.

use std::ops::Range;
use std::sync::Arc;

use jiff::tz::TimeZone;

use crate::clock::Clock;
use crate::format::ids;
use crate::format::scores::{self, Brief};
use crate::game::{Status, View};
use crate::play::caller::Identity;
use crate::play::dailies::Daily;
use crate::play::games::{Games, Scorekeeper, Tallies};
use crate::play::players::{About, Listed, Listings, Players};
use crate::player::Leaderboard;
use crate::refusal::Result;
use crate::secret::ServerKey;

pub const MAX_RANK: usize = 1000;
/// Read beyond what is wanted, in case some cannot be shown.
const SPARE_PLACES: usize = 8;

pub struct Community {
    pub(super) listings: Listings,
    pub(super) tallies: Tallies,
    pub(super) players: Players,
    pub(super) scorekeeper: Scorekeeper,
    pub(super) games: Arc<Games>,
    pub(super) clock: Arc<dyn Clock>,
    pub(super) key: Arc<ServerKey>,
}

pub struct Ranked {
    /// From 1.
    pub rank: usize,
    pub listed: Listed,
}

pub struct OwnPlace {
    pub entry: Option<Ranked>,
    pub of: usize,
}

pub struct DayResult {
    pub listed: Listed,
    /// `None` if they have no ranked game, or the operator has struck it.
    pub game: Option<Brief>,
    pub current_streak: u32,
}

impl Community {
    async fn require_access(&self, identity: Identity, on: &Leaderboard) -> Result<()> {
        let Some(group) = on.group() else { return Ok(()) };
        self.players.require_in_group(identity, group).await
    }

    pub async fn best(
        &self,
        identity: Identity,
        on: &Leaderboard,
        count: usize,
    ) -> Result<Vec<Ranked>> {
        self.require_access(identity, on).await?;
        let count = count.min(MAX_RANK);
        let about = match on {
            Leaderboard::Winners { day, .. } => About { day: Some(*day), preset: None },
            Leaderboard::Standings { season, .. } => {
                About { day: None, preset: Some((&season.pack, &season.preset)) }
            }
            Leaderboard::Members { .. } => About::default(),
        };
        let found = self.listings.read(on, 0..count + SPARE_PLACES, about).await?;
        let found = found.into_iter().flatten();
        Ok((1..=count).zip(found).map(|(rank, listed)| Ranked { rank, listed }).collect())
    }

    pub async fn own_place(&self, identity: Identity, on: &Leaderboard) -> Result<OwnPlace> {
        let member = identity.require_player("Your own place")?;
        self.require_access(identity, on).await?;
        let listed =
            Listed { id: member.id, player: self.scorekeeper.settled_player(member).await? };
        let place = self.listings.place(on, member.id).await?;
        let ahead = place.ahead.filter(|_| scores::of_player(&listed.player, on).is_some());
        Ok(OwnPlace { entry: ahead.map(|ahead| Ranked { rank: ahead + 1, listed }), of: place.of })
    }

    /// In the order of their joining, with `None` for a place that cannot be shown. Give `daily`
    /// if `result_of` is to be asked about them.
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
        self.listings.read(&on, places, About { day: daily.map(|daily| daily.day), preset }).await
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
