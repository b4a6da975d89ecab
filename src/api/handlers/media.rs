//! `/v1/games/{id}/clues/{key}` and `/v1/packs/{pack}/media/{name}`

use actix_web::body::SizedStream;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, ContentRange, ContentRangeSpec, EntityTag, Range};
use actix_web::web::{Path, Query};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use futures_util::TryStreamExt;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::api::extract::App;
use crate::api::problem;
use crate::api::reply::{self, CACHED_FOR_GOOD, FILE_POLICY, Reply};
use crate::api::views::Binary;
use crate::play::{Caller, TypedFile};
use crate::refusal::{Code, Refusal};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct CluePath {
    /// The game's id.
    #[param(format = "uuid")]
    id: String,
    /// The clue's key.
    #[param(example = "outline")]
    key: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct MediaPath {
    /// The pack's id.
    pack: String,
    /// The end of a URL in an entry's `images`.
    name: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ClueQuery {
    /// Of a clue that grows, a step that is open. Left out, as much as is open.
    #[param(value_type = Option<u8>, minimum = 1, maximum = 20)]
    step: Option<String>,
    /// During a race, the clue's `url` has one, so that it needs no credential.
    ticket: Option<String>,
}

/// Get a clue's picture or sound
///
/// Once the clue is open. It takes `Range`, is never cached, and has no header that tells whose it is.
/// A step is a file of its own, which holds no more than it shows. One that the server must first make
/// counts as 100 requests.
#[utoipa::path(get, path = "/v1/games/{id}/clues/{key}", tag = "games", params(CluePath, ClueQuery), responses(
    (status = 200, description = "The file.", content((inline(Binary) = "image/*"), (inline(Binary) = "audio/*"))),
    (status = 206, description = "The range.", content((inline(Binary) = "image/*"), (inline(Binary) = "audio/*")))))]
pub async fn get_clue(
    app: App,
    caller: Caller,
    request: HttpRequest,
    path: Path<CluePath>,
    Query(ClueQuery { step, ticket }): Query<ClueQuery>,
) -> Reply {
    let step = step.map(|step| step.parse()).transpose();
    let step = step.map_err(|_| problem::invalid("step", "`step` must be from 1 to 20."))?;
    let game = app.games.view_for_clues(caller.identity, &path.id, ticket.as_deref()).await?;
    let file =
        Box::pin(app.clue_files.open(&caller, &game, game.clue_file(&path.key, step)?)).await?;
    let mut response = HttpResponse::Ok();
    response.insert_header((header::CACHE_CONTROL, "no-store"));
    Ok(send(&request, response, file))
}

/// Get a pack's picture
///
/// One that an entry's `images` names. Its URL changes with its bytes, so it may be cached for good.
/// It takes `Range`.
#[utoipa::path(get, path = "/v1/packs/{pack}/media/{name}", tag = "packs", params(MediaPath), responses(
    (status = 200, description = "The file.", body = inline(Binary), content_type = "image/*"),
    (status = 206, description = "The range.", body = inline(Binary), content_type = "image/*"),
    (status = 304)))]
pub async fn get_media(app: App, request: HttpRequest, path: Path<MediaPath>) -> Reply {
    let file = app.media.picture(&path.pack, &path.name).await?;
    // The store has a file only under a name that we gave it, which is fit for a tag.
    let tag = EntityTag::new_strong(path.name.clone());
    let is_cached = reply::is_cached(&request, &tag);
    let mut response = HttpResponse::Ok();
    response.insert_header(header::ETag(tag));
    response.insert_header((header::CACHE_CONTROL, CACHED_FOR_GOOD));
    Ok(match is_cached {
        true => response.status(StatusCode::NOT_MODIFIED).finish(),
        false => send(&request, response, file),
    })
}

/// Sends the range that is asked for if there is exactly one, and otherwise the whole file. The
/// bytes behind a URL that we give never change, so `If-Range` always holds.
fn send(
    request: &HttpRequest,
    mut response: HttpResponseBuilder,
    TypedFile { file, media_type }: TypedFile,
) -> HttpResponse {
    let (size, mut wanted) = (u64::from(file.size), 0..file.size);
    if let Some(Range::Bytes(ranges)) = request.get_header()
        && let [only] = &ranges[..]
    {
        let range = only.to_satisfiable_range(size);
        let stated = ContentRange(ContentRangeSpec::Bytes { range, instance_length: Some(size) });
        let Some((first, last)) = range else { return past_the_end(request, size, stated) };
        response.status(StatusCode::PARTIAL_CONTENT).insert_header(stated);
        wanted = first as u32..last as u32 + 1;
    }
    let length = wanted.len() as u64;
    let bytes =
        file.bytes(wanted).inspect_err(|it| tracing::error!(cause = it.cause, "a file broke off"));
    response
        .content_type(media_type)
        .insert_header((header::ACCEPT_RANGES, "bytes"))
        .insert_header((header::CONTENT_SECURITY_POLICY, FILE_POLICY))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .body(SizedStream::new(length, bytes))
}

fn past_the_end(request: &HttpRequest, size: u64, stated: ContentRange) -> HttpResponse {
    let detail = format!("The file has {size} bytes, and the range has none of them.");
    let mut response = problem::respond(request, &Refusal::new(Code::RangeNotSatisfiable, detail));
    if let Ok(stated) = header::TryIntoHeaderValue::try_into_value(stated) {
        response.headers_mut().insert(header::CONTENT_RANGE, stated);
    }
    response
}
