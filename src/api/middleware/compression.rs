//! Compression, for the routes that `routes` gives it to.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{ACCEPT_ENCODING, AcceptEncoding, CONTENT_ENCODING, Encoding};
use actix_web::middleware::{Compress, Next, from_fn};
use actix_web::{HttpMessage, HttpRequest, Route};

use crate::api::reply::fit_stream_to;

/// What `Compress` offers with the features that Cargo.toml gives Actix.
static OFFERED: [Encoding; 3] = [Encoding::identity(), Encoding::gzip(), Encoding::deflate()];

pub fn compressed(route: Route) -> Route {
    route
        .wrap(Compress::default())
        .wrap(from_fn(fall_back_to_plain))
        .wrap(from_fn(unchunk_for_http_1_0))
}

/// Whether `Compress` will work on an answer of this type. It leaves all pictures but SVG alone.
pub fn will_compress(request: &HttpRequest, media_type: &str) -> bool {
    let is_packed = media_type.starts_with("image/") && !media_type.starts_with("image/svg");
    let chosen = request.get_header::<AcceptEncoding>().and_then(|it| it.negotiate(OFFERED.iter()));
    !is_packed && chosen.is_some_and(|it| it != Encoding::identity())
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
