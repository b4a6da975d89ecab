//! The spec, and the pages that show it. They load nothing from outside.

use std::sync::Arc;

use actix_web::http::header;
use actix_web::{HttpRequest, HttpResponse};
use strum::VariantArray;

use super::router::{Route, not_found};
use super::{Reply, openapi_json, problem, reply};
use crate::refusal::Code;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'";

const PAGE: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>guessd API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="docs"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"#;

const START: &str = r##"SwaggerUIBundle({
  url: new URL("openapi.json", location.href).href,
  dom_id: "#docs",
  validatorUrl: null,
  deepLinking: true,
});
"##;

/// Get this document
///
/// OpenAPI 3.1, generated from the server's own types.
#[utoipa::path(get, path = "/openapi.json", tag = "operating",
    responses((status = 200, description = "The OpenAPI document.", body = Object), (status = 304)))]
pub async fn get_openapi(request: HttpRequest) -> Reply {
    Ok(reply::tagged_bytes(&request, "application/json", openapi_json()))
}

pub fn routes() -> [Route; 6] {
    [
        Route::page("/docs", |request| page(request, PAGE.to_owned())),
        Route::page("/docs/", |_| redirect("../docs")),
        Route::page("/docs/errors", |request| page(request, errors_page())),
        Route::page("/docs/start.js", |request| reply::tagged_bytes(request, SCRIPT, START)),
        Route::page("/docs/swagger-ui-bundle.js", |request| vendored(request, SCRIPT)),
        Route::page("/docs/swagger-ui.css", |request| vendored(request, "text/css; charset=utf-8")),
    ]
}

fn redirect(location: &'static str) -> HttpResponse {
    HttpResponse::Found().insert_header((header::LOCATION, location)).finish()
}

fn page(request: &HttpRequest, html: String) -> HttpResponse {
    let mut response = reply::tagged_bytes(request, HTML, html);
    response
        .headers_mut()
        .insert(header::CONTENT_SECURITY_POLICY, header::HeaderValue::from_static(POLICY));
    response
}

fn vendored(request: &HttpRequest, content_type: &str) -> HttpResponse {
    let name = request.path().trim_start_matches("/docs/");
    let Ok(Some(file)) = utoipa_swagger_ui::serve(name, Arc::default()) else {
        return not_found(request);
    };
    let mut response = reply::tagged_bytes(request, content_type, file.bytes);
    if file.gzpipped {
        response
            .headers_mut()
            .insert(header::CONTENT_ENCODING, header::HeaderValue::from_static("gzip"));
    }
    response
}

/// Where a problem's `type` points.
fn errors_page() -> String {
    let rows = Code::VARIANTS.iter().map(|&code| {
        let (name, row): (&str, _) = (code.into(), problem::row(code));
        let meaning = row.meaning.replace('`', "");
        format!(
            "<tr id=\"{name}\"><td>{}<td><code>{name}</code><td>{meaning}\n",
            row.status.as_u16()
        )
    });
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>guessd errors</title>\n\
         <style>body{{font-family:system-ui;margin:2rem}}td,th{{padding:.3rem .8rem;text-align:left}}\
         :target{{background:#fe8}}</style>\n<h1>guessd errors</h1>\n<p><a href=\"../docs\">The API</a>\n\
         <table>\n<tr><th>Status<th>Code<th>Meaning\n{}</table>\n</html>\n",
        rows.collect::<String>()
    )
}
