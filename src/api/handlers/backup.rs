//! `/v1/backup`

use actix_web::http::header::{CACHE_CONTROL, ContentDisposition, ContentType};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::TryStreamExt;

use crate::api::extract::App;
use crate::api::reply::{Reply, fit_stream_to};
use crate::api::views::Binary;
use crate::play::Identity;

/// Back up the store
///
/// For the operator only. It streams all live records and leaderboards while the server goes on
/// serving. Each record is whole; changes made meanwhile may be missing. It holds no key, and ends
/// with a checksum; if the store fails on the way, the connection is closed before that.
#[utoipa::path(get, path = "/v1/backup", tag = "operating",
    responses((status = 200, description = "The backup.", body = inline(Binary), content_type = "application/octet-stream")))]
pub async fn get_backup(app: App, identity: Identity, request: HttpRequest) -> Reply {
    let bytes = app.backups.start(identity).await?.map_ok(Bytes::from);
    // The cause is in the log already.
    let bytes = bytes.map_err(|_| "the backup broke off");
    let mut response = HttpResponse::Ok()
        .insert_header(ContentType::octet_stream())
        .insert_header(ContentDisposition::attachment("guessd.backup"))
        .insert_header((CACHE_CONTROL, "no-store"))
        // nginx would else keep a copy in a temporary file.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(bytes);
    fit_stream_to(request.version(), &mut response);
    Ok(response)
}
