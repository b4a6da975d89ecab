//! `/v1/players/me/dailies`

use actix_web::web::Query;
use jiff::SignedDuration;
use jiff::civil::Date;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::api::extract::{App, OfPreset, as_parameter, date_in};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::FinishedDaily;
use crate::play::{Identity, PastDaily};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WhichDailies {
    /// The pack's id.
    #[param(value_type = String, required = true, example = "pin")]
    pack: Option<String>,
    /// The first date to list, as `YYYY-MM-DD`.
    #[param(format = Date, example = "2026-12-01")]
    from: Option<String>,
    /// The last date to list, as `YYYY-MM-DD`.
    #[param(format = Date, example = "2026-12-31")]
    to: Option<String>,
}

/// A date's place in the list is how many days it is before the last possible date. So a cursor
/// stays right when more dailies are finished.
fn place_of(date: Date) -> usize {
    (Date::MAX.duration_since(date).as_hours() / 24) as usize
}

fn date_at(place: usize) -> Date {
    Date::MAX.saturating_sub(SignedDuration::from_hours(place as i64 * 24))
}

/// List your dailies
///
/// Each daily of one preset that you have finished, archive games too, newest first. A ranked game
/// that was still open when its date became final is `lost`. A date keeps its ranked result, or else
/// its first, however often it is played again. They last as long as the player.
#[utoipa::path(get, path = "/v1/players/me/dailies", tag = "players", params(WhichDailies, OfPreset, Paging),
    responses((status = 200, description = "A page of results.", body = List<FinishedDaily>)))]
pub async fn list_my_dailies(
    app: App,
    identity: Identity,
    Query(which): Query<WhichDailies>,
    Query(of): Query<OfPreset>,
    Query(paging): Query<Paging>,
) -> Reply {
    let window = paging.window()?;
    let pack =
        which.pack.ok_or_else(|| invalid("pack", "Dailies are a pack's. Name it in `pack`."))?;
    let from = date_in("from", which.from.as_deref())?.unwrap_or(Date::MIN);
    let to = date_in("to", which.to.as_deref())?.unwrap_or(Date::MAX);
    let (choice, dates) = (of.of_pack(&pack), from..=to.min(date_at(window.offset)));
    let found = app.past_dailies.newest(identity, &choice, dates, window.limit + 1).await;
    let placed = |daily: PastDaily| (place_of(daily.result.date), FinishedDaily::from(daily));
    reply::fresh(
        &window.page_of_places(found.map_err(as_parameter)?.into_iter().map(placed).collect()),
    )
}
