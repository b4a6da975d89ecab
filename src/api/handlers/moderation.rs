//! `/v1/players/{id}`

use actix_web::web::Path;
use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::extract::{App, Body, NoFields, PlayerPath};
use crate::api::reply::{self, Reply};
use crate::api::views::Player;
use crate::play::Identity;

/// What the operator may set. What is left out stays.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"banned": true})))]
pub struct OperatorChanges {
    /// Up to 32 characters once trimmed, with no control or direction characters. `""` is no name.
    name: Option<String>,
    /// A ban takes them off every leaderboard and out of their rooms. Lifting it brings their
    /// results back.
    banned: Option<bool>,
}

/// Look up a player
///
/// For the operator only.
#[utoipa::path(get, path = "/v1/players/{id}", tag = "moderation", params(PlayerPath),
    responses((status = 200, description = "The player.", body = Player)))]
pub async fn get_player(app: App, identity: Identity, path: Path<PlayerPath>) -> Reply {
    reply::fresh(&Player::from(app.moderation.look_up(identity, &path.id).await?))
}

/// Rename, ban or unban a player
///
/// For the operator only. It holds at once on every replica.
#[utoipa::path(patch, path = "/v1/players/{id}", tag = "moderation", params(PlayerPath), request_body = Option<OperatorChanges>,
    responses((status = 200, description = "The player.", body = Player)))]
pub async fn update_player(
    app: App,
    identity: Identity,
    path: Path<PlayerPath>,
    Body(OperatorChanges { name, banned }): Body<OperatorChanges>,
) -> Reply {
    reply::fresh(&Player::from(
        app.moderation.change(identity, &path.id, name.as_deref(), banned).await?,
    ))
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
    reply::done(app.moderation.erase(identity, &path.id).await)
}
