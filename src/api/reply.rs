//! Successful responses, and how they may be cached.

use actix_web::http::header::{self, ContentDisposition, EntityTag, HeaderValue, IfNoneMatch};
use actix_web::http::{ConnectionType, StatusCode, Version};
use actix_web::web::Bytes;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use futures_util::{Stream, TryStreamExt};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::bill;
use crate::refusal::Refusal;

pub type Reply = Result<HttpResponse, Refusal>;

const JSON: HeaderValue = HeaderValue::from_static("application/json");

/// The `Cache-Control` of a file whose URL changes whenever its bytes do.
pub const CACHED_FOR_GOOD: &str = "public, max-age=31536000, immutable";

/// An SVG that is opened by itself is a document of this site. It may draw, and do nothing else.
pub const FILE_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; media-src 'self'; sandbox";

/// The JSON is billed as work, and as held in memory until the client has read it.
pub fn to_json(value: &impl Serialize) -> Result<Vec<u8>, Refusal> {
    let mut json = Vec::with_capacity(8 * 1024);
    serde_json::to_writer(&mut json, value).map_err(Refusal::internal)?;
    bill::work(json.len());
    bill::holding(json.len());
    Ok(json)
}

/// 200, never to be cached.
pub fn fresh(value: &impl Serialize) -> Reply {
    let mut response =
        HttpResponse::with_body(StatusCode::OK, to_json(value)?).map_into_boxed_body();
    response.headers_mut().insert(header::CONTENT_TYPE, JSON);
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    Ok(response)
}

/// 200, never to be cached, for JSON that is made only as fast as its client reads it. After a
/// failure the connection is closed, and what was sent is no whole document.
pub fn streamed(
    version: Version,
    pieces: impl Stream<Item = Result<Bytes, Refusal>> + 'static,
) -> HttpResponse {
    let pieces = pieces.inspect_err(|it| tracing::error!(cause = it.cause, "an answer broke off"));
    let mut response = HttpResponse::Ok()
        .insert_header((header::CONTENT_TYPE, JSON))
        .insert_header((header::CACHE_CONTROL, "no-store"))
        // nginx would else read it all at once, onto its disk.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(pieces);
    fit_stream_to(version, &mut response);
    response
}

/// 200, never to be cached, for a file that is made only as fast as its client reads it. After a
/// failure the connection is closed.
pub fn download(
    name: &str,
    content_type: &str,
    pieces: impl Stream<Item = Result<Vec<u8>, Refusal>> + 'static,
) -> HttpResponse {
    let pieces = pieces.inspect_err(|it| tracing::error!(cause = it.cause, "a download broke off"));
    HttpResponse::Ok()
        .content_type(content_type)
        .insert_header(ContentDisposition::attachment(name))
        .insert_header((header::CACHE_CONTROL, "no-store"))
        // nginx would else keep a copy in a temporary file.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(pieces.map_ok(Bytes::from))
}

/// 201. `location` is relative to the request's URL, so that it holds under a path prefix.
pub fn created(location: String, value: &impl Serialize) -> Reply {
    let mut response = fresh(value)?;
    *response.status_mut() = StatusCode::CREATED;
    response
        .headers_mut()
        .insert(header::LOCATION, location.try_into().map_err(Refusal::internal)?);
    Ok(response)
}

/// 204.
pub fn done(outcome: Result<(), Refusal>) -> Reply {
    outcome.map(|()| {
        HttpResponse::NoContent().insert_header((header::CACHE_CONTROL, "no-store")).finish()
    })
}

/// Makes a streamed response fit for HTTP/1.0, which has no chunks. There, closing the connection
/// marks the body's end.
pub fn fit_stream_to(version: Version, response: &mut HttpResponse) {
    if version < Version::HTTP_11 {
        response.head_mut().no_chunking(true);
        response.head_mut().set_connection_type(ConnectionType::Close);
    }
}

/// Whether the client has the body that `tag` names.
pub fn is_cached(request: &HttpRequest, tag: &EntityTag) -> bool {
    match request.get_header() {
        Some(IfNoneMatch::Any) => true,
        Some(IfNoneMatch::Items(cached)) => cached.iter().any(|cached| cached.weak_eq(tag)),
        None => false,
    }
}

/// 200 with an ETag, or 304 if the client has this very body.
pub fn tagged(request: &HttpRequest, value: &impl Serialize) -> Reply {
    Ok(tagged_bytes(request, "application/json", to_json(value)?))
}

pub fn tagged_bytes<B>(request: &HttpRequest, content_type: &str, body: B) -> HttpResponse
where
    B: AsRef<[u8]> + actix_web::body::MessageBody + 'static,
{
    // For hashing it, and for compressing it.
    bill::work(body.as_ref().len());
    // Weak, since the body may be sent compressed or plain.
    let tag = EntityTag::new_weak(hex::encode(&Sha256::digest(&body)[..12]));
    let is_cached = is_cached(request, &tag);
    let mut response =
        HttpResponse::build(if is_cached { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    // `Compress` adds `Vary` only when it compresses, and the CORS middleware keeps only the first
    // `Vary`.
    response.insert_header((header::VARY, "accept-encoding"));
    response.insert_header(header::ETag(tag)).insert_header((header::CACHE_CONTROL, "no-cache"));
    if is_cached { response.finish() } else { response.content_type(content_type).body(body) }
}
