//! The page to play on, and the client: the files of `web/dist`, compiled into the binary.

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

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/dist");

/// Each file under this path has a digest of its content in its name, and so never changes.
const DIGESTED: &str = "/web/";
/// It is for other people's pages, so it is served even where ours is not.
const CLIENT: &str = "/client.js";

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

/// Each path that has a file.
pub fn files(serves_page: bool) -> impl Iterator<Item = (String, Serve)> {
    let paths = all_files().map(|file| format!("/{}", file.path().display()));
    let paths = paths.chain(["/".to_owned()]).filter(|path| file_at(path).is_some());
    paths.filter(move |path| serves_page || path == CLIENT).map(|path| (path, serve as Serve))
}

pub fn has_file_at(path: &str) -> bool {
    !path.starts_with("/v1/") && file_at(path).is_some()
}

/// The page has one address, since a browser's storage is named by it.
fn file_at(path: &str) -> Option<&'static File<'static>> {
    match path {
        "/" => FILES.get_file("index.html"),
        "/index.html" => None,
        _ => FILES.get_file(path.strip_prefix('/')?),
    }
}

fn all_files() -> impl Iterator<Item = &'static File<'static>> {
    FILES.files().chain(FILES.dirs().flat_map(Dir::files))
}

/// `body`, with the media type of a file called `name`.
pub fn file<B>(request: &HttpRequest, name: impl AsRef<Path>, body: B) -> HttpResponse
where
    B: AsRef<[u8]> + MessageBody + 'static,
{
    let media = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if media.type_() == "text" { "; charset=utf-8" } else { "" };
    reply::tagged_bytes(request, &format!("{media}{charset}"), body)
}

fn serve(request: &HttpRequest) -> HttpResponse {
    let path = request.match_info().as_str();
    let Some(found) = file_at(path) else { return HttpResponse::NotFound().finish() };
    let mut response = file(request, found.path(), found.contents());
    let headers = [
        Some((header::CONTENT_SECURITY_POLICY, POLICY)),
        Some((header::X_CONTENT_TYPE_OPTIONS, "nosniff")),
        Some((header::REFERRER_POLICY, "no-referrer")),
        path.starts_with(DIGESTED)
            .then_some((header::CACHE_CONTROL, "public, max-age=31536000, immutable")),
        (path == CLIENT).then_some((header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")),
    ];
    for (name, value) in headers.into_iter().flatten() {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    if response.status() == StatusCode::OK
        && prefers_gzip(request)
        && let Some(gzipped) = GZIPPED.get(found.path())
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
