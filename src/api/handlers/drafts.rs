//! `/v1/drafts`: the working folders of packs and of the site, and their files.

use actix_web::http::header;
use actix_web::web::{Path, Payload, Query};
use actix_web::{HttpRequest, HttpResponse};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::uploads::PATIENCE;
use crate::api::extract::{App, Body, DraftPath, NoFields, read_bytes};
use crate::api::paging::{List, Paging};
use crate::api::problem::invalid;
use crate::api::reply::{self, FILE_POLICY, Reply};
use crate::api::views::{Binary, Pack};
use crate::draft;
use crate::pack::PackOrigin;
use crate::play::{FileEdit, Identity, PackStanding};
use crate::refusal::Refusal;

/// A pack that is served, or has a draft, or both.
#[derive(Serialize, ToSchema)]
struct DraftSummary<'a> {
    /// The pack's id, which is its draft's too.
    id: &'a str,
    /// What players have. Null if it is not published.
    pack: Option<Pack<'a>>,
    origin: Option<PackOrigin>,
    /// Whether its draft differs from what players have.
    has_changes: bool,
    /// Whether its last publication can be undone.
    can_undo: bool,
}

/// The working folder of a pack or of the site.
#[derive(Serialize, ToSchema)]
struct Draft<'a> {
    /// It changes with any file, and with what players have.
    version: String,
    /// Whether it differs from what players have.
    has_changes: bool,
    /// In the order of their paths.
    files: Vec<DraftFile<'a>>,
}

/// One file of a draft.
#[derive(Serialize, ToSchema)]
struct DraftFile<'a> {
    /// From the draft's folder.
    #[schema(examples("entries.csv"))]
    path: &'a str,
    /// It changes with the file's bytes.
    version: String,
    /// Its size, without the tags of a picture or a sound.
    bytes: u32,
    /// As its upload gave it.
    stamp: Option<&'a str>,
}

impl<'a> DraftFile<'a> {
    fn new((path, file): (&'a String, &'a draft::DraftFile)) -> Self {
        Self {
            path,
            version: file.version(),
            bytes: file.stored.size,
            stamp: file.stamp.as_deref(),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AtVersion {
    /// The draft's `version`, as you last saw it.
    #[param(value_type = String, required = true)]
    version: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AtPath {
    /// The file's path in the draft.
    #[param(value_type = String, required = true, example = "entries.csv")]
    path: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Replacing {
    /// The `version` of the file that is there. Left out, there must be none.
    replaces: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Stamped {
    /// Up to 40 bytes by which you will know the file again, such as its size and time.
    stamp: Option<String>,
}

impl AtPath {
    fn given(&self) -> Result<&str, Refusal> {
        self.path.as_deref().ok_or_else(|| invalid("path", "Name the file in `path`."))
    }

    fn edit<'a>(
        &'a self,
        of: &'a DraftPath,
        replacing: &'a Replacing,
    ) -> Result<FileEdit<'a>, Refusal> {
        Ok(FileEdit {
            draft: &of.draft,
            path: self.given()?,
            replaces: replacing.replaces.as_deref(),
        })
    }
}

/// List packs and their drafts
///
/// For the operator only. It has every pack that is served, and every draft of one that is not.
#[utoipa::path(get, path = "/v1/drafts", tag = "drafts", params(Paging),
    responses((status = 200, description = "A page of packs.", body = List<DraftSummary>)))]
pub async fn list_drafts(app: App, identity: Identity, Query(paging): Query<Paging>) -> Reply {
    let page = paging.window()?.page(app.drafts.standings(identity).await?);
    reply::fresh(&page.view(|PackStanding { id, served, has_changes, can_undo }| DraftSummary {
        id,
        pack: served.as_ref().map(|(pack, _)| Pack::new(pack)),
        origin: served.as_ref().map(|&(_, origin)| origin),
        has_changes: *has_changes,
        can_undo: *can_undo,
    }))
}

/// Open a draft
///
/// For the operator only. Until it is edited, a draft has the files of the uploaded pack or site, or
/// none. It is safe to repeat.
#[utoipa::path(put, path = "/v1/drafts/{draft}", tag = "drafts", params(DraftPath),
    responses((status = 200, description = "The draft.", body = Draft)))]
