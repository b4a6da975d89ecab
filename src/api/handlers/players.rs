//! `/v1/players` and `/v1/players/me`

use actix_web::web::Query;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::api::extract::{App, Body, NoFields};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, Reply};
use crate::api::views::{GameDaily, Player, Time};
use crate::game::Status;
use crate::play::{Caller, Identity, SignedUp};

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

/// A new player, and their credential.
#[derive(Serialize, ToSchema)]
struct NewPlayer {
    player: Player,
    /// Send it as `Authorization: Bearer`. It is shown only this once.
    token: String,
}

/// A game in a list.
#[derive(Serialize, ToSchema)]
struct GameSummary {
    /// The game's id.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// The pack's id.
    pack: String,
    /// The preset's id.
    preset: String,
    status: Status,
    /// How many guesses have been made.
    guesses: usize,
    daily: Option<GameDaily>,
    created_at: Time,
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
/// Erases the player, from leaderboards, rooms and their games too. The same account gets no
/// second ranked try at a date.
#[utoipa::path(delete, path = "/v1/players/me", tag = "players", responses((status = 204, description = "The player is erased.")))]
pub async fn delete_me(app: App, identity: Identity, _: Body<NoFields>) -> Reply {
    reply::done(app.players.erase_me(identity).await)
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
    let window = paging.window()?;
    let found = app.history.summaries(identity, status, window.offset, window.limit + 1).await?;
    reply::fresh(&window.page_of_places(found).map(|game| GameSummary {
        id: game.id,
        pack: game.pack,
        preset: game.preset,
        status: game.status,
        guesses: game.guesses,
        daily: game.origin.daily().map(GameDaily::from),
        created_at: Time(game.created_at),
    }))
}
