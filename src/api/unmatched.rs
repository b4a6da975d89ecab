//! Answers for requests that reach no handler.

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse};

use super::problem;
use crate::refusal::{Code, Refusal};
use crate::text::{either, near_names, quoted};

/// A 404 that suggests the `patterns` which are near the path.
pub fn not_found<'a>(
    request: &HttpRequest,
    patterns: impl Iterator<Item = &'a str>,
) -> HttpResponse {
    let detail = format!(
        "There is no route {}. The OpenAPI document lists them all.",
        quoted(request.path())
    );
    problem::respond(
        request,
        &Refusal::new(Code::RouteNotFound, detail)
            .suggesting(near_routes(request.path(), patterns)),
    )
}

/// Each pattern is compared with `path` once its parameters have been filled in from `path`.
fn near_routes<'a>(path: &str, patterns: impl Iterator<Item = &'a str>) -> Vec<String> {
    let filled = |pattern: &str| {
        let given = path.split('/').map(Some).chain(std::iter::repeat(None));
        let steps = pattern.split('/').zip(given).map(|(step, given)| {
            given.filter(|given| step.starts_with('{') && !given.is_empty()).unwrap_or(step)
        });
        steps.collect::<Vec<_>>().join("/")
    };
    let filled: Vec<String> = patterns.filter(|_| path.len() < 200).map(filled).collect();
    near_names(path, filled.iter().map(String::as_str))
}

pub fn method_not_allowed(request: &HttpRequest, allowed: Vec<Method>) -> HttpResponse {
    let detail =
        format!("This path takes {}, not {}.", either(&allowed), quoted(request.method().as_str()));
    let mut response = problem::respond(request, &Refusal::new(Code::MethodNotAllowed, detail));
    if let Ok(allow) = header::TryIntoHeaderValue::try_into_value(header::Allow(allowed)) {
        response.headers_mut().insert(header::ALLOW, allow);
    }
    response
}
