//! The list of operations. The router is built from the spec, so that the two cannot differ.

use std::sync::LazyLock;

use actix_web::http::Method;
use utoipa::OpenApi;
use utoipa::openapi::RefOr;
use utoipa::openapi::path::{Operation, ParameterIn};

use super::endpoint::endpoint;
use super::router::{Handler, Route, fits};
use super::{challenges, dailies, docs, games, health, packs, players, solver};
use crate::refusal::Code::{self, *};

macro_rules! operations {
    ($($module:ident :: $handler:ident => [$($errors:expr),*],)*) => {
        #[derive(OpenApi)]
        #[openapi(paths($($module::$handler),*))]
        pub struct Operations;

        fn handler(operation_id: &str, parameters: &'static [String]) -> Option<Handler> {
            match operation_id {
                $(stringify!($handler) => Some(endpoint(parameters, $module::$handler)),)*
                _ => None,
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

pub fn patterns() -> impl Iterator<Item = &'static str> {
    TABLE.iter().map(|path| path.pattern.as_str())
}

/// The pattern of the operations at `path`.
pub fn pattern_of(path: &str) -> Option<&'static str> {
    patterns().find(|pattern| fits(pattern, path))
}

pub fn all() -> impl Iterator<Item = Route> {
    TABLE.iter().map(|PathRoutes { pattern, operations }| {
        let handlers = operations.iter().filter_map(|(method, id, parameters)| {
            Some((method.clone(), handler(id, parameters)?))
        });
        Route { pattern, handlers: handlers.collect() }
    })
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
