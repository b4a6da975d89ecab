//! Reading a day's winners and a period's standings, which `players/listings.rs` writes.

use crate::format::scores;
use crate::play::caller::Identity;
use crate::play::games::Scorekeeper;
use crate::play::players::{Listed, Listings, Players, ShownResults};
use crate::player::Leaderboard;
use crate::refusal::Result;

pub const MAX_RANK: usize = 1000;
/// So many more places are read than are wanted, in case some cannot be shown.
const SPARE_PLACES: usize = 8;

pub struct Leaderboards {
    pub(super) listings: Listings,
    pub(super) players: Players,
    pub(super) scorekeeper: Scorekeeper,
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

impl Leaderboards {
    pub async fn best(
        &self,
        identity: Identity,
        on: &Leaderboard,
        count: usize,
    ) -> Result<Vec<Ranked>> {
        self.require_access(identity, on).await?;
        let count = count.min(MAX_RANK);
        let results = match on {
            Leaderboard::Winners { day, .. } => ShownResults { day: Some(*day), preset: None },
            Leaderboard::Standings { season, .. } => {
                ShownResults { day: None, preset: Some((&season.pack, &season.preset)) }
            }
            Leaderboard::Members { .. } | Leaderboard::Roster { .. } => ShownResults::default(),
        };
        let found = self.listings.read(on, 0..count + SPARE_PLACES, results).await?;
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

    async fn require_access(&self, identity: Identity, on: &Leaderboard) -> Result<()> {
        let Some(group) = on.group() else { return Ok(()) };
        self.players.require_in_group(identity, group).await
    }
}
