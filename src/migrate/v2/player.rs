//! What a player has for standings, groups, rooms and moderation.

use jiff::civil::Date;
use serde::Deserialize;

use crate::calendar;
use crate::migrate::v1::stored_enum;
use crate::player::{self, Leaderboard, Player, Season};

stored_enum!(calendar::Span { Week, Month, Year });

#[derive(Deserialize)]
pub struct Community {
    is_banned: bool,
    listed_through: i16,
    /// For each of their stats.
    totals: Vec<Vec<Total>>,
    /// Positions among their placings.
    struck: Vec<u32>,
    rooms: Vec<String>,
    stale_rooms: Vec<String>,
    stale_leaderboards: Vec<Stale>,
}

#[derive(Deserialize)]
struct Period(Span, Date);

#[derive(Deserialize)]
struct Total {
    period: Period,
    won: u16,
    guesses: u32,
    millis: u64,
}

#[derive(Deserialize)]
enum Stale {
    Standings { pack: String, preset: String, period: Period, group: Option<String> },
    Members { group: String, year: i16 },
}

impl From<Period> for calendar::Period {
    fn from(Period(span, first): Period) -> Self {
        Self { span: span.into(), first }
    }
}

impl Community {
    /// `None` if it names a placing that the player lacks.
    pub fn add_to(self, player: &mut Player) -> Option<()> {
        let total = |Total { period, won, guesses, millis }| player::Total {
            period: period.into(),
            won,
            guesses,
            millis,
        };
        for (stats, totals) in player.stats.iter_mut().zip(self.totals) {
            stats.totals = totals.into_iter().map(total).collect();
        }
        for at in self.struck {
            player.placings.get_mut(at as usize)?.is_struck = true;
        }
        player.stale_leaderboards.extend(self.stale_leaderboards.into_iter().map(
            |stale| match stale {
                Stale::Standings { pack, preset, period, group } => Leaderboard::Standings {
                    season: Season { pack, preset, period: period.into() },
                    group,
                },
                Stale::Members { group, year } => Leaderboard::Members { group, year },
            },
        ));
        (player.is_banned, player.listed_through) = (self.is_banned, self.listed_through);
        (player.rooms, player.stale_rooms) = (self.rooms, self.stale_rooms);

        Some(())
    }
}
