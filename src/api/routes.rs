//! The list of operations. The router is built from the spec, so that the two cannot differ.

use std::rc::Rc;
use std::sync::LazyLock;

use actix_web::http::{Method, header};
use actix_web::{HttpRequest, HttpResponse, Resource, Route, guard, web};
use utoipa::OpenApi;
use utoipa::openapi::RefOr;
use utoipa::openapi::path::{Operation, ParameterIn};

use super::endpoint::endpoint;
use super::{challenges, dailies, docs, games, health, packs, players, problem, solver};
use crate::refusal::Code::{self, *};
use crate::refusal::Refusal;
use crate::text::{either, near_names, quoted};

macro_rules! operations {
    ($($module:ident :: $handler:ident => [$($errors:expr),*],)*) => {
        #[derive(OpenApi)]
        #[openapi(paths($($module::$handler),*))]
        pub struct Operations;

        fn attach(operation_id: &str, route: Route, parameters: Rc<[String]>) -> Route {
            match operation_id {
                $(stringify!($handler) => endpoint(route, parameters, $module::$handler),)*
                _ => route,
            }
        }

        /// The errors that are an operation's own. The spec adds those that any can give.
        pub fn errors_of(operation_id: &str) -> Vec<Code> {
            let groups: &[&[Code]] = match operation_id {
                $(stringify!($handler) => &[$($errors),*],)*
                _ => &[],
            };
            groups.concat()
        }
    };
}

const STORE: &[Code] = &[StoreUnavailable];
const CREATING: &[Code] = &[StoreFull, StoreUnavailable];
const CHOOSING: &[Code] = &[PackNotFound, InvalidRules];
const IN_GAME: &[Code] = &[GameNotFound, StoreUnavailable, Busy];
const DAILY: &[Code] = &[PackNotFound, DailyNotOpen];
const AS_PLAYER: &[Code] = &[Forbidden, Busy];
const SPELLING: &[Code] = &[WrongLength, UnknownSymbol, RepeatedSymbol, UnknownWord, UnknownEntry];

// Paths are tried in this order, so the busiest come first.
operations! {
    games::create_game => [CHOOSING, CREATING, &[DailyNotOpen, Forbidden]],
    games::make_guess => [IN_GAME, SPELLING, &[GameOver, IgnoresHints, Forbidden]],
    games::get_game => [IN_GAME],
    games::resign_game => [IN_GAME, &[Forbidden]],
    games::share_game => [IN_GAME, &[GameNotOver]],
    solver::assist => [IN_GAME, &[GameOver, Forbidden, TooLargeToSolve]],
    solver::get_analysis => [IN_GAME, &[GameNotOver, TooLargeToSolve]],
    packs::list_packs => [],
    packs::get_pack => [STORE, &[PackNotFound]],
    packs::list_entries => [STORE, &[PackNotFound]],
    challenges::create_challenge => [CHOOSING, SPELLING, CREATING],
    challenges::get_challenge => [STORE, &[ChallengeNotFound]],
    challenges::accept_challenge => [CREATING, &[ChallengeNotFound]],
    dailies::get_daily => [DAILY],
    dailies::set_daily => [DAILY, SPELLING, &[Forbidden, DailyIsFinal]],
    dailies::get_leaderboard => [DAILY, &[Forbidden]],
    players::create_player => [CREATING, &[Forbidden]],
    players::get_me => [AS_PLAYER],
    players::update_me => [AS_PLAYER],
    players::delete_me => [AS_PLAYER],
    players::list_my_stats => [AS_PLAYER],
    players::list_my_games => [AS_PLAYER],
    players::delete_player => [&[Forbidden, PlayerNotFound]],
    players::join_group => [AS_PLAYER],
    players::leave_group => [AS_PLAYER],
    health::check_alive => [],
    health::check_ready => [STORE],
    health::get_metrics => [],
    docs::get_openapi => [],
}

/// One path of the spec.
struct PathRoutes {
    pattern: String,
    /// Each method, with its operation's id and the names of its query parameters.
    operations: Vec<(Method, String, Vec<String>)>,
}

static TABLE: LazyLock<Vec<PathRoutes>> = LazyLock::new(table);

