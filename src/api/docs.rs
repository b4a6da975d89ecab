//! The spec, and the pages that show it. They load nothing from outside.

use std::sync::Arc;

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse, web};
use strum::VariantArray;

use super::routes::{resource, route_for, route_not_found};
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

pub fn configure(config: &mut web::ServiceConfig) {
    let get = || route_for(&Method::GET);
    let routes = [
        ("/docs/", get().to(async || redirect("../docs"))),
        ("/docs", get().to(async |request: HttpRequest| page(&request, PAGE.to_owned()))),
        ("/docs/errors", get().to(async |request: HttpRequest| page(&request, errors_page()))),
        ("/docs/{file}", get().to(asset)),
    ];
    for (pattern, route) in routes {
        config.service(resource(pattern, [(Method::GET, route)]));
    }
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

async fn asset(request: HttpRequest, file: web::Path<String>) -> HttpResponse {
    let content_type = match file.as_str() {
        "start.js" => return reply::tagged_bytes(&request, SCRIPT, START),
        "swagger-ui-bundle.js" => Some(SCRIPT),
        "swagger-ui.css" => Some("text/css; charset=utf-8"),
        _ => None,
    };
    let vendored = || utoipa_swagger_ui::serve(&file, Arc::default()).ok().flatten();
    match content_type.and_then(|content_type| Some((content_type, vendored()?))) {
        Some((content_type, file)) => {
            let mut response = reply::tagged_bytes(&request, content_type, file.bytes);
            if file.gzpipped {
                response
                    .headers_mut()
                    .insert(header::CONTENT_ENCODING, header::HeaderValue::from_static("gzip"));
            }
            response
        }
        None => problem::respond(&request, &route_not_found(&request)),
    }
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
