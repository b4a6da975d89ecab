//! The operator's lists of all players and all groups.

use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::extract::{App, Body, GroupPath, NoFields};
use crate::api::paging::{List, Paging};
use crate::api::reply::{self, Reply};
use crate::api::views::Player;
use crate::play::Identity;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Named {
    /// Only the players who have this whole name, in any case.
    name: Option<String>,
}

/// A group that has members.
#[derive(Serialize, ToSchema)]
struct Group {
    /// Its label. Plain text: never show it as markup.
    #[schema(examples("book-club"))]
    group: String,
    /// How many it has. Some of them may have expired.
    members: u64,
}

/// List players
///
/// For the operator only. Newest first. Where many have expired, a page may be short though others follow.
#[utoipa::path(get, path = "/v1/players", tag = "moderation", params(Named, Paging),
    responses((status = 200, description = "A page of players.", body = List<Player>)))]
pub async fn list_players(
    app: App,
    identity: Identity,
    Query(Named { name }): Query<Named>,
    Query(paging): Query<Paging>,
) -> Reply {
    let page = app
        .directory
        .players(identity, name.as_deref(), paging.bookmark()?, paging.limit()?)
        .await?;
    reply::fresh(&List::from(page).map(Player::from))
}

/// List groups
///
/// For the operator only. The one that was joined last comes first.
#[utoipa::path(get, path = "/v1/groups", tag = "moderation", params(Paging),
    responses((status = 200, description = "A page of groups.", body = List<Group>)))]
pub async fn list_groups(app: App, identity: Identity, Query(paging): Query<Paging>) -> Reply {
    let page = app.directory.groups(identity, paging.bookmark()?, paging.limit()?).await?;
    reply::fresh(&List::from(page).map(|it| Group { group: it.label, members: it.members }))
}

/// Delete a group
///
/// For the operator only. It is the same as every member's leaving, and anyone can join again.
#[utoipa::path(delete, path = "/v1/groups/{group}", tag = "moderation", params(GroupPath),
    responses((status = 204, description = "The group has no members.")))]
pub async fn delete_group(
    app: App,
    identity: Identity,
    path: Path<GroupPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.directory.delete_group(identity, &path.group).await)
}
