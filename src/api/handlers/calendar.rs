//! The secrets of dailies: the operator's schedule and choices, and the answers of past dates.

use actix_web::web::{Path, Query};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::packs::PackPath;
use crate::api::extract::{
    App, Body, DailyPath, DateSpan, InZone, NoFields, OfPreset, as_parameter,
};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{Guess, Spelled, Totals, Trial, chosen};
use crate::play::{CalendarDay, Disclosed, Identity, Scheduled};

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

/// One date, as the operator's calendar has it.
#[derive(Serialize, ToSchema)]
struct CalendarDate<'a> {
    /// The puzzle's date.
    #[schema(value_type = String, format = Date, examples("2026-12-25"))]
    date: Date,
    /// 1 on the pack's `first_daily`.
    #[schema(examples(359))]
    number: u32,
    /// One for each board. Null for a date that is not final, unless `answers` asks for them.
    secrets: Option<Vec<Spelled<'a>>>,
    /// Whether the operator chose them.
    chosen: bool,
    /// Whether the operator can still choose others.
    can_change: bool,
    /// Whether its answer is public.
    is_final: bool,
    everyone: Totals,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WithAnswers {
    /// Whether to give the secrets of the dates that are not final.
    #[param(value_type = Option<bool>, default = false)]
    answers: Option<String>,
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

/// Get a preset's calendar
///
/// For the operator only. Each date that has a daily, up to ten years ahead, with how all who played
/// it on its own date have done. Looking fixes no secret.
#[utoipa::path(get, path = "/v1/packs/{pack}/dailies", tag = "dailies", params(PackPath, OfPreset, DateSpan, WithAnswers),
    responses((status = 200, description = "The dates, oldest first, on one page.", body = List<CalendarDate>)))]
pub async fn get_calendar(
    app: App,
    identity: Identity,
    path: Path<PackPath>,
    (Query(of), Query(span)): (Query<OfPreset>, Query<DateSpan>),
    Query(WithAnswers { answers }): Query<WithAnswers>,
) -> Reply {
    let shows_all: bool = answers
        .map_or(Ok(false), |it| it.parse())
        .map_err(|_| invalid("answers", "`answers` must be true or false."))?;
    let (choice, dates) = (of.of_pack(&path.pack), span.dates(app.activity.today())?);
    let days =
        List::whole(app.calendar.days(identity, &choice, &dates).await.map_err(as_parameter)?);
    reply::fresh(&days.view(|day: &CalendarDay| CalendarDate {
        date: day.scheduled.daily.date,
        number: day.scheduled.daily.number,
        secrets: (shows_all || day.is_final).then(|| spelled(&day.scheduled.secrets)),
        chosen: day.scheduled.is_chosen,
        can_change: day.can_change,
        is_final: day.is_final,
        everyone: day.turnout.clone().into(),
    }))
}

/// Try a daily
///
/// For the operator only. It begins a free game with the secret and the clues that the date has, or
/// will have if the dates before it are played. The date itself is not touched.
#[utoipa::path(post, path = "/v1/packs/{pack}/dailies/{date}/trials", tag = "dailies", params(DailyPath, OfPreset),
    responses((status = 200, description = "The game.", body = Trial)))]
pub async fn try_daily(
    app: App,
    identity: Identity,
    path: Path<DailyPath>,
    Query(of): Query<OfPreset>,
    _: Body<NoFields>,
) -> Reply {
    identity.require_operator("Trying a daily")?;
    let game = app.calendar.try_out(&path.choice(&of), path.any(&app, &of, None)?.date).await;
    reply::fresh(&Trial::new(&app, game.map_err(as_parameter)?))
}
