//! Compression, for the routes that `routes` gives it to.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{ACCEPT_ENCODING, AcceptEncoding, CONTENT_ENCODING, Encoding};
use actix_web::http::{ConnectionType, Version};
use actix_web::middleware::{Compress, Next, from_fn};
use actix_web::{HttpMessage, Route};

/// What `Compress` offers with the features that Cargo.toml gives Actix.
static OFFERED: [Encoding; 3] = [Encoding::identity(), Encoding::gzip(), Encoding::deflate()];

/// Goes outside `endpoint`, whose copy of the request would make a change of its headers panic.
pub fn compressed(route: Route) -> Route {
    route
        .wrap(Compress::default())
        .wrap(from_fn(fall_back_to_plain))
        .wrap(from_fn(unchunk_for_http_1_0))
}

/// A client that accepts nothing on offer gets the plain body, as RFC 9110 allows. `Compress` would
/// answer 406, and not with a problem document.
async fn fall_back_to_plain(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let accepted = request.get_header::<AcceptEncoding>();
    if accepted.is_some_and(|accepted| accepted.negotiate(OFFERED.iter()).is_none()) {
        request.headers_mut().remove(ACCEPT_ENCODING);
    }
    next.call(request).await
}

/// Actix would send a compressed body in chunks, which HTTP/1.0 lacks. There the connection's end
/// marks the body's.
async fn unchunk_for_http_1_0(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let is_old = request.version() < Version::HTTP_11;
    let mut response = next.call(request).await?;
    if is_old && response.headers().contains_key(CONTENT_ENCODING) {
        let head = response.response_mut().head_mut();
        head.no_chunking(true);
        head.set_connection_type(ConnectionType::Close);
    }
    Ok(response)
}
