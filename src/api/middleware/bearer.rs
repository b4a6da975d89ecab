//! The credential in `Authorization: Bearer`.

use actix_web::HttpRequest;
use actix_web::http::header::AUTHORIZATION;

pub fn bearer(request: &HttpRequest) -> Option<&[u8]> {
    let (scheme, credential) =
        request.headers().get(AUTHORIZATION)?.as_bytes().split_at_checked("Bearer ".len())?;
    scheme.eq_ignore_ascii_case(b"Bearer ").then(|| credential.trim_ascii())
}
