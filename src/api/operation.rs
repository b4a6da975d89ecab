//! What the router needs to know of an operation. It comes from the handler's `#[utoipa::path]`, as
//! the spec does, so that the two cannot differ.

use std::sync::OnceLock;

use actix_web::Route;
use actix_web::http::Method;
use utoipa::openapi::path::{HttpMethod, ParameterIn};
use utoipa::openapi::{self, RefOr};

/// Whether the operations at `path` look at `Authorization`. The probes and the spec do not.
pub fn takes_credentials(path: &str) -> bool {
    path.starts_with("/v1/") || path == "/metrics"
}

pub struct Operation {
    /// The name of its handler.
    pub id: &'static str,
    pub pattern: String,
    pub method: Method,
    pub route: fn(&'static Self) -> Route,
    /// Called only once a request needs it: describing every operation would take an idle server
    /// megabytes.
    describe: fn() -> openapi::path::Operation,
    query_parameters: OnceLock<Vec<String>>,
}

impl Operation {
    pub fn new<P: utoipa::Path>(id: &'static str, route: fn(&'static Self) -> Route) -> Self {
        let method = match P::methods()[..] {
            [HttpMethod::Post] => Method::POST,
            [HttpMethod::Put] => Method::PUT,
            [HttpMethod::Patch] => Method::PATCH,
            [HttpMethod::Delete] => Method::DELETE,
            _ => Method::GET,
        };
        let (describe, query_parameters) = (P::operation, OnceLock::new());
        Self { id, pattern: P::path(), method, route, describe, query_parameters }
    }

    /// The names that its query may have.
    pub fn query_parameters(&self) -> &[String] {
        self.query_parameters.get_or_init(|| {
            let all = (self.describe)().parameters.into_iter().flatten();
            let in_query = all.filter_map(|parameter| match parameter {
                RefOr::T(it) if it.parameter_in == ParameterIn::Query => Some(it.name),
                _ => None,
            });
            in_query.collect()
        })
    }
}
