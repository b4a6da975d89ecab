//! `/v1/backup`

use actix_web::HttpRequest;
use actix_web::http::Version;

use crate::api::extract::App;
use crate::api::reply::{self, Reply};
use crate::api::views::Binary;
use crate::play::Identity;
use crate::refusal::{Code, Refusal};

/// Back up the store
///
/// For the operator only. It streams all live records and leaderboards while the server goes on
/// serving. Each record is whole; changes made meanwhile may be missing. It carries the secret key if
/// the server made that itself, and no other key. It ends with a checksum; if the store fails on the
/// way, the connection is closed before that. HTTP/1.0 is refused, since there a cut looks like the end.
#[utoipa::path(get, path = "/v1/backup", tag = "operating",
    responses((status = 200, description = "The backup.", body = inline(Binary), content_type = "application/octet-stream")))]
pub async fn get_backup(app: App, identity: Identity, request: HttpRequest) -> Reply {
    identity.require_operator("A backup")?;
    if request.version() < Version::HTTP_11 {
        let detail = "This request came over HTTP/1.0, where a backup that breaks off looks whole. Have the proxy speak HTTP/1.1 to this server: in nginx, put `proxy_http_version 1.1;` beside `proxy_pass`.";
        return Err(Refusal::new(Code::InvalidRequest, detail));
    }
    Ok(reply::download("guessd.backup", "application/octet-stream", app.backups.start().await?))
}
