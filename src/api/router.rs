//! From a path and a method to a handler. Actix's own router runs a regular expression for each
//! pattern that it tries, which took a tenth of a request's time.

use std::future::{Ready, ready};

use actix_web::dev::{Payload, ServiceResponse};
use actix_web::http::{Method, header};
use actix_web::{FromRequest, HttpRequest, HttpResponse};
use futures_util::future::LocalBoxFuture;
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde::de::value::{Error, MapDeserializer};

use super::{problem, routes};
use crate::refusal::{Code, Refusal};
use crate::text::{either, near_names, quoted};

pub type Answering = LocalBoxFuture<'static, actix_web::Result<ServiceResponse>>;
pub type Handler = Box<dyn Fn(HttpRequest, Payload) -> Answering>;

pub struct Route {
    /// `{name}` stands for any one step of a path.
    pub pattern: &'static str,
    pub handlers: Vec<(Method, Handler)>,
}

impl Route {
    /// Something for a browser to get, which is no operation of the API.
    pub fn page(pattern: &'static str, serve: fn(&HttpRequest) -> HttpResponse) -> Self {
        let handler: Handler = Box::new(move |request, _| at_once(serve(&request), request));
        Self { pattern, handlers: vec![(Method::GET, handler)] }
    }
}

pub fn at_once(response: HttpResponse, request: HttpRequest) -> Answering {
    Box::pin(ready(Ok(ServiceResponse::new(request, response))))
}

fn steps(path: &str) -> impl Iterator<Item = &[u8]> {
    path.as_bytes().split(|&byte| byte == b'/')
}

pub fn fits(pattern: &str, path: &str) -> bool {
    let mut given = steps(path);
    let takes =
        |step: &[u8], given: &[u8]| step == given || step.starts_with(b"{") && !given.is_empty();
    steps(pattern).all(|step| given.next().is_some_and(|given| takes(step, given)))
        && given.next().is_none()
}

/// The first of `routes` that fits has the request. A GET handler takes HEAD too.
pub fn dispatch(routes: &[Route], request: HttpRequest, payload: Payload) -> Answering {
    let Some(route) = routes.iter().find(|route| fits(route.pattern, request.path())) else {
        return at_once(not_found(&request), request);
    };
    let method = if request.method() == Method::HEAD { &Method::GET } else { request.method() };
    match route.handlers.iter().find(|(taken, _)| taken == method) {
        Some((_, handler)) => handler(request, payload),
        None => at_once(method_not_allowed(&request, route), request),
    }
}

/// The parameters of an operation's path, each a `String`.
pub struct Path<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Path<T> {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let pattern = routes::pattern_of(request.path()).unwrap_or_default();
        let given =
            pattern.split('/').zip(request.path().split('/')).filter_map(|(step, given)| {
                Some((
                    step.strip_prefix('{')?.strip_suffix('}')?,
                    percent_decode_str(given).decode_utf8_lossy(),
                ))
            });
        ready(
            T::deserialize(MapDeserializer::<_, Error>::new(given))
                .map(Self)
                .map_err(Refusal::internal),
        )
    }
}

pub fn not_found(request: &HttpRequest) -> HttpResponse {
    let detail = format!(
        "There is no route {}. The OpenAPI document lists them all.",
        quoted(request.path())
    );
    problem::respond(
        request,
        &Refusal::new(Code::RouteNotFound, detail).suggesting(near_routes(request.path())),
    )
}

/// Each pattern is compared with `path` once its parameters have been filled in from `path`.
fn near_routes(path: &str) -> Vec<String> {
    let filled = |pattern: &str| {
        let given = path.split('/').map(Some).chain(std::iter::repeat(None));
        let steps = pattern.split('/').zip(given).map(|(step, given)| {
            given.filter(|given| step.starts_with('{') && !given.is_empty()).unwrap_or(step)
        });
        steps.collect::<Vec<_>>().join("/")
    };
    let filled: Vec<String> = routes::patterns().filter(|_| path.len() < 200).map(filled).collect();
    near_names(path, filled.iter().map(String::as_str))
}

fn method_not_allowed(request: &HttpRequest, route: &Route) -> HttpResponse {
    let mut allowed = Vec::new();
    for (method, _) in &route.handlers {
        allowed.push(method.clone());
        allowed.extend((method == Method::GET).then_some(Method::HEAD));
    }
    let detail =
        format!("This path takes {}, not {}.", either(&allowed), quoted(request.method().as_str()));
    let mut response = problem::respond(request, &Refusal::new(Code::MethodNotAllowed, detail));
    if let Ok(allow) = header::TryIntoHeaderValue::try_into_value(header::Allow(allowed)) {
        response.headers_mut().insert(header::ALLOW, allow);
    }
    response
}
