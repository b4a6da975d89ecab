//! The spec, and the pages that show it. They load nothing from outside.

use std::sync::Arc;

use actix_web::http::header::{CONTENT_SECURITY_POLICY, HeaderValue, LOCATION};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};
use strum::VariantArray;

use super::page::{self, Serve};
use crate::api::reply::{self, Reply};
use crate::api::{params, problem};
use crate::refusal::{CAUSES, Code, Refusal};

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

/// Requests from the page go to the server that gave it.
const START: &str = r##"fetch("openapi.json").then((answer) => answer.json()).then((spec) => SwaggerUIBundle({
  spec: { ...spec, servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] },
  dom_id: "#docs",
  validatorUrl: null,
  deepLinking: true,
}));
"##;

/// Gives the OpenAPI document. `api::spec` imports the handlers, so a handler cannot import it and
/// gets this as app data instead.
pub struct Spec(pub fn() -> &'static str);

/// Get this document
///
/// OpenAPI 3.1, generated from the server's own types.
#[utoipa::path(get, path = "/openapi.json", tag = "operating",
    responses((status = 200, description = "The OpenAPI document.", body = Object), (status = 304)))]
pub async fn get_openapi(request: HttpRequest, spec: Data<Spec>) -> Reply {
    Ok(reply::tagged_bytes(&request, "application/json", spec.0()))
}

pub fn pages() -> [(String, Serve); 6] {
    let pages: [(&str, Serve); 6] = [
        ("/docs", |request| html(request, PAGE.to_owned())),
        ("/docs/", |_| HttpResponse::Found().insert_header((LOCATION, "../docs")).finish()),
        ("/docs/errors", |request| html(request, errors_page())),
        ("/docs/start.js", |request| page::file(request, "start.js", START)),
        ("/docs/swagger-ui-bundle.js", |request| vendored(request, "swagger-ui-bundle.js")),
        ("/docs/swagger-ui.css", |request| vendored(request, "swagger-ui.css")),
    ];
    pages.map(|(path, serve)| (path.to_owned(), serve))
}

fn html(request: &HttpRequest, html: String) -> HttpResponse {
    let mut response = page::file(request, "docs.html", html);
    response.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    response
}

fn vendored(request: &HttpRequest, name: &str) -> HttpResponse {
    let Ok(Some(file)) = utoipa_swagger_ui::serve(name, Arc::default()) else {
        return problem::respond(request, &Refusal::internal("Swagger UI lacks a file"));
    };
    page::file(request, name, file.bytes)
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
    let causes =
        CAUSES.iter().map(|cause| format!("<tr><td>{}\n", params::cells(cause).join("<td>")));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>guessd errors</title>\n\
         <style>body{{font-family:system-ui;margin:2rem}}td,th{{padding:.3rem .8rem;text-align:left}}\
         :target{{background:#fe8}}</style>\n<h1>guessd errors</h1>\n<p><a href=\"../docs\">The API</a>\n\
         <table>\n<tr><th>Status<th>Code<th>Meaning\n{}</table>\n<h2 id=\"params\">Params</h2>\n<p>{}\n\
         <table>\n<tr><th>Code<th>Reason<th>Params<th>When\n{}</table>\n</html>\n",
        rows.collect::<String>(),
        params::INTRODUCTION.replace('`', ""),
        causes.collect::<String>().replace('`', "")
    )
}
