//! `/v1/site`

use actix_web::HttpRequest;
use actix_web::web::Payload;
use serde::Serialize;
use utoipa::ToSchema;

use super::uploads::read_zip;
use crate::api::extract::{App, Body, NoFields};
use crate::api::reply::{self, Reply};
use crate::api::views::{Binary, Site};
use crate::play::Identity;

/// A site as its upload is answered.
#[derive(Serialize, ToSchema)]
struct UploadedSite {
    #[serde(flatten)]
    #[schema(inline)]
    site: Site,
    /// What its maker may want to mend. The site is served all the same.
    warnings: Vec<String>,
}

/// Get the site
///
/// Its name, looks, text pages and links. A server with no site gives the defaults.
#[utoipa::path(get, path = "/v1/site", tag = "site",
    responses((status = 200, description = "The site.", body = Site), (status = 304)))]
pub async fn get_site(app: App, request: HttpRequest) -> Reply {
    reply::tagged(&request, &Site::new(&app.sites.current(), &app.sites))
}

/// Upload the site
///
/// For the operator only. The body is a zip of at most 64 MiB, with `site.toml` at its root or in
/// its one folder. The site lives in the store, and every replica serves it within 5 s.
#[utoipa::path(put, path = "/v1/site", tag = "site",
    request_body(content = inline(Binary), content_type = "application/zip"),
    responses((status = 200, description = "The site that is now served.", body = UploadedSite)))]
pub async fn upload_site(
    app: App,
    identity: Identity,
    request: HttpRequest,
    payload: Payload,
) -> Reply {
    let warnings = Box::pin(app.sites.put(identity, read_zip(&request, payload))).await?;
    reply::fresh(&UploadedSite { site: Site::new(&app.sites.current(), &app.sites), warnings })
}

/// Delete the uploaded site
///
/// For the operator only. With no uploaded site it changes nothing.
#[utoipa::path(delete, path = "/v1/site", tag = "site",
    responses((status = 204, description = "The server has no site.")))]
pub async fn delete_site(app: App, identity: Identity, _: Body<NoFields>) -> Reply {
    reply::done(app.sites.delete(identity).await)
}
