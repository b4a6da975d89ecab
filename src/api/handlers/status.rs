//! `/v1/console/status` and `/v1/console/activity`

use actix_web::HttpRequest;
use actix_web::web::Query;
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::{App, DateSpan};
use crate::api::middleware::preview;
use crate::api::paging::List;
use crate::api::reply::{self, Reply};
use crate::api::settings::HttpSettings;
use crate::play::{Health, Identity, KeptBackup, Notice, StoreKind};

/// How the server is doing.
#[derive(Serialize, ToSchema)]
struct ServerStatus {
    /// guessd's.
    #[schema(examples("1.0.0"))]
    version: &'static str,
    /// In the daily zone, or else in UTC.
    #[schema(value_type = String, format = Date)]
    today: Date,
    store: StoreKind,
    /// How large the store is. Null where it will not say.
    used_bytes: Option<u64>,
    /// How much more it can take of pictures and sounds. Null where it will not say.
    room_bytes: Option<u64>,
    /// Where a folder store keeps a backup of each of the last seven days. Null where none are made.
    backup_folder: Option<String>,
    /// The percentage of the disk that those may take.
    backup_share: u8,
    /// Newest first.
    backups: Vec<KeptBackup>,
    /// What needs attention.
    notices: Vec<Notice>,
    /// Relative to the API's root. For a day at least, the page is served there with the site's draft
    /// as its site, and the console may frame it.
    preview_url: String,
}

/// The games and players of one date.
#[derive(Serialize, ToSchema)]
struct DayActivity {
    /// In the daily zone, or else in UTC.
    #[schema(value_type = String, format = Date)]
    date: Date,
    /// How many were begun.
    games: u64,
    /// How many began a game or entered a room. A game with no player adds none.
    players: u64,
}

/// Get the server's status
///
/// For the operator only. A proxy is judged by how this request came through it.
#[utoipa::path(get, path = "/v1/console/status", tag = "console",
    responses((status = 200, description = "The status.", body = ServerStatus)))]
pub async fn get_status(app: App, identity: Identity, request: HttpRequest) -> Reply {
    let Health { kind, space, backups, mut notices } = app.checkup.health(identity).await?;
    let proxy = HttpSettings::of(&request)?.trusted_proxies.untrusted_proxy(&request);
    notices.extend(proxy.map(Notice::of_untrusted_proxy));
    let backup_folder = app.daily_backups.folder().and_then(|it| std::path::absolute(it).ok());
    reply::fresh(&ServerStatus {
        version: env!("CARGO_PKG_VERSION"),
        today: app.activity.today(),
        store: kind,
        used_bytes: space.map(|space| space.used),
        room_bytes: space.and_then(|space| space.room),
        backup_folder: backup_folder.map(|folder| folder.display().to_string()),
        backup_share: app.daily_backups.share,
        backups,
        notices,
        preview_url: preview::link(&app),
    })
}

/// Count players and games by date
///
/// For the operator only. Other replicas' counts may be ten seconds behind.
#[utoipa::path(get, path = "/v1/console/activity", tag = "console", params(DateSpan),
    responses((status = 200, description = "Each date, oldest first, on one page.", body = List<DayActivity>)))]
pub async fn get_activity(app: App, identity: Identity, Query(span): Query<DateSpan>) -> Reply {
    let dates = span.dates(app.activity.today())?;
    let days = app.activity.on(identity, &dates).await?.into_iter().zip(dates);
    reply::fresh(&List::whole(days.map(|(it, date)| DayActivity {
        date,
        games: it.games,
        players: it.players,
    })))
}
