//! `/v1/groups`, and how a group's members have done at a daily.

use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::extract::{
    Allowance, App, Body, DailyPath, GroupPath, InZone, NoFields, OfPreset, PlayerPath,
};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::RankedPlayer;
use crate::game::Status;
use crate::play::{Caller, DayResult, Identity};

/// One member's result reads the player, their game, and two leaderboards that recall a game which
/// has expired.
const READS_FOR_A_RESULT: usize = 4;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct InGroup {
    /// The group whose members to list.
    #[param(value_type = String, required = true, example = "book-club")]
    group: Option<String>,
}

/// How one member has done at a daily.
#[derive(Serialize, ToSchema)]
struct DailyResult {
    player: RankedPlayer,
    /// Null if they have no ranked game on this date, or the operator has struck it.
    status: Option<Status>,
    /// How many they have made. 0 for a game that was left unfinished, and has expired.
    #[schema(examples(4))]
    guesses: u8,
    /// Whether the solver has helped.
    #[schema(examples(false))]
    assisted: bool,
    /// Their streak with this preset's dailies as it is now in `time_zone`, whatever the date.
    #[schema(examples(12))]
    current_streak: u32,
}

/// Join a group
///
/// A group has leaderboards of its own. Joining brings along your results whose date is not final.
/// Whoever knows the label can join. A player is in up to 50. Against the limits of its address,
/// joining counts as making a player.
#[utoipa::path(put, path = "/v1/groups/{group}/members/me", tag = "players", params(GroupPath),
    responses((status = 204, description = "The player is in the group.")))]
pub async fn join_group(
    app: App,
    caller: Caller,
    path: Path<GroupPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.players.join_group(&caller, &path.group).await)
}

/// Leave a group
///
/// Your results leave its leaderboards.
#[utoipa::path(delete, path = "/v1/groups/{group}/members/me", tag = "players", params(GroupPath),
    responses((status = 204, description = "The player is not in the group.")))]
pub async fn leave_group(
    app: App,
    identity: Identity,
    path: Path<GroupPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.players.leave_group(identity, &path.group).await)
}

/// Remove a member
///
/// For the operator only. It is the same as the player's leaving, and they can join again.
#[utoipa::path(delete, path = "/v1/groups/{group}/members/{id}", tag = "moderation", params(GroupPath, PlayerPath),
    responses((status = 204, description = "The player is not in the group.")))]
pub async fn remove_group_member(
    app: App,
    identity: Identity,
    (path, player): (Path<GroupPath>, Path<PlayerPath>),
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.moderation.remove_member(identity, &path.group, &player.id).await)
}

/// List a group's members
///
/// In the order of their joining, to a hundredth of a second. It is for members and the operator,
/// and counts as at least one request for each hundred of `limit`.
#[utoipa::path(get, path = "/v1/groups/{group}/members", tag = "players", params(GroupPath, Paging),
    responses((status = 200, description = "A page of members.", body = List<RankedPlayer>)))]
pub async fn list_group_members(
    app: App,
    allowance: Allowance,
    identity: Identity,
    path: Path<GroupPath>,
    Query(paging): Query<Paging>,
) -> Reply {
    let window = paging.window()?;
    allowance.charge_for_reading(window.limit)?;
    let members = app.groups.members(identity, &path.group, window.places(), None).await?;
    reply::fresh(&window.page_from(members).flatten().map(|it| RankedPlayer::new(&it, identity)))
}

/// Get a group's results of a daily
///
/// One for each member who is not banned, losers and absentees too, for members and the operator.
/// They are kept for 90 days. It counts as at least four requests for each hundred of `limit`.
#[utoipa::path(get, path = "/v1/packs/{pack}/dailies/{date}/results", tag = "dailies", params(DailyPath, InGroup, OfPreset, InZone, Paging),
    responses((status = 200, description = "A page of results.", body = List<DailyResult>)))]
pub async fn get_daily_results(
    app: App,
    allowance: Allowance,
    identity: Identity,
    path: Path<DailyPath>,
    (Query(of), Query(InGroup { group })): (Query<OfPreset>, Query<InGroup>),
    Query(zone): Query<InZone>,
    Query(paging): Query<Paging>,
) -> Reply {
    let (window, daily) = (paging.window()?, path.open(&app, &of, &zone)?);
    let group =
        group.ok_or_else(|| invalid("group", "Results are a group's. Name it in `group`."))?;
    allowance.charge_for_reading(READS_FOR_A_RESULT * window.limit)?;
    let members = app.groups.members(identity, &group, window.places(), Some(&daily)).await?;
    let members = window.page_from(members);
    let zone = zone.parse()?;
    let result = async |member| app.groups.result_of(member, &daily, zone.as_ref()).await;
    let results = members.flatten().load(result).await?;
    reply::fresh(&results.flatten().map(|DayResult { listed, game, current_streak }| DailyResult {
        player: RankedPlayer::new(&listed, identity),
        status: game.map(|game| game.status),
        guesses: game.map_or(0, |game| game.guesses),
        assisted: game.is_some_and(|game| game.is_assisted),
        current_streak,
    }))
}
