//! `/v1/players` and `/v1/groups`

use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::api::extract::{App, Body, NoFields};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{GameDaily, Time, Totals};
use crate::game::Status;
use crate::play::{Caller, CurrentStats, Identity, Profile, SignedUp};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PlayerPath {
    /// The player's id.
    #[param(format = "uuid")]
    id: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct GroupPath {
    /// Any label of up to 200 bytes, such as a chat server's id.
    #[param(example = "book-club")]
    group: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WithStatus {
    /// Only the games with this status.
    #[param(value_type = Option<Status>)]
    status: Option<String>,
}

/// What a player may set.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"name": "Ada"})))]
pub struct PlayerChanges {
    /// Up to 32 characters once trimmed, with no control or direction characters. `""` is no name.
    name: Option<String>,
}

/// Someone whose games are counted.
#[derive(Serialize, ToSchema)]
struct Player {
    /// Public: it is no credential.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// Plain text. Never show it as markup.
    #[schema(examples("Ada"))]
    name: Option<String>,
    /// The `Guessd-Player` that made them. Null unless the request has the operator key.
    external_id: Option<String>,
    /// The groups that they are in.
    groups: Vec<String>,
    created_at: Time,
}

/// A new player, and their credential.
#[derive(Serialize, ToSchema)]
struct NewPlayer {
    player: Player,
    /// Send it as `Authorization: Bearer`. It is shown only this once.
    token: String,
}

/// A player's record with one preset, in dailies or outside them.
#[derive(Serialize, ToSchema)]
struct Stats {
    /// The pack's id.
    pack: String,
    /// The preset's id.
    preset: String,
    /// Whether these are ranked dailies.
    is_daily: bool,
    #[serde(flatten)]
    #[schema(inline)]
    totals: Totals,
    /// Consecutive dates won, for dailies; else consecutive wins.
    current_streak: u32,
    /// The longest streak so far.
    best_streak: u32,
}

/// A game in a list.
#[derive(Serialize, ToSchema)]
struct GameSummary<'a> {
    /// The game's id.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// The pack's id.
    pack: &'a str,
    /// The preset's id.
    preset: &'a str,
    status: Status,
    /// How many guesses have been made.
    guesses: usize,
    daily: Option<GameDaily>,
    created_at: Time,
}

impl From<Profile> for Player {
    fn from(Profile { id, name, external_id, groups, created_at }: Profile) -> Self {
        Self { id, name, external_id, groups, created_at: Time(created_at) }
    }
}

/// Make a player
///
/// Under `--signup operator` only the operator may. A player expires after 400 days unused, or
/// after 7 if they have finished no game.
#[utoipa::path(post, path = "/v1/players", tag = "players", request_body = Option<PlayerChanges>,
    responses((status = 201, description = "The player and their token.", body = NewPlayer)))]
pub async fn create_player(app: App, caller: Caller, Body(new): Body<PlayerChanges>) -> Reply {
    let SignedUp { profile, token } = app.players.create(&caller, new.name.as_deref()).await?;
    reply::created("players/me".to_owned(), &NewPlayer { player: profile.into(), token })
}

/// Get yourself
///
/// The player whose credential the request has.
#[utoipa::path(get, path = "/v1/players/me", tag = "players", responses((status = 200, description = "The player.", body = Player)))]
pub async fn get_me(app: App, identity: Identity) -> Reply {
    reply::fresh(&Player::from(app.players.me(identity, None).await?))
}

/// Change your name
///
/// Leaderboards show the new name at once.
#[utoipa::path(patch, path = "/v1/players/me", tag = "players", request_body = Option<PlayerChanges>,
    responses((status = 200, description = "The player.", body = Player)))]
pub async fn update_me(app: App, identity: Identity, Body(changes): Body<PlayerChanges>) -> Reply {
    reply::fresh(&Player::from(app.players.me(identity, changes.name.as_deref()).await?))
}

/// Delete yourself
///
/// Erases the player, from leaderboards and from their games too. The same `external_id` gets no
/// second ranked try at a date.
#[utoipa::path(delete, path = "/v1/players/me", tag = "players", responses((status = 204, description = "The player is erased.")))]
pub async fn delete_me(app: App, identity: Identity, _: Body<NoFields>) -> Reply {
    reply::done(app.players.erase(identity, None).await)
}

/// Delete a player
///
/// For the operator only. It is the same as the player's deleting themselves.
#[utoipa::path(delete, path = "/v1/players/{id}", tag = "players", params(PlayerPath),
    responses((status = 204, description = "The player is erased.")))]
pub async fn delete_player(
    app: App,
    identity: Identity,
    path: Path<PlayerPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.players.erase(identity, Some(&path.id)).await)
}

/// Get your stats
///
/// They count games under a preset's own rules, in any mode, but not challenges or archive games.
/// A game that was assisted, resigned, or left to expire after a guess is played and not won.
#[utoipa::path(get, path = "/v1/players/me/stats", tag = "players", params(Paging),
    responses((status = 200, description = "A page of stats.", body = List<Stats>)))]
pub async fn list_my_stats(app: App, identity: Identity, Query(paging): Query<Paging>) -> Reply {
    reply::fresh(&paging.window()?.page(app.scorekeeper.stats(identity).await?).map(
        |CurrentStats { stats, current_streak }| Stats {
            pack: stats.pack,
            preset: stats.preset,
            is_daily: stats.is_daily,
            totals: stats.tally.into(),
            current_streak,
            best_streak: stats.best_streak,
        },
    ))
}

/// List your games
///
/// Those of the latest 100 that have not expired, newest first.
#[utoipa::path(get, path = "/v1/players/me/games", tag = "players", params(WithStatus, Paging),
    responses((status = 200, description = "A page of games.", body = List<GameSummary>)))]
pub async fn list_my_games(
    app: App,
    identity: Identity,
    Query(with): Query<WithStatus>,
    Query(paging): Query<Paging>,
) -> Reply {
    let status: Option<Status> = (with.status.map(|status| status.parse()).transpose())
        .map_err(|_| invalid("status", "`status` must be playing, won, lost or resigned."))?;
    let (window, games) = (paging.window()?, app.games.latest(identity).await?);
    let wanted = games
        .iter()
        .map(|game| &game.view)
        .filter(|game| status.is_none_or(|status| game.status == status));
    reply::fresh(&window.page(wanted).map(|game| GameSummary {
        id: game.id,
        pack: &game.pack.about.id,
        preset: &game.preset().id,
        status: game.status,
        guesses: game.turns.len(),
        daily: GameDaily::of(game),
        created_at: Time(game.created_at),
    }))
}

/// Join a group
///
/// A group has leaderboards of its own. Joining brings along your results whose date is not final.
/// Whoever knows the label can join. A player is in up to 50.
#[utoipa::path(put, path = "/v1/groups/{group}/members/me", tag = "players", params(GroupPath),
    responses((status = 204, description = "The player is in the group.")))]
pub async fn join_group(
    app: App,
    identity: Identity,
    path: Path<GroupPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.players.set_membership(identity, &path.group, true).await)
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
    reply::done(app.players.set_membership(identity, &path.group, false).await)
}
