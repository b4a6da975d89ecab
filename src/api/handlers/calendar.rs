//! The secrets of dailies: the operator's schedule and choices, and the answers of past dates.

use actix_web::web::{Path, Query};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::packs::PackPath;
use crate::api::extract::{App, Body, DailyPath, InZone, NoFields, OfPreset, as_parameter};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{Guess, Spelled, chosen};
use crate::play::{Disclosed, Identity, Scheduled};

/// The secret that a daily is to have. Give one of the two fields.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"secret": "01234"})))]
pub struct DailySecret {
    secret: Option<Guess>,
    /// In place of `secret`: one for each board, and all different.
    #[schema(min_items = 1, max_items = 32)]
    secrets: Option<Vec<Guess>>,
}

/// What the secret of a past date was.
#[derive(Serialize, ToSchema)]
struct DailyAnswer<'a> {
    /// The puzzle's date.
    #[schema(value_type = String, format = Date, examples("2026-12-24"))]
    date: Date,
    /// One for each board.
    secrets: Vec<Spelled<'a>>,
}

/// A date that is still to come, or is today.
#[derive(Serialize, ToSchema)]
struct ScheduledDaily<'a> {
    /// The puzzle's date.
    #[schema(value_type = String, format = Date, examples("2026-12-25"))]
    date: Date,
    /// 1 on the pack's `first_daily`.
    #[schema(examples(359))]
    number: u32,
    /// One for each board.
    secrets: Vec<Spelled<'a>>,
    /// Whether the operator chose them. If not, an edit or another choice may change them until `begun`.
    chosen: bool,
    /// Whether a game on it has begun, so that nothing can change them.
    begun: bool,
}

fn spelled(secrets: &Disclosed) -> Vec<Spelled<'_>> {
    match secrets {
        Disclosed::InPack(puzzle, items) => {
            items.iter().map(|&it| Spelled::new(puzzle, it)).collect()
        }
        Disclosed::OnlyNamed(names) => names.iter().map(|name| Spelled::only_named(name)).collect(),
    }
}

/// Get a past daily's answer
///
/// Once its date is final: at 13:00 UTC on the next day, unless the server has a `--daily-zone`.
/// A secret that the pack no longer has comes with only its `text`.
#[utoipa::path(get, path = "/v1/packs/{pack}/dailies/{date}/answer", tag = "dailies", params(DailyPath, OfPreset, InZone),
    responses((status = 200, description = "The answer.", body = DailyAnswer)))]
pub async fn get_answer(
    app: App,
    path: Path<DailyPath>,
    Query(of): Query<OfPreset>,
    Query(zone): Query<InZone>,
) -> Reply {
    let daily = path.any(&app, &of, zone.time_zone.as_deref())?;
    let answer = app.daily_secrets.answer(&daily).await?;
    reply::fresh(&DailyAnswer { date: daily.date, secrets: spelled(&answer) })
}

/// List the coming secrets
///
/// For the operator only. It has ten years from today (in UTC, or `--daily-zone`), and changes nothing.
#[utoipa::path(get, path = "/v1/packs/{pack}/schedule", tag = "dailies", params(PackPath, OfPreset, Paging),
    responses((status = 200, description = "A page of dates.", body = List<ScheduledDaily>)))]
pub async fn get_schedule(
    app: App,
    identity: Identity,
    path: Path<PackPath>,
    Query(of): Query<OfPreset>,
    Query(paging): Query<Paging>,
) -> Reply {
    let (window, choice) = (paging.window()?, of.of_pack(&path.pack));
    let coming = app.dates.coming(identity, &choice, window.places()).map_err(as_parameter)?;
    let page = window.page_from(app.daily_secrets.schedule(coming).await?);
    reply::fresh(&page.view(|Scheduled { daily, secrets, is_chosen, has_begun }| ScheduledDaily {
        date: daily.date,
        number: daily.number,
        secrets: spelled(secrets),
        chosen: *is_chosen,
        begun: *has_begun,
    }))
}

/// Set a daily's secret
///
/// For the operator only, for today or any later date, until a game on it has begun. The date is
/// played on the pack as it is when that game begins, if that still has the secret.
#[utoipa::path(put, path = "/v1/packs/{pack}/dailies/{date}", tag = "dailies", params(DailyPath, OfPreset), request_body = DailySecret,
    responses((status = 204, description = "The secret is set.")))]
pub async fn set_daily(
    app: App,
    identity: Identity,
    path: Path<DailyPath>,
    Query(of): Query<OfPreset>,
    Body(new): Body<DailySecret>,
) -> Reply {
    let missing = || invalid("/secret", "`secret` is missing. With many boards, give `secrets`.");
    let chosen = chosen(new.secret, new.secrets)?.ok_or_else(missing)?;
    reply::done(app.daily_secrets.choose(identity, &path.any(&app, &of, None)?, &chosen).await)
}

/// Take back a chosen secret
///
/// For the operator only, until a game on that date has begun. The date gets its drawn secret again.
#[utoipa::path(delete, path = "/v1/packs/{pack}/dailies/{date}", tag = "dailies", params(DailyPath, OfPreset),
    responses((status = 204, description = "No secret is chosen for the date.")))]
pub async fn unset_daily(
    app: App,
    identity: Identity,
    path: Path<DailyPath>,
    Query(of): Query<OfPreset>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.daily_secrets.take_back(identity, &path.any(&app, &of, None)?).await)
}
