//! `/v1/packs/{pack}/dailies`

use actix_web::web::{Path, Query};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::api::extract::{Allowance, App, DailyPath, InZone, OfPreset};
use crate::api::paging::{List, Paging};
use crate::api::reply::{self, Reply};
use crate::api::views::{Time, Totals};
use crate::play::{Identity, MAX_RANK, Profile};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OfGroup {
    /// A group's own leaderboard, for its members and the operator.
    group: Option<String>,
}

/// One date's puzzle, with totals over its finished ranked games, assisted ones too. `everyone` counts
/// all finished games that were begun on that date, with a player or without.
#[derive(Serialize, ToSchema)]
struct Daily {
    /// The puzzle's date.
    #[schema(value_type = String, format = Date, examples("2026-12-25"))]
    date: Date,
    /// 1 on the pack's `first_daily`.
    #[schema(examples(359))]
    number: u32,
    opens_at: Time,
    closes_at: Time,
    final_at: Time,
    #[serde(flatten)]
    #[schema(inline)]
    totals: Totals,
    everyone: Totals,
}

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

/// A player as a leaderboard shows them.
#[derive(Serialize, ToSchema)]
struct RankedPlayer {
    /// The player's id.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// Plain text. Never show it as markup.
    name: Option<String>,
    /// Null unless the request has the operator key.
    external_id: Option<String>,
}

/// Get a daily
///
/// `opens_at` and `closes_at` are the date's start and end in the zone. At `final_at`, an hour after
/// it has ended in the last zone that may play it, a ranked game still open is lost. Never the secret.
#[utoipa::path(get, path = "/v1/packs/{pack}/dailies/{date}", tag = "dailies", params(DailyPath, OfPreset, InZone),
    responses((status = 200, description = "The daily.", body = Daily)))]
pub async fn get_daily(
    app: App,
    path: Path<DailyPath>,
    Query(of): Query<OfPreset>,
    Query(zone): Query<InZone>,
) -> Reply {
    let daily = path.open(&app, &of, &zone)?;
    let [opens_at, closes_at, final_at] =
        [daily.opens_at, daily.closes_at, daily.day.final_at].map(Time);
    reply::fresh(&Daily {
        date: daily.date,
        number: daily.number,
        opens_at,
        closes_at,
        final_at,
        totals: app.dailies.totals(&daily).await?.into(),
        everyone: app.turnout.of(daily.day).await?.into(),
    })
}

/// Get a daily's leaderboard
///
/// The best 1,000 ranked, unassisted wins, by guesses and then by time. It is kept for 90 days. It
/// counts as one request for each hundred places up to the end of the page.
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
    let (window, daily) = (paging.window()?, path.open(&app, &of, &zone)?);
    // Each place is a player to read.
    allowance.charge_as((window.reach().min(MAX_RANK) / 100) as u32)?;
    let winners = app.dailies.leaderboard(identity, &daily, group, window.reach()).await?;
    reply::fresh(&window.page((1..).zip(winners)).map(|(rank, winner)| {
        let Profile { id, name, external_id, .. } =
            Profile::new(winner.id, &winner.player, identity);
        let (guesses, seconds) =
            (winner.placing.guesses, f64::from(winner.placing.millis) / 1000.0);
        Standing { rank, player: RankedPlayer { id, name, external_id }, guesses, seconds }
    }))
}
