//! The list of operations, from which both the router and the spec are built.

use std::sync::LazyLock;

use actix_web::http::Method;
use actix_web::web::{self, ServiceConfig};
use actix_web::{HttpRequest, Resource, Route};
use indexmap::IndexSet;
use utoipa::OpenApi;

use super::handlers::{
    backup, calendar, challenges, credentials, dailies, directory, docs, drafts, events, export,
    games, groups, health, history, leaderboards, media, moderation, packs, page, players,
    publishing, rooms, sessions, site, solver, standings, stats, status, uploads,
};
use super::middleware::compression::compressed;
use super::middleware::endpoint::endpoint;
use super::operation::Operation;
use super::unmatched::{method_not_allowed, not_found};
use crate::refusal::Code::{self, *};

// utoipa-actix-web would make a resource of each handler. A path would then not know its other
// methods, which a 405 must list.
macro_rules! operations {
    ($($module:ident :: $handler:ident => [$($errors:expr),*],)*) => {
        #[derive(OpenApi)]
        #[openapi(paths($($module::$handler),*))]
        pub struct Operations;

        static OPERATIONS: LazyLock<Vec<Operation>> = LazyLock::new(|| {
            // `#[utoipa::path]` describes each handler in a type of this name.
            pastey::paste!(vec![$(Operation::new::<$module::[<__path_ $handler>]>(
                stringify!($handler),
                |operation| endpoint(operation, $module::$handler),
            )),*])
        });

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
const IN_GAME: &[Code] = &[GameNotFound, Forbidden, StoreUnavailable, Busy];
const IN_ROOM: &[Code] = &[RoomNotFound, Busy];
const DAILY: &[Code] = &[PackNotFound, DailyNotOpen, InvalidRules];
const AS_PLAYER: &[Code] = &[Forbidden, Busy];
const ON_PLAYER: &[Code] = &[Forbidden, PlayerNotFound, Busy];
const IN_DRAFT: &[Code] = &[Forbidden, PackInFolder, SiteInFolder, StoreFull];
const SOLVING: &[Code] = &[PackNotFound, RoundInPlay, TooLargeToSolve, NothingToSolve];
const SPELLING: &[Code] = &[WrongLength, UnknownSymbol, RepeatedSymbol, UnknownWord, UnknownEntry];

// Paths are tried in this order, so the busiest come first.
operations! {
    games::create_game => [CHOOSING, CREATING, &[DailyNotOpen, Forbidden]],
    games::make_guess => [IN_GAME, SPELLING, &[GameOver, OutOfTurn, IgnoresHints]],
    games::skip_turn => [IN_GAME, &[GameOver, OutOfTurn, CannotSkip]],
    games::get_game => [IN_GAME],
    games::resign_game => [IN_GAME],
    games::share_game => [IN_GAME, &[GameNotOver]],
    media::get_clue => [IN_GAME, &[ClueNotFound, ClueLocked, RangeNotSatisfiable]],
    solver::assist => [IN_GAME, SOLVING, &[GameOver]],
    solver::get_analysis => [IN_GAME, SOLVING, &[GameNotOver]],
    packs::list_packs => [],
    packs::get_pack => [STORE, &[PackNotFound]],
    uploads::upload_pack => [CREATING, &[Forbidden, PackInFolder, InvalidPack, Busy]],
    uploads::delete_pack => [&[Forbidden, PackNotFound, PackInFolder]],
    uploads::download_pack => [&[Forbidden, PackNotFound]],
    uploads::undo_publication => [&[Forbidden, PackInFolder, EditConflict]],
    packs::list_entries => [STORE, &[PackNotFound]],
    packs::get_tiles => [STORE, &[PackNotFound]],
    media::get_media => [&[MediaNotFound, RangeNotSatisfiable]],
    challenges::create_challenge => [CHOOSING, SPELLING, CREATING, IN_GAME, &[GameNotOver, RoundInPlay, DailyNotOver]],
    challenges::get_challenge => [STORE, &[ChallengeNotFound]],
    challenges::get_challenge_results => [&[ChallengeNotFound]],
    challenges::accept_challenge => [CREATING, &[PackNotFound, ChallengeNotFound, Forbidden, InvalidRules]],
    dailies::get_daily => [DAILY],
    calendar::set_daily => [DAILY, SPELLING, &[Forbidden, DailyIsFinal]],
    calendar::unset_daily => [DAILY, &[Forbidden, DailyIsFinal]],
    calendar::get_answer => [DAILY, &[DailyNotOver]],
    calendar::get_schedule => [CHOOSING, &[Forbidden]],
    calendar::get_calendar => [CHOOSING, &[Forbidden]],
    calendar::try_daily => [DAILY, CREATING, &[Forbidden]],
    leaderboards::get_leaderboard => [DAILY, &[Forbidden]],
    leaderboards::get_my_place => [DAILY, AS_PLAYER],
    leaderboards::strike_result => [DAILY, ON_PLAYER],
    groups::get_daily_results => [DAILY, AS_PLAYER],
    standings::get_standings => [CHOOSING, &[Forbidden]],
    standings::get_my_standing => [CHOOSING, AS_PLAYER],
    players::create_player => [CREATING, &[Forbidden]],
    players::get_me => [AS_PLAYER],
    players::update_me => [AS_PLAYER],
    players::delete_me => [AS_PLAYER],
    stats::list_my_stats => [AS_PLAYER],
    stats::import_my_stats => [AS_PLAYER, CHOOSING, &[AlreadyImported]],
    players::list_my_games => [AS_PLAYER],
    history::list_my_dailies => [AS_PLAYER, CHOOSING],
    export::export_me => [AS_PLAYER],
    credentials::replace_my_token => [AS_PLAYER],
    credentials::add_my_token => [AS_PLAYER],
    credentials::link_player => [AS_PLAYER, &[AccountInUse]],
    moderation::get_player => [ON_PLAYER],
    moderation::update_player => [ON_PLAYER],
    moderation::delete_player => [ON_PLAYER],
    directory::list_players => [&[Forbidden]],
    directory::list_groups => [&[Forbidden]],
    directory::delete_group => [&[Forbidden]],
    groups::list_group_members => [AS_PLAYER],
    groups::join_group => [AS_PLAYER, CREATING],
    groups::leave_group => [AS_PLAYER],
    groups::remove_group_member => [ON_PLAYER],
    rooms::create_room => [CHOOSING, CREATING, AS_PLAYER],
    rooms::get_room => [IN_ROOM],
    rooms::join_room => [IN_ROOM, &[Forbidden, RoomFull]],
    rooms::leave_room => [IN_ROOM, &[Forbidden]],
    rooms::remove_room_member => [IN_ROOM, ON_PLAYER],
    rooms::claim_host => [IN_ROOM, &[Forbidden]],
    rooms::start_round => [IN_ROOM, CREATING, &[PackNotFound, Forbidden, RoundInPlay, InvalidRules]],
    rooms::end_round => [IN_ROOM, &[Forbidden, RoundNotStarted]],
    rooms::get_my_room_game => [IN_ROOM, IN_GAME, CREATING, &[RoundNotStarted]],
    events::watch_room => [IN_ROOM],
    site::get_site => [],
    site::upload_site => [CREATING, &[Forbidden, SiteInFolder, InvalidSite, Busy]],
    site::delete_site => [&[Forbidden, SiteInFolder, Busy]],
    drafts::list_drafts => [&[Forbidden]],
    drafts::open_draft => [IN_DRAFT],
    drafts::discard_draft => [IN_DRAFT, &[EditConflict]],
    drafts::get_draft_file => [IN_DRAFT, &[FileNotFound]],
    drafts::put_draft_file => [IN_DRAFT, &[EditConflict]],
    drafts::delete_draft_file => [IN_DRAFT, &[EditConflict]],
    publishing::import_into_draft => [IN_DRAFT, &[EditConflict, InvalidPack]],
    publishing::review_draft => [IN_DRAFT],
    publishing::try_draft => [IN_DRAFT, &[InvalidPack]],
    publishing::publish_draft => [IN_DRAFT, &[EditConflict, InvalidPack, InvalidSite]],
    sessions::make_console_link => [&[Forbidden]],
    sessions::begin_session => [&[Forbidden]],
    sessions::end_all_sessions => [&[Forbidden]],
    sessions::end_session => [&[Forbidden]],
    status::get_status => [&[Forbidden]],
    status::get_activity => [&[Forbidden]],
    backup::get_backup => [&[Forbidden]],
    health::check_alive => [],
    health::check_ready => [STORE],
    health::get_metrics => [&[Forbidden]],
    docs::get_openapi => [],
}

/// Their answers are large and public. Games are small and private, and are sent plain.
const COMPRESSED: [&str; 4] = ["list_packs", "get_pack", "list_entries", "get_openapi"];

/// In the order in which a 405 lists them.
const METHODS: [Method; 5] =
    [Method::GET, Method::POST, Method::PUT, Method::PATCH, Method::DELETE];

/// Each once, in the order of the operations.
pub fn patterns() -> impl Iterator<Item = &'static str> {
    static PATTERNS: LazyLock<IndexSet<&str>> =
        LazyLock::new(|| OPERATIONS.iter().map(|operation| &*operation.pattern).collect());
    PATTERNS.iter().copied()
}

pub fn configure(app: &mut ServiceConfig, serves_page: bool) {
    for pattern in patterns() {
        let find =
            |method| OPERATIONS.iter().find(|it| it.pattern == pattern && it.method == method);
        let routes = METHODS.into_iter().filter_map(find).flat_map(|operation| {
            with_head(&operation.method).map(|method| (method, route(operation)))
        });
        app.service(resource(pattern, routes));
    }
    for (path, serve) in docs::pages().into_iter().chain(page::files(serves_page)) {
        let route = || web::to(move |request: HttpRequest| std::future::ready(serve(&request)));
        app.service(resource(
            &path,
            with_head(&Method::GET).map(|method| (method, compressed(route()))),
        ));
    }
    app.default_service(web::to(async |request: HttpRequest| not_found(&request, patterns())));
}

fn route(operation: &'static Operation) -> Route {
    let route = (operation.route)(operation);
    if COMPRESSED.contains(&operation.id) { compressed(route) } else { route }
}

/// Whatever takes GET takes HEAD too.
fn with_head(method: &Method) -> impl Iterator<Item = Method> {
    [method.clone()].into_iter().chain((method == Method::GET).then_some(Method::HEAD))
}

fn resource(pattern: &str, routes: impl Iterator<Item = (Method, Route)>) -> Resource {
    // `observe` reads the name, since Actix would copy the pattern for each request.
    let (mut resource, mut allowed) = (web::resource(pattern).name(pattern), Vec::new());
    for (method, route) in routes {
        resource = resource.route(route.method(method.clone()));
        allowed.push(method);
    }
    let refuse = move |request| std::future::ready(method_not_allowed(&request, allowed.clone()));
    resource.default_service(web::to(refuse))
}