pub async fn open_draft(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    _: Body<NoFields>,
) -> Reply {
    let draft = app.drafts.open(identity, &of.draft).await?;
    let files = draft.files.iter().map(DraftFile::new).collect();
    reply::fresh(&Draft { version: draft.version(), has_changes: draft.has_changes(), files })
}

/// Discard a draft's changes
///
/// For the operator only. It goes back to what players have. The draft of a pack that is not published
/// is then empty, and its files leave the store within a day.
#[utoipa::path(delete, path = "/v1/drafts/{draft}/changes", tag = "drafts", params(DraftPath, AtVersion),
    responses((status = 204, description = "The draft has no changes.")))]
pub async fn discard_draft(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    Query(AtVersion { version }): Query<AtVersion>,
    _: Body<NoFields>,
) -> Reply {
    let version = version.ok_or_else(|| invalid("version", "Give the draft's `version`."))?;
    reply::done(app.drafts.discard(identity, &of.draft, &version).await)
}

/// Get a draft's file
///
/// For the operator only. The draft must have been opened. The `ETag` is the file's `version`, in quotes.
#[utoipa::path(get, path = "/v1/drafts/{draft}/file", tag = "drafts", params(DraftPath, AtPath),
    responses((status = 200, description = "The file.", body = inline(Binary), content_type = "application/octet-stream")))]
pub async fn get_draft_file(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    Query(at): Query<AtPath>,
) -> Reply {
    let (file, bytes) = app.drafts.read_file(identity, &of.draft, at.given()?).await?;
    Ok(HttpResponse::Ok()
        .content_type(header::ContentType::octet_stream())
        .insert_header(header::ETag(header::EntityTag::new_strong(file.version())))
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .insert_header((header::CONTENT_SECURITY_POLICY, FILE_POLICY))
        .body(bytes))
}

/// Save a draft's file
///
/// For the operator only. A picture has up to 5 MiB, a sound 20 and any other file 64, and a draft has
/// up to 20,000 files. Pictures and sounds lose their tags. It is safe to repeat.
#[utoipa::path(put, path = "/v1/drafts/{draft}/file", tag = "drafts", params(DraftPath, AtPath, Replacing, Stamped),
    request_body(content = inline(Binary), content_type = "application/octet-stream"),
    responses((status = 200, description = "The file.", body = DraftFile)))]
pub async fn put_draft_file(
    app: App,
    identity: Identity,
    (request, of): (HttpRequest, Path<DraftPath>),
    (Query(at), Query(replacing)): (Query<AtPath>, Query<Replacing>),
    Query(Stamped { stamp }): Query<Stamped>,
    payload: Payload,
) -> Reply {
    let receive = async |most| read_bytes(&request, payload.into_inner(), most, PATIENCE).await;
    let (path, file) =
        app.drafts.put_file(identity, at.edit(&of, &replacing)?, stamp.as_deref(), receive).await?;
    reply::fresh(&DraftFile::new((&path, &file)))
}

/// Remove a draft's file
///
/// For the operator only. It is safe to repeat.
#[utoipa::path(delete, path = "/v1/drafts/{draft}/file", tag = "drafts", params(DraftPath, AtPath, Replacing),
    responses((status = 204, description = "The draft has no such file.")))]
pub async fn delete_draft_file(
    app: App,
    identity: Identity,
    of: Path<DraftPath>,
    (Query(at), Query(replacing)): (Query<AtPath>, Query<Replacing>),
    _: Body<NoFields>,
) -> Reply {
    reply::done(app.drafts.delete_file(identity, at.edit(&of, &replacing)?).await)
}
