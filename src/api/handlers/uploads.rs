//! Whole packs: uploading, downloading and deleting one, and undoing a publication.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::web::{Bytes, Path, Payload};
use futures_util::TryFutureExt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::packs::PackPath;
use crate::api::extract::{App, Body, NoFields, read_bytes};
use crate::api::reply::{self, Reply};
use crate::api::views::{Binary, Pack};
use crate::pack::{MAX_ARCHIVE_BYTES, url_step};
use crate::play::{Identity, Uploaded};
use crate::refusal::Refusal;

pub const PATIENCE: Duration = Duration::from_secs(5 * 60);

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

/// Download a pack
///
/// For the operator only. It is a zip of the pack's folder, with its clues and schedules. The folder
/// is written anew from the pack as it is served, and gives the same revision.
#[utoipa::path(get, path = "/v1/packs/{pack}/folder", tag = "packs", params(PackPath),
    responses((status = 200, description = "The zip.", body = inline(Binary), content_type = "application/zip")))]
pub async fn download_pack(
    app: App,
    identity: Identity,
    request: HttpRequest,
    path: Path<PackPath>,
) -> Reply {
    let zip = app.media.zip(identity, &path.pack).await?;
    let mut response =
        reply::download(&format!("{}.zip", url_step(&path.pack)), "application/zip", zip);
    reply::fit_stream_to(request.version(), &mut response);
    Ok(response)
}

/// Which publication to undo.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"revision": "9f2c41d07be3a655"})))]
pub struct Undo {
    /// The pack's present revision.
    revision: String,
}

/// Undo a pack's last publication
///
/// For the operator only. Players get the pack as it was before its draft was last published, and the
/// draft keeps the changes. An upload of a zip cannot be undone.
#[utoipa::path(post, path = "/v1/packs/{pack}/undo", tag = "drafts", params(PackPath), request_body = Undo,
    responses((status = 204, description = "The earlier revision is served.")))]
pub async fn undo_publication(
    app: App,
    identity: Identity,
    path: Path<PackPath>,
    Body(undo): Body<Undo>,
) -> Reply {
    reply::done(app.uploads.undo(identity, &path.pack, &undo.revision).await)
}
