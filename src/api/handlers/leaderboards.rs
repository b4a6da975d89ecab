//! `/v1/packs/{pack}/dailies/{date}/leaderboard`

use actix_web::web::{Path, Query};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::{
    Allowance, App, Body, DailyPath, InZone, NoFields, OfGroup, OfPreset, PlayerPath,
};
use crate::api::paging::{List, Paging};
use crate::api::reply::{self, Reply};
use crate::api::views::RankedPlayer;
use crate::game::Day;
use crate::play::{Identity, MAX_RANK, OwnPlace, Ranked};
use crate::player::Leaderboard;

/// A place on a leaderboard.
#[derive(Serialize, ToSchema)]
struct Standing {
    /// From 1. No two places share one.
    #[schema(examples(1))]
    rank: usize,
    player: RankedPlayer,
    /// How many guesses the win took.
    #[schema(examples(3))]
    guesses: u8,
    /// From the game's start to its win, on the server's clock.
    #[schema(examples(41.25))]
    seconds: f64,
}

/// The caller's place on a daily's leaderboard.
#[derive(Serialize, ToSchema)]
struct OwnStanding {
    /// Null if they are not on it.
    entry: Option<Standing>,
    /// How many are on it.
    #[schema(examples(1204))]
    of: usize,
}

impl Standing {
    fn new(Ranked { rank, listed }: Ranked, day: Day, seen_by: Identity) -> Option<Self> {
        let (win, player) = (listed.player.placing(day)?, RankedPlayer::new(&listed, seen_by));
        Some(Self { rank, player, guesses: win.guesses, seconds: f64::from(win.millis) / 1000.0 })
    }
}

/// Get a daily's leaderboard
///
/// The best 1,000 ranked, unassisted wins, by guesses and then by time. It is kept for 90 days. It
/// counts as at least one request for each hundred places up to the end of the page.
#[utoipa::path(get, path = "/v1/packs/{pack}/dailies/{date}/leaderboard", tag = "dailies", params(DailyPath, OfPreset, InZone, OfGroup, Paging),
    responses((status = 200, description = "A page of places.", body = List<Standing>)))]
pub async fn get_leaderboard(
    app: App,
    allowance: Allowance,
    identity: Identity,
    path: Path<DailyPath>,
    (Query(of), Query(OfGroup { group })): (Query<OfPreset>, Query<OfGroup>),
    Query(zone): Query<InZone>,
    Query(paging): Query<Paging>,
) -> Reply {
    let (window, day) = (paging.window()?, path.open(&app, &of, &zone)?.day);
    allowance.charge_for_reading(window.reach().min(MAX_RANK))?;
    let best = app
        .leaderboards
        .best(identity, &Leaderboard::Winners { day, group }, window.reach())
        .await?;
    reply::fresh(&window.page(best).map(|it| Standing::new(it, day, identity)).flatten())
}

/// Get your place on a daily's leaderboard
///
/// At any rank, past the first 1,000 too.
#[utoipa::path(get, path = "/v1/packs/{pack}/dailies/{date}/leaderboard/me", tag = "dailies", params(DailyPath, OfPreset, InZone, OfGroup),
    responses((status = 200, description = "The place.", body = OwnStanding)))]
pub async fn get_my_place(
    app: App,
    identity: Identity,
    path: Path<DailyPath>,
    (Query(of), Query(OfGroup { group })): (Query<OfPreset>, Query<OfGroup>),
    Query(zone): Query<InZone>,
) -> Reply {
    let day = path.open(&app, &of, &zone)?.day;
    let OwnPlace { entry, of } =
        app.leaderboards.own_place(identity, &Leaderboard::Winners { day, group }).await?;
    reply::fresh(&OwnStanding { entry: entry.and_then(|it| Standing::new(it, day, identity)), of })
}

/// Strike a result
///
/// For the operator only. It takes one win off that date's leaderboards and results, and out of the
/// standings, for good. The player's own stats keep it.
#[utoipa::path(delete, path = "/v1/packs/{pack}/dailies/{date}/leaderboard/{id}", tag = "moderation", params(DailyPath, PlayerPath, OfPreset, InZone),
    responses((status = 204, description = "The result is struck.")))]
pub async fn strike_result(
    app: App,
    identity: Identity,
    (path, player): (Path<DailyPath>, Path<PlayerPath>),
    (Query(of), Query(zone)): (Query<OfPreset>, Query<InZone>),
    _: Body<NoFields>,
) -> Reply {
    let daily = path.any(&app, &of, zone.time_zone.as_deref())?;
    reply::done(app.moderation.strike(identity, &daily, &player.id).await)
}
