//! A player.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::Deserialize;
use uuid::Uuid;

use super::game::Day;
use crate::clock::Moment;
use crate::player;
use crate::secret::Credential;

#[derive(Deserialize)]
pub struct Player {
    life: Life,
    handle: [u8; 16],
    token_digest: Option<[u8; 32]>,
    external_id: Option<String>,
    name: Option<String>,
    created_at: i64,
    has_finished_a_game: bool,
    groups: Vec<Membership>,
    recent: Vec<[u8; 16]>,
    open: Vec<OpenGame>,
    tries: Vec<DailyTry>,
    placings: Vec<Placing>,
    stale_leaderboards: Vec<Leaderboard>,
    stats: Vec<Stats>,
}

#[derive(Deserialize)]
enum Life {
    Active,
    Erasing,
    Erased,
}

#[derive(Deserialize)]
struct Membership {
    group: String,
    joined_at: i64,
}

#[derive(Deserialize)]
struct OpenGame {
    game: [u8; 16],
    pack: String,
    preset: String,
    date: Option<Date>,
    counts: bool,
    stored_by: i64,
}

#[derive(Deserialize)]
struct DailyTry {
    day: Day,
    is_ranked: bool,
    is_spent: bool,
}

#[derive(Deserialize)]
struct Placing {
    day: Day,
    guesses: u8,
    millis: u32,
}

#[derive(Deserialize)]
struct Leaderboard {
    day: Day,
    group: Option<String>,
}

#[derive(Deserialize)]
struct Stats {
    pack: String,
    preset: String,
    is_daily: bool,
    played: u64,
    distribution: BTreeMap<u8, u64>,
    best_streak: u32,
    streak: u32,
    /// The first and the last date of each.
    runs: Vec<[Date; 2]>,
    last_loss: Option<Date>,
}

impl From<Player> for player::Player {
    fn from(stored: Player) -> Self {
        let groups = stored.groups.into_iter().map(|Membership { group, joined_at }| {
            player::Membership { group, joined_at: Moment(joined_at) }
        });
        let open = stored.open.into_iter().map(|open| {
            let OpenGame { game, pack, preset, date, counts, stored_by } = open;
            let (game, stored_by) = (Uuid::from_bytes(game), Moment(stored_by));
            player::OpenGame {
                game,
                pack,
                preset,
                date,
                counts,
                stored_by,
                later_wins: 0,
                is_archive: false,
                is_struck: false,
            }
        });
        let tries = stored.tries.into_iter().map(|DailyTry { day, is_ranked, is_spent }| {
            player::DailyTry { day: day.into(), is_ranked, is_spent }
        });
        let placings = (stored.placings.into_iter()).map(|Placing { day, guesses, millis }| {
            player::Placing { day: day.into(), guesses, millis, is_struck: false }
        });
        let stale = (stored.stale_leaderboards.into_iter()).map(|Leaderboard { day, group }| {
            player::Leaderboard::Winners { day: day.into(), group }
        });
        Self {
            life: match stored.life {
                Life::Active => player::Life::Active,
                Life::Erasing => player::Life::Erasing,
                Life::Erased => player::Life::Erased,
            },
            handle: stored.handle,
            tokens: stored.token_digest.map(Credential).into_iter().collect(),
            external_id: stored.external_id,
            name: stored.name,
            created_at: Moment(stored.created_at),
            has_finished_a_game: stored.has_finished_a_game,
            groups: groups.collect(),
            recent: stored.recent.into_iter().map(Uuid::from_bytes).collect(),
            open: open.collect(),
            tries: tries.collect(),
            placings: placings.collect(),
            stale_leaderboards: stale.collect(),
            stats: stored.stats.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

impl From<Stats> for player::Stats {
    fn from(stats: Stats) -> Self {
        let Stats { pack, preset, is_daily, best_streak, streak, last_loss, .. } = stats;
        let tally = player::Tally { played: stats.played, distribution: stats.distribution };
        let runs =
            stats.runs.into_iter().map(|[first, last]| player::Run { first, last }).collect();
        Self {
            pack,
            preset,
            is_daily,
            tally,
            best_streak,
            streak,
            runs,
            last_loss,
            totals: Vec::new(),
            imported: None,
        }
    }
}
