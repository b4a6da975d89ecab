//! The paths that a browser loads, and the answers that depend on the site.

use std::sync::Arc;

use actix_web::http::StatusCode;
use actix_web::http::header::{self, EntityTag, HeaderValue};
use actix_web::web::Data;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};

use super::{built, html, looks};
use crate::api::middleware::compression::will_compress;
use crate::api::middleware::preview::Previewed;
use crate::api::{problem, reply, unmatched, views};
use crate::bill;
use crate::play::{Play, Sites};
use crate::site::{File, Site};

/// Only pictures come from elsewhere, and no string can become markup or script.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' https: http: data:; media-src 'self'; font-src 'self'; manifest-src 'self'; \
    base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/// The console shows a draft's files from memory, and the page in a frame. Nothing may frame it.
const CONSOLE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    img-src 'self' https: http: blob:; media-src blob:; frame-src 'self'; base-uri 'none'; form-action 'none'; \
    require-trusted-types-for 'script'; frame-ancestors 'none'";

/// Answers with something for a browser, which is no operation of the API.
pub type Serve = fn(&HttpRequest) -> HttpResponse;

/// The API links to a site's files, so they are served even where the page is not.
pub fn files(serves_page: bool) -> impl Iterator<Item = (String, Serve)> {
    let of_page: [(String, Serve); 6] = [
        ("/console".into(), console),
        ("/console/".into(), |_| {
            HttpResponse::PermanentRedirect()
                .insert_header((header::LOCATION, "../console"))
                .finish()
        }),
        ("/".into(), |request| with_site(request, front_page)),
        ("/pages/{id}".into(), |request| with_site(request, text_page)),
        (format!("/{}", looks::THEME_PATH), |request| with_site(request, theme)),
        (format!("/{}", looks::MANIFEST_PATH), |request| with_site(request, manifest)),
    ];
    let of_site: (String, Serve) = ("/site/{path:.+}".into(), |it| with_site(it, site_file));
    let built = built::paths(serves_page).map(|path| (path, built::serve as Serve));
    of_page.into_iter().filter(move |_| serves_page).chain([of_site]).chain(built)
}

/// `answer` gives `None` for what the site does not have.
fn with_site(
    request: &HttpRequest,
    answer: fn(&HttpRequest, &Site, &Sites) -> Option<HttpResponse>,
) -> HttpResponse {
    let sites = request.app_data::<Data<Play>>().map(|app| &app.sites);
    let previewed = request.extensions().get().map(|Previewed(site)| Arc::clone(site));
    let response = sites
        .and_then(|sites| answer(request, &previewed.unwrap_or_else(|| sites.current()), sites));
    match response {
        Some(response) => built::guarded(response),
        None => unmatched::not_found(request, std::iter::empty()),
    }
}

fn console(request: &HttpRequest) -> HttpResponse {
    let mut response = built::guarded(built::file(request, "console.html", built::console()));
    response
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(CONSOLE_POLICY));
    response
}

fn front_page(request: &HttpRequest, site: &Site, sites: &Sites) -> Option<HttpResponse> {
    match reply::to_json(&views::Site::new(site, sites)) {
        Ok(json) => {
            document(request, site, html::front_page(site, &String::from_utf8_lossy(&json)))
        }
        Err(refusal) => Some(problem::respond(request, &refusal)),
    }
}

fn text_page(request: &HttpRequest, site: &Site, _: &Sites) -> Option<HttpResponse> {
    let (page, article) = site.article(&request.match_info().load::<String>().ok()?)?;
    document(request, site, html::text_page(site, page, article))
}

/// A browser keeps the headers of a 304, so a change of `embed` reaches a cached page too.
fn document(request: &HttpRequest, site: &Site, html: String) -> Option<HttpResponse> {
    let framers = match &site.about.embed[..] {
        _ if request.extensions().contains::<Previewed>() => "'self'".to_owned(),
        [] => "'none'".to_owned(),
        origins => origins.join(" "),
    };
    let policy = HeaderValue::try_from(format!("{POLICY}; frame-ancestors {framers}")).ok()?;
    let mut response = built::file(request, "page.html", html);
    response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    Some(response)
}

fn manifest(request: &HttpRequest, site: &Site, _: &Sites) -> Option<HttpResponse> {
    Some(reply::tagged_bytes(request, "application/manifest+json", looks::manifest(site)))
}

fn theme(request: &HttpRequest, site: &Site, _: &Sites) -> Option<HttpResponse> {
    Some(versioned(request, looks::THEME_PATH, &looks::theme(site)?))
}

fn site_file(request: &HttpRequest, site: &Site, _: &Sites) -> Option<HttpResponse> {
    let path: String = request.match_info().load().ok()?;
    Some(versioned(request, &path, site.files.get(&*crate::text::nfc(&path))?))
}

/// The file is cached for good only if the link has its present version in `?v=`.
fn versioned(request: &HttpRequest, path: &str, file: &File) -> HttpResponse {
    let version = file.version();
    let is_named = request.query_string().strip_prefix("v=") == Some(&version);
    // Weak, since the body may be sent compressed or plain.
    let tag = EntityTag::new_weak(version);
    let is_cached = reply::is_cached(request, &tag);
    let mut response = HttpResponse::Ok();
    response
        .insert_header(header::ETag(tag))
        .insert_header((header::VARY, "accept-encoding"))
        .insert_header((
            header::CACHE_CONTROL,
            if is_named { reply::CACHED_FOR_GOOD } else { "no-cache" },
        ))
        .insert_header((header::CONTENT_SECURITY_POLICY, reply::FILE_POLICY));
    if is_cached {
        return response.status(StatusCode::NOT_MODIFIED).finish();
    }
    let media_type = built::media_type(path);
    if will_compress(request, &media_type) {
        bill::work(file.bytes.len());
    }
    response.content_type(media_type).body(file.bytes.clone())
}
