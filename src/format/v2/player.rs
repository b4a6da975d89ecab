//! What a player has for standings, groups, rooms and moderation.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::calendar;
use crate::format::v1::stored_enum;
use crate::player::{self, Leaderboard, Player, Season};

stored_enum!(calendar::Span { Week, Month, Year });

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
struct Period(Span, Date);

#[derive(Serialize, Deserialize)]
struct Total {
    period: Period,
    won: u16,
    guesses: u32,
    millis: u64,
}

#[derive(Serialize, Deserialize)]
enum Stale {
    Standings { pack: String, preset: String, period: Period, group: Option<String> },
    Members { group: String, year: i16 },
}

impl From<calendar::Period> for Period {
    fn from(calendar::Period { span, first }: calendar::Period) -> Self {
        Self(span.into(), first)
    }
}

impl From<Period> for calendar::Period {
    fn from(Period(span, first): Period) -> Self {
        Self { span: span.into(), first }
    }
}

impl Community {
    pub fn of(player: &Player) -> Self {
        let total = |&player::Total { period, won, guesses, millis }| Total {
            period: period.into(),
            won,
            guesses,
            millis,
        };
        let stale = player.stale_leaderboards.iter().cloned().filter_map(|stale| match stale {
            Leaderboard::Winners { .. } => None,
            Leaderboard::Standings { season: Season { pack, preset, period }, group } => {
                Some(Stale::Standings { pack, preset, period: period.into(), group })
            }
            Leaderboard::Members { group, year } => Some(Stale::Members { group, year }),
        });
        Self {
            is_banned: player.is_banned,
            listed_through: player.listed_through,
            totals: player.stats.iter().map(|it| it.totals.iter().map(total).collect()).collect(),
            struck: (0..)
                .zip(&player.placings)
                .filter(|(_, it)| it.is_struck)
                .map(|(at, _)| at)
                .collect(),
            rooms: player.rooms.clone(),
            stale_rooms: player.stale_rooms.clone(),
            stale_leaderboards: stale.collect(),
        }
    }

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
        player.lacks_totals = false;
        Some(())
    }
}
