//! The page, the console and the client as they were built: the files of `web/dist`, compiled into the binary.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use actix_web::body::MessageBody;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, AcceptEncoding, Encoding, HeaderValue};
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use include_dir::{Dir, File, include_dir};

use crate::api::reply::{self, CACHED_FOR_GOOD, FILE_POLICY};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/dist");

const INDEX: &str = "index.html";
const CONSOLE: &str = "console.html";
const ICON_TAG: &str = r#"<link rel="icon" href="./"#;

/// Each file under these paths has a digest of its content in its name, and so never changes.
const DIGESTED: [&str; 2] = ["/web/", "/console/"];
/// The client is for other people's pages, so it is served even where our page is not.
const CLIENT: &str = "/client.js";

/// Each file is gzipped once, at the best level. That makes the page a quarter smaller than Actix's
/// compression of each answer does.
static GZIPPED: LazyLock<HashMap<&Path, OnceLock<Option<Vec<u8>>>>> =
    LazyLock::new(|| all_files().map(|file| (file.path(), OnceLock::new())).collect());

/// Each path that has a file.
pub fn paths(serves_page: bool) -> impl Iterator<Item = String> {
    let paths = all_files().map(|file| format!("/{}", file.path().display()));
    paths.filter(move |path| file_at(path).is_some() && (serves_page || path == CLIENT))
}

pub fn has_file_at(path: &str) -> bool {
    path == "/" || !path.starts_with("/v1/") && file_at(path).is_some()
}

/// The two HTML files are not served under their own names. The page must have only one address,
/// since its storage in a browser is named by that address.
fn file_at(path: &str) -> Option<&'static File<'static>> {
    FILES.get_file(path.strip_prefix('/').filter(|path| ![INDEX, CONSOLE].contains(path))?)
}

fn index() -> &'static str {
    FILES.get_file(INDEX).and_then(File::contents_utf8).unwrap_or_default()
}

pub fn console() -> &'static str {
    FILES.get_file(CONSOLE).and_then(File::contents_utf8).unwrap_or_default()
}

/// The lines of the page's head without its title and icon, and all that follows the head.
pub fn head_and_body() -> (impl Iterator<Item = &'static str>, &'static str) {
    let (start, body) = index().split_once("</head>").unwrap_or_default();
    let lines = start.split_once("<head>").unwrap_or_default().1.lines().map(str::trim);
    let stays = |line: &&str| !line.starts_with("<title>") && !line.starts_with(ICON_TAG);
    (lines.filter(|line| !line.is_empty()).filter(stays), body)
}

/// The link to guessd's own icon, from the server's root.
pub fn icon() -> Option<String> {
    let (link, _) = index().split_once(ICON_TAG)?.1.split_once('"')?;
    Some(link.to_owned())
}

fn all_files() -> impl Iterator<Item = &'static File<'static>> {
    FILES.files().chain(FILES.dirs().flat_map(Dir::files))
}

/// `body`, with the media type of a file called `name`.
pub fn file<B>(request: &HttpRequest, name: impl AsRef<Path>, body: B) -> HttpResponse
where
    B: AsRef<[u8]> + MessageBody + 'static,
{
    reply::tagged_bytes(request, &media_type(name), body)
}

pub fn media_type(name: impl AsRef<Path>) -> String {
    let media = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if media.type_() == "text" { "; charset=utf-8" } else { "" };
    format!("{media}{charset}")
}

/// With the headers that all of the page's answers have.
pub fn guarded(mut response: HttpResponse) -> HttpResponse {
    let headers = response.headers_mut();
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    response
}

pub fn serve(request: &HttpRequest) -> HttpResponse {
    let path = request.match_info().as_str();
    let Some(found) = file_at(path) else { return HttpResponse::NotFound().finish() };
    let mut response = guarded(file(request, found.path(), found.contents()));
    let headers = [
        Some((header::CONTENT_SECURITY_POLICY, FILE_POLICY)),
        DIGESTED
            .iter()
            .any(|it| path.starts_with(it))
            .then_some((header::CACHE_CONTROL, CACHED_FOR_GOOD)),
        (path == CLIENT).then_some((header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")),
    ];
    for (name, value) in headers.into_iter().flatten() {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    if response.status() == StatusCode::OK
        && prefers_gzip(request)
        && let Some(gzipped) =
            GZIPPED.get(found.path()).and_then(|it| it.get_or_init(|| gzip(found)).as_ref())
    {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
        return response.set_body(gzipped.as_slice()).map_into_boxed_body();
    }
    response
}

fn gzip(file: &File) -> Option<Vec<u8>> {
    let mut gzipped = Vec::new();
    GzEncoder::new(file.contents(), Compression::best())
        .read_to_end(&mut gzipped)
        .ok()
        .and(Some(gzipped))
}

fn prefers_gzip(request: &HttpRequest) -> bool {
    let offered = [Encoding::identity(), Encoding::gzip()];
    let accepted = request.get_header::<AcceptEncoding>();
    accepted.and_then(|accepted| accepted.negotiate(offered.iter())) == Some(Encoding::gzip())
}
