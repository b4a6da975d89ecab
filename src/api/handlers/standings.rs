//! `/v1/packs/{pack}/standings`

use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::packs::PackPath;
use crate::api::extract::{Allowance, App, InZone, OfGroup, OfPreset, as_parameter, parse_when};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::RankedPlayer;
use crate::calendar::Span;
use crate::play::{Identity, MAX_RANK, OwnPlace, Play, Ranked};
use crate::player::{Leaderboard, Season};
use crate::refusal::Refusal;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OfPeriod {
    /// Left out, `month`.
    #[param(value_type = Option<Span>)]
    period: Option<String>,
    /// Any date in the period: `YYYY-MM-DD`, `today` or `yesterday`. Left out, today. `all` ignores it.
    #[param(example = "today")]
    date: Option<String>,
}

/// A place in a period's standings.
#[derive(Serialize, ToSchema)]
struct PeriodStanding {
    /// From 1. No two places share one.
    #[schema(examples(1))]
    rank: usize,
    player: RankedPlayer,
    /// How many of the period's dailies they have won.
    #[schema(examples(21))]
    won: u16,
    /// How many guesses those wins took in all.
    #[schema(examples(83))]
    guesses: u32,
}

/// The caller's place in a period's standings.
#[derive(Serialize, ToSchema)]
struct OwnPeriodStanding {
    /// Null if they are not in them.
    entry: Option<PeriodStanding>,
    /// How many are in them.
    #[schema(examples(1204))]
    of: usize,
}

type Which = (Path<PackPath>, Query<OfPreset>, Query<OfPeriod>, Query<InZone>);

fn season(app: &Play, (path, of, within, zone): &Which) -> Result<Season, Refusal> {
    let span = within.period.as_ref().map_or(Ok(Span::default()), |name| name.parse());
    let span = span.map_err(|_| invalid("period", "`period` must be week, month, year or all."))?;
    parse_when(within.date.as_deref(), zone.time_zone.as_deref())
        .and_then(|when| app.dates.season(&of.of_pack(&path.pack), &when, span))
        .map_err(as_parameter)
}

impl PeriodStanding {
    fn new(Ranked { rank, listed }: Ranked, season: &Season, seen_by: Identity) -> Option<Self> {
        let (total, player) =
            (listed.player.total_on(season, None)?, RankedPlayer::new(&listed, seen_by));
        Some(Self { rank, player, won: total.won, guesses: total.guesses })
    }
}

/// Get the standings
///
/// The best 1,000 of a week, a month, a year or all time, over ranked, unassisted daily wins: most wins, then
/// fewest guesses, then least time. A group's are its present members' own totals. A period is kept 90
/// days past its end. It counts as at least one request for each hundred places up to the end of
/// the page.
#[utoipa::path(get, path = "/v1/packs/{pack}/standings", tag = "dailies", params(PackPath, OfPreset, OfPeriod, InZone, OfGroup, Paging),
    responses((status = 200, description = "A page of places.", body = List<PeriodStanding>)))]
pub async fn get_standings(
    app: App,
    allowance: Allowance,
    identity: Identity,
    which: Which,
    Query(OfGroup { group }): Query<OfGroup>,
    Query(paging): Query<Paging>,
) -> Reply {
    let (window, season) = (paging.window()?, season(&app, &which)?);
    allowance.charge_for_reading(window.reach().min(MAX_RANK))?;
    let on = Leaderboard::Standings { season: season.clone(), group };
    let best = app.leaderboards.best(identity, &on, window.reach()).await?;
    reply::fresh(&window.page(best).map(|it| PeriodStanding::new(it, &season, identity)).flatten())
}

/// Get your place in the standings
///
/// At any rank, past the first 1,000 too.
#[utoipa::path(get, path = "/v1/packs/{pack}/standings/me", tag = "dailies", params(PackPath, OfPreset, OfPeriod, InZone, OfGroup),
    responses((status = 200, description = "The place.", body = OwnPeriodStanding)))]
pub async fn get_my_standing(
    app: App,
    identity: Identity,
    which: Which,
    Query(OfGroup { group }): Query<OfGroup>,
) -> Reply {
    let season = season(&app, &which)?;
    let on = Leaderboard::Standings { season: season.clone(), group };
    let OwnPlace { entry, of } = app.leaderboards.own_place(identity, &on).await?;
    let entry = entry.and_then(|it| PeriodStanding::new(it, &season, identity));
    reply::fresh(&OwnPeriodStanding { entry, of })
}