/// The pattern of the operation that a request is for, or `other`.
pub fn pattern_of(request: &HttpRequest) -> &'static str {
    let matched = request.match_pattern();
    TABLE
        .iter()
        .find(|path| Some(&path.pattern) == matched.as_ref())
        .map_or("other", |path| &path.pattern)
}

fn table() -> Vec<PathRoutes> {
    let paths = Operations::openapi().paths.paths.into_iter().map(|(pattern, item)| {
        let methods = [
            (Method::GET, item.get),
            (Method::POST, item.post),
            (Method::PUT, item.put),
            (Method::PATCH, item.patch),
            (Method::DELETE, item.delete),
        ];
        let operations = methods.into_iter().filter_map(|(method, operation)| {
            let Operation { operation_id, parameters, .. } = operation?;
            let in_query =
                parameters.into_iter().flatten().filter_map(|parameter| match parameter {
                    RefOr::T(parameter) if parameter.parameter_in == ParameterIn::Query => {
                        Some(parameter.name)
                    }
                    _ => None,
                });
            Some((method, operation_id?, in_query.collect()))
        });
        PathRoutes { pattern, operations: operations.collect() }
    });
    paths.collect()
}

pub fn configure(config: &mut web::ServiceConfig) {
    for PathRoutes { pattern, operations } in &*TABLE {
        let routes = operations.iter().map(|(method, operation_id, parameters)| {
            (method.clone(), attach(operation_id, route_for(method), parameters.as_slice().into()))
        });
        config.service(resource(pattern, routes));
    }
    docs::configure(config);

    let patterns: Rc<[String]> = TABLE.iter().map(|path| path.pattern.clone()).collect();
    config.default_service(web::to(move |request: HttpRequest| {
        let near = near_routes(request.path(), &patterns);
        std::future::ready(problem::respond(&request, &route_not_found(&request).suggesting(near)))
    }));
}

/// Each pattern is compared with `path` once its parameters have been filled in from `path`.
fn near_routes(path: &str, patterns: &[String]) -> Vec<String> {
    let filled = |pattern: &String| {
        let given = path.split('/').map(Some).chain(std::iter::repeat(None));
        let steps = pattern
            .split('/')
            .zip(given)
            .map(|(step, given)| given.filter(|_| step.starts_with('{')).unwrap_or(step));
        steps.collect::<Vec<_>>().join("/")
    };
    let filled: Vec<String> = patterns.iter().filter(|_| path.len() < 200).map(filled).collect();
    near_names(path, filled.iter().map(String::as_str))
}

pub fn route_not_found(request: &HttpRequest) -> Refusal {
    Refusal::new(
        RouteNotFound,
        format!(
            "There is no route {}. The OpenAPI document lists them all.",
            quoted(request.path())
        ),
    )
}

/// A GET route takes HEAD too.
pub fn route_for(method: &Method) -> Route {
    match *method {
        Method::GET => web::route().guard(guard::fn_guard(|context| {
            matches!(context.head().method, Method::GET | Method::HEAD)
        })),
        _ => web::method(method.clone()),
    }
}

/// A path that answers other methods than those of its `routes` with a 405.
pub fn resource(pattern: &str, routes: impl IntoIterator<Item = (Method, Route)>) -> Resource {
    let (mut resource, mut methods) = (web::resource(pattern), Vec::new());
    for (method, route) in routes {
        methods.push(method.clone());
        methods.extend((method == Method::GET).then_some(Method::HEAD));
        resource = resource.route(route);
    }
    resource.default_service(web::to(move |request: HttpRequest| {
        std::future::ready(method_not_allowed(&request, &methods))
    }))
}

fn method_not_allowed(request: &HttpRequest, allowed: &[Method]) -> HttpResponse {
    let detail =
        format!("This path takes {}, not {}.", either(allowed), quoted(request.method().as_str()));
    let mut response = problem::respond(request, &Refusal::new(MethodNotAllowed, detail));
    if let Ok(allow) = header::TryIntoHeaderValue::try_into_value(header::Allow(allowed.to_vec())) {
        response.headers_mut().insert(header::ALLOW, allow);
    }
    response
}
