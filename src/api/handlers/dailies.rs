//! `/v1/packs/{pack}/dailies`

use actix_web::web::{Path, Query};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::api::extract::{Allowance, App, Body};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{Guess, Time, Totals};
use crate::clock::{find_zone, parse_date};
use crate::play::{Choice, Identity, MAX_RANK, Profile, When};
use crate::refusal::Refusal;
use crate::text::quoted;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct DailyPath {
    /// The pack's id.
    #[param(example = "pin")]
    pack: String,
    /// `YYYY-MM-DD`, or `today`.
    #[param(example = "today")]
    date: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OfPreset {
    /// Left out, the pack's `default_preset`.
    preset: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct InZone {
    /// The IANA zone whose date is "today". Left out, UTC. `--daily-zone` overrides it.
    #[param(example = "Europe/Helsinki")]
    time_zone: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OfGroup {
    /// A group's own leaderboard, for its members and the operator.
    group: Option<String>,
}

/// The secret that a daily is to have.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"secret": "01234"})))]
pub struct DailySecret {
    secret: Guess,
}

/// One date's puzzle, with totals over its finished ranked games, assisted ones too.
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

/// Its refusals point into the body of a new game.
pub fn parse_when(date: Option<&str>, zone: Option<&str>) -> Result<When, Refusal> {
    let not_a_date = |text| {
        invalid("/daily", format!("{} is not a date. Use YYYY-MM-DD, or \"today\".", quoted(text)))
    };
    Ok(When {
        date: date
            .filter(|&text| text != "today")
            .map(|text| parse_date(text).ok_or_else(|| not_a_date(text)))
            .transpose()?,
        zone: zone
            .map(|name| find_zone(name).map_err(|detail| invalid("/time_zone", detail)))
            .transpose()?,
    })
}

/// Here those fields are parameters.
fn as_parameter(refusal: Refusal) -> Refusal {
    match refusal.field.as_deref() {
        Some("/daily") => refusal.at("date"),
        Some(field @ ("/pack" | "/preset" | "/time_zone")) => {
            let name = field[1..].to_owned();
            refusal.at(name)
        }
        _ => refusal,
    }
}

fn parse(path: &DailyPath, of: OfPreset, zone: Option<String>) -> Result<(Choice, When), Refusal> {
    let choice = Choice { pack: path.pack.clone(), preset: of.preset, ..Choice::default() };
    Ok((choice, parse_when(Some(&path.date), zone.as_deref()).map_err(as_parameter)?))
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
    let (choice, when) = parse(&path, of, zone.time_zone)?;
    let daily = app.dailies.get(&choice, &when).map_err(as_parameter)?;
    let [opens_at, closes_at, final_at] =
        [daily.opens_at, daily.closes_at, daily.day.final_at].map(Time);
    reply::fresh(&Daily {
        date: daily.date,
        number: daily.number,
        opens_at,
        closes_at,
        final_at,
        totals: app.dailies.totals(&daily).await?.into(),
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
    let ((choice, when), window) = (parse(&path, of, zone.time_zone)?, paging.window()?);
    let daily = app.dailies.get(&choice, &when).map_err(as_parameter)?;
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

/// Set a daily's secret
///
/// For the operator only, for today or any later date, until a game on it has begun.
#[utoipa::path(put, path = "/v1/packs/{pack}/dailies/{date}", tag = "dailies", params(DailyPath, OfPreset), request_body = DailySecret,
    responses((status = 204, description = "The secret is set.")))]
pub async fn set_daily(
    app: App,
    identity: Identity,
    path: Path<DailyPath>,
    Query(of): Query<OfPreset>,
    Body(new): Body<DailySecret>,
) -> Reply {
    let (choice, when) = parse(&path, of, None)?;
    reply::done(
        app.dailies
            .choose_secret(identity, &choice, &when, &new.secret.0)
            .await
            .map_err(as_parameter),
    )
}
