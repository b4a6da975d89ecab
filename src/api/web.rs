//! The page to play on: the files of `src/web`, compiled into the binary.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;
use std::sync::LazyLock;

use actix_web::http::header::{self, AcceptEncoding, Encoding, HeaderValue};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::write::GzEncoder;
use include_dir::{Dir, include_dir};

use super::reply;
use super::router::{Route, not_found};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web");

/// Only a pack's images come from elsewhere, and no string can become markup or script.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' https: http:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

static GZIPPED: LazyLock<HashMap<&Path, Vec<u8>>> = LazyLock::new(|| {
    let files = FILES.files().chain(FILES.dirs().flat_map(Dir::files));
    let gzip = |bytes| {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(bytes).and_then(|()| encoder.finish()).ok()
    };
    files.filter_map(|file| Some((file.path(), gzip(file.contents())?))).collect()
});

pub fn routes() -> [Route; 3] {
    ["/", "/web/{file}", "/web/{folder}/{file}"].map(|pattern| Route::page(pattern, serve))
}

fn serve(request: &HttpRequest) -> HttpResponse {
    let name = request.path().strip_prefix("/web/").unwrap_or("index.html");
    let Some(file) = FILES.get_file(name) else { return not_found(request) };
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    let takes_gzip = request.get_header::<AcceptEncoding>().is_some_and(|accepted| {
        accepted.negotiate([Encoding::gzip(), Encoding::identity()].iter())
            == Some(Encoding::gzip())
    });
    let gzipped = GZIPPED.get(file.path()).filter(|_| takes_gzip);
    let mut response =
        reply::tagged_bytes(request, content_type, gzipped.map_or(file.contents(), Vec::as_slice));
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::VARY, "accept-encoding"),
    ];
    for (name, value) in
        headers.into_iter().chain(gzipped.map(|_| (header::CONTENT_ENCODING, "gzip")))
    {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
