//! The page to play on: the files of `src/web`, compiled into the binary.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use actix_web::body::MessageBody;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, AcceptEncoding, Encoding, HeaderValue};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use include_dir::{Dir, File, include_dir};

use crate::api::reply;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web");

/// Compressed once and hard, the page is a quarter smaller than Actix makes it for each request.
static GZIPPED: LazyLock<HashMap<&Path, Vec<u8>>> = LazyLock::new(|| {
    let gzip = |file: &'static File| {
        let mut gzipped = Vec::new();
        GzEncoder::new(file.contents(), Compression::best()).read_to_end(&mut gzipped).ok()?;
        Some((file.path(), gzipped))
    };
    all_files().filter_map(gzip).collect()
});

/// Only a pack's images come from elsewhere, and no string can become markup or script.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' https: http:; media-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Answers with something for a browser, which is no operation of the API.
pub type Serve = fn(&HttpRequest) -> HttpResponse;

/// Each path that the page has.
pub fn files() -> impl Iterator<Item = (String, Serve)> {
    let paths = all_files().map(|file| format!("/web/{}", file.path().display()));
    paths.chain(["/".to_owned()]).map(|path| (path, serve as Serve))
}

pub fn has_file_at(path: &str) -> bool {
    path == "/" || path.strip_prefix("/web/").is_some_and(|name| FILES.get_file(name).is_some())
}

fn all_files() -> impl Iterator<Item = &'static File<'static>> {
    FILES.files().chain(FILES.dirs().flat_map(Dir::files))
}

/// `body`, with the media type of a file called `name`.
pub fn file<B>(request: &HttpRequest, name: &str, body: B) -> HttpResponse
where
    B: AsRef<[u8]> + MessageBody + 'static,
{
    let media = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if media.type_() == "text" { "; charset=utf-8" } else { "" };
    reply::tagged_bytes(request, &format!("{media}{charset}"), body)
}

fn serve(request: &HttpRequest) -> HttpResponse {
    let name = request.match_info().as_str().strip_prefix("/web/").unwrap_or("index.html");
    let contents = FILES.get_file(name).map(File::contents).unwrap_or_default();
    let mut response = file(request, name, contents);
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    if response.status() == StatusCode::OK
        && prefers_gzip(request)
        && let Some(gzipped) = GZIPPED.get(Path::new(name))
    {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        return response.set_body(gzipped.as_slice()).map_into_boxed_body();
    }
    response
}

fn prefers_gzip(request: &HttpRequest) -> bool {
    let offered = [Encoding::identity(), Encoding::gzip()];
    let accepted = request.get_header::<AcceptEncoding>();
    accepted.and_then(|accepted| accepted.negotiate(offered.iter())) == Some(Encoding::gzip())
}
