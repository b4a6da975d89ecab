//! `PUT` and `DELETE /v1/packs/{pack}`

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::web::{Bytes, Path, Payload};
use futures_util::TryFutureExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::packs::PackPath;
use crate::api::extract::{App, Body, NoFields, read_bytes};
use crate::api::reply::{self, Reply};
use crate::api::views::{Binary, Pack};
use crate::pack::{MAX_ARCHIVE_BYTES, url_step};
use crate::play::{Identity, Uploaded};
use crate::refusal::Refusal;

const PATIENCE: Duration = Duration::from_secs(5 * 60);

/// A pack as its upload is answered.
#[derive(Serialize, ToSchema)]
struct UploadedPack<'a> {
    #[serde(flatten)]
    #[schema(inline)]
    pack: Pack<'a>,
    /// What its maker may want to mend, as `guessd check` prints it. The pack is served all the same.
    #[schema(examples(
        "entries.csv, row 3, column \"clues.quote\": warning: this clue holds the name \"Big Ben\"."
    ))]
    warnings: Vec<String>,
}

/// Reads nothing until it is awaited.
pub fn read_zip(
    request: &HttpRequest,
    payload: Payload,
) -> impl Future<Output = Result<Bytes, Refusal>> + use<> {
    read_bytes(request, payload.into_inner(), MAX_ARCHIVE_BYTES as usize, PATIENCE)
        .map_ok(Bytes::from)
}

/// Upload a pack
///
/// For the operator only. The body is a zip with `pack.toml` at its root or in its one folder: at
/// most 64 MiB, 20,000 files, and 256 MiB unpacked. The pack lives in the store, and every replica
/// serves it within 5 s. It replaces an uploaded or a built-in pack of this id.
#[utoipa::path(put, path = "/v1/packs/{pack}", tag = "packs", params(PackPath),
    request_body(content = inline(Binary), content_type = "application/zip"),
    responses((status = 201, description = "The new pack.", body = UploadedPack),
        (status = 200, description = "The pack, which has replaced one.", body = UploadedPack)))]
pub async fn upload_pack(
    app: App,
    identity: Identity,
    request: HttpRequest,
    path: Path<PackPath>,
    payload: Payload,
) -> Reply {
    let Uploaded { pack, is_new, warnings } =
        app.uploads.put(identity, &path.pack, read_zip(&request, payload)).await?;
    let answer = UploadedPack { pack: Pack::new(&pack), warnings };
    match is_new {
        true => reply::created(url_step(&pack.about.id), &answer),
        false => reply::fresh(&answer),
    }
}

/// Delete an uploaded pack
///
/// For the operator only. Games in play go on, and a built-in pack of this id comes back.
#[utoipa::path(delete, path = "/v1/packs/{pack}", tag = "packs", params(PackPath),
    responses((status = 204, description = "The pack is gone.")))]
pub async fn delete_pack(
    app: App,
    identity: Identity,
    path: Path<PackPath>,
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.uploads.delete(identity, &path.pack).await)
}
