//! `/v1/packs/{pack}/dailies`

use actix_web::web::{Path, Query};
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::{App, DailyPath, InZone, OfPreset};
use crate::api::reply::{self, Reply};
use crate::api::views::{Time, Totals};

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
        everyone: app.dailies.turnout(&daily).await?.into(),
    })
}
