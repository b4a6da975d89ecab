//! `/v1/console/links` and `/v1/console/sessions`

use actix_web::HttpRequest;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::{App, Body, NoFields};
use crate::api::middleware::bearer::bearer;
use crate::api::reply::{self, Reply};
use crate::api::views::Time;
use crate::play::{Identity, NewPass};

/// What signs in to the console once.
#[derive(Serialize, ToSchema)]
struct ConsoleLink {
    /// The link is `console#code=` and this, from the server's root.
    code: String,
    expires_at: Time,
}

/// A session of the console. Each use puts its end off to 30 days from then.
#[derive(Serialize, ToSchema)]
struct ConsoleSession {
    /// A bearer with the operator's rights, but for `Guessd-Player`. Only its digest is kept.
    token: String,
    expires_at: Time,
}

/// Make a link to the console
///
/// For the operator only. It signs in once, within 15 minutes, on any replica.
#[utoipa::path(post, path = "/v1/console/links", tag = "console",
    responses((status = 200, description = "The link's code.", body = ConsoleLink)))]
pub async fn make_console_link(app: App, identity: Identity, _: Body<NoFields>) -> Reply {
    let NewPass { secret, expires_at } = app.sessions.make_link(identity).await?;
    reply::fresh(&ConsoleLink { code: secret, expires_at: Time(expires_at) })
}

/// Sign in to the console
///
/// For the operator only. The bearer is the operator key, or a link's code, which is then used up.
#[utoipa::path(post, path = "/v1/console/sessions", tag = "console",
    responses((status = 200, description = "The session.", body = ConsoleSession)))]
pub async fn begin_session(
    app: App,
    identity: Identity,
    request: HttpRequest,
    _: Body<NoFields>,
) -> Reply {
    let NewPass { secret, expires_at } =
        app.sessions.begin(identity, bearer(&request).unwrap_or_default()).await?;
    reply::fresh(&ConsoleSession { token: secret, expires_at: Time(expires_at) })
}

/// Sign out
///
/// For the operator only. It ends the session whose token is the bearer.
#[utoipa::path(delete, path = "/v1/console/sessions/current", tag = "console",
    responses((status = 204, description = "The session has ended.")))]
pub async fn end_session(
    app: App,
    identity: Identity,
    request: HttpRequest,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.sessions.end(identity, Some(bearer(&request).unwrap_or_default())).await)
}

/// Sign out everywhere
///
/// For the operator only. It ends every session and every link. So does a new operator key.
#[utoipa::path(delete, path = "/v1/console/sessions", tag = "console",
    responses((status = 204, description = "No session is left.")))]
pub async fn end_all_sessions(app: App, identity: Identity, _: Body<NoFields>) -> Reply {
    reply::done(app.sessions.end(identity, None).await)
}
