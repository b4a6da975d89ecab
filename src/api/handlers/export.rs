//! `/v1/players/me/export`

use actix_web::HttpRequest;
use actix_web::web::{Bytes, Query};
use futures_util::stream::{self, Stream, StreamExt};
use serde::Serialize;
use utoipa::ToSchema;

use crate::api::extract::{Allowance, App, InZone};
use crate::api::reply::{self, Reply};
use crate::api::views::{FinishedDaily, Game, Player, Stats};
use crate::calendar::Span;
use crate::play::Identity;
use crate::player::{PageName, Season, Total};
use crate::refusal::Refusal;

/// What an export pays beforehand for each of its games.
const REQUESTS_FOR_A_GAME: u32 = 10;

/// The JSON of a `PlayerExport` between its last daily and its first game.
const AFTER_DAILIES: &[u8] = br#"],"games":["#;
/// The JSON of a `PlayerExport` after its last game.
const AFTER_GAMES: &[u8] = b"]}";

/// All that is shown of a player, to themselves or to others.
#[derive(Serialize, ToSchema)]
struct PlayerExport<'a> {
    player: Player,
    /// As their stats route has them.
    stats: Vec<Stats>,
    /// Their totals in the standings of each week, month and year that is still kept.
    standings: Vec<PeriodTotal>,
    /// Their totals in the standings of all time.
    all_time: Vec<AllTimeTotal>,
    /// Every daily that they have finished, by pack and preset, and newest first.
    dailies: Vec<YearOfDailies>,
    /// Those of their latest 100 that have not expired, whole, and newest first.
    // `export_me` needs `dailies` and `games` to be the last fields.
    games: Vec<Game<'a>>,
}

/// A player's ranked, unassisted daily wins in one period.
#[derive(Serialize, ToSchema)]
struct PeriodTotal {
    /// The pack's id.
    pack: String,
    /// The preset's id.
    preset: String,
    period: Span,
    /// The period's first date.
    #[schema(value_type = String, format = Date)]
    date: jiff::civil::Date,
    /// How many dailies they have won.
    won: u16,
    /// How many guesses those wins took in all.
    guesses: u32,
}

/// All of a player's ranked, unassisted wins in one preset's dailies.
#[derive(Serialize, ToSchema)]
struct AllTimeTotal {
    /// The pack's id.
    pack: String,
    /// The preset's id.
    preset: String,
    /// How many dailies they have won.
    won: u16,
    /// How many guesses those wins took in all.
    guesses: u32,
}

/// The dailies of one preset and year that a player has finished.
#[derive(Serialize, ToSchema)]
struct YearOfDailies {
    /// The pack's id.
    pack: String,
    /// The preset's id.
    preset: String,
    /// The year of the puzzles' dates.
    #[schema(examples(2026))]
    year: i16,
    /// Newest first.
    results: Vec<FinishedDaily>,
}

/// Export your data
///
/// In one document, what your other routes show. It counts as at least ten requests for each game.
#[utoipa::path(get, path = "/v1/players/me/export", tag = "players", params(InZone),
    responses((status = 200, description = "The player's data.", body = PlayerExport)))]
pub async fn export_me(
    app: App,
    allowance: Allowance,
    identity: Identity,
    Query(zone): Query<InZone>,
    request: HttpRequest,
) -> Reply {
    let zone = zone.parse()?;
    let ids = app.history.latest_ids(identity).await?;
    allowance.charge_as(REQUESTS_FOR_A_GAME * ids.len() as u32)?;
    let stats = app.scorekeeper.stats(identity, zone.as_ref()).await?;
    let total = |(Season { pack, preset, period }, Total { won, guesses, .. })| PeriodTotal {
        pack,
        preset,
        period: period.span,
        date: period.first,
        won,
        guesses,
    };
    let all_time_total = |(Season { pack, preset, .. }, Total { won, guesses, .. })| AllTimeTotal {
        pack,
        preset,
        won,
        guesses,
    };
    let (all_time, periods): (Vec<_>, Vec<_>) = (stats.iter().flat_map(|it| it.stats.seasons()))
        .partition(|(season, _)| season.period.span == Span::All);
    let pages = app.past_dailies.pages(identity).await?;
    let with_empty_lists = reply::to_json(&PlayerExport {
        player: app.players.me(identity, None).await?.into(),
        standings: periods.into_iter().map(total).collect(),
        all_time: all_time.into_iter().map(all_time_total).collect(),
        dailies: Vec::new(),
        stats: stats.into_iter().map(Stats::from).collect(),
        games: Vec::new(),
    })?;
    // A game or a history may have megabytes, so their items are streamed into the two empty lists.
    let before_dailies = with_empty_lists
        .strip_suffix(AFTER_GAMES)
        .and_then(|json| json.strip_suffix(AFTER_DAILIES))
        .ok_or_else(|| Refusal::internal("an export does not end with its dailies and games"))?;
    let dailies = json_items(app.clone(), pages, async move |app, name| {
        let found = app.past_dailies.on_page(identity, &name).await?;
        let results: Vec<_> = found.into_iter().map(FinishedDaily::from).collect();
        let (has_any, PageName { pack, preset, year }) = (!results.is_empty(), name);
        has_any.then(|| reply::to_json(&YearOfDailies { pack, preset, year, results })).transpose()
    });
    let games = json_items(app, ids, async move |app, id| {
        let game = app.history.whole(identity, id).await?;
        game.map(|game| reply::to_json(&Game::new(&game))).transpose()
    });
    let piece = |json: &[u8]| stream::iter([Ok(Bytes::copy_from_slice(json))]);
    let whole = piece(before_dailies)
        .chain(dailies)
        .chain(piece(AFTER_DAILIES))
        .chain(games)
        .chain(piece(AFTER_GAMES));
    Ok(reply::streamed(request.version(), whole))
}

/// The items of a JSON list without its brackets: what `load` finds for each of `keys`, one at a
/// time.
fn json_items<K>(
    app: App,
    keys: Vec<K>,
    load: impl AsyncFn(&App, K) -> Result<Option<Vec<u8>>, Refusal> + Copy,
) -> impl Stream<Item = Result<Bytes, Refusal>> {
    stream::try_unfold((app, keys.into_iter(), ""), move |(app, mut keys, comma)| async move {
        while let Some(key) = keys.next() {
            // With a store that answers at once, an export would otherwise hold up other requests.
            tokio::task::yield_now().await;
            if let Some(json) = load(&app, key).await? {
                let piece = Bytes::from([comma.as_bytes(), &json].concat());
                return Ok(Some((piece, (app, keys, ","))));
            }
        }
        Ok(None)
    })
}
