//! Compression, for the routes that `routes` gives it to.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{ACCEPT_ENCODING, AcceptEncoding, CONTENT_ENCODING, Encoding};
use actix_web::middleware::{Compress, Next, from_fn};
use actix_web::{HttpMessage, Route};

use crate::api::reply::fit_stream_to;

/// What `Compress` offers with the features that Cargo.toml gives Actix.
static OFFERED: [Encoding; 3] = [Encoding::identity(), Encoding::gzip(), Encoding::deflate()];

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

async fn unchunk_for_http_1_0(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let (version, mut response) = (request.version(), next.call(request).await?);
    if response.headers().contains_key(CONTENT_ENCODING) {
        fit_stream_to(version, response.response_mut());
    }
    Ok(response)
}
