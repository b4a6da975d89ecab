//! `/v1/packs`

use actix_web::HttpRequest;
use actix_web::web::{Path, Query};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::api::extract::{App, InLanguage};
use crate::api::paging::{List, Paging};
use crate::api::reply::{self, Reply};
use crate::api::views::{Entry, Pack};
use crate::bill;
use crate::refusal::{Code, Facts, Refusal};
use crate::rules::ShownEntry;

const MAX_TYPED_CHARACTERS: usize = 200;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct PackPath {
    /// The pack's id.
    #[param(example = "champions")]
    pub pack: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AtRevision {
    /// A game's `revision`, to get the pack as it was when that game began.
    revision: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EntrySearch {
    /// What the player has typed so far. It is matched as guesses are.
    #[param(example = "vi")]
    q: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Typing {
    /// What the player has typed so far.
    #[param(example = "sœur", max_length = 200)]
    text: Option<String>,
}

/// Text as a words pack reads it.
#[derive(Serialize, ToSchema)]
struct Tiles<'a> {
    /// The id of each tile's symbol. Whatever is no letter of the pack is left out.
    #[schema(examples(json!(["s", "o", "e", "u", "r"])))]
    symbols: Vec<&'a str>,
}

/// List the packs
///
/// Every game that this server offers, in order of id. With `language`, the answer is much shorter.
#[utoipa::path(get, path = "/v1/packs", tag = "packs", params(InLanguage, Paging),
    responses((status = 200, description = "A page of packs.", body = List<Pack>), (status = 304)))]
pub async fn list_packs(
    app: App,
    request: HttpRequest,
    Query(language): Query<InLanguage>,
    Query(paging): Query<Paging>,
) -> Reply {
    let language = language.tag()?;
    let current = app.packs.current();
    let page = paging.window()?.page(current.ids()).load(async |id| current.get(id)).await?;
    reply::tagged(&request, &page.map(|pack| Pack::new(pack).in_language(language.as_deref())))
}

/// Get a pack
///
/// Its presets, and its symbols or attributes: all that a frontend needs to draw the game.
#[utoipa::path(get, path = "/v1/packs/{pack}", tag = "packs", params(PackPath, AtRevision, InLanguage),
    responses((status = 200, description = "The pack.", body = Pack), (status = 304)))]
pub async fn get_pack(
    app: App,
    request: HttpRequest,
    path: Path<PackPath>,
    Query(at): Query<AtRevision>,
    Query(language): Query<InLanguage>,
) -> Reply {
    let language = language.tag()?;
    let (id, revision) = (&path.pack, at.revision.as_deref());
    let (pack, is_deleted) = match app.packs.get_with_entries(id, revision).await {
        // A deleted upload shows no entries, but its games in play still need the rest of it.
        Err(refusal) if refusal.code == Code::PackNotFound => {
            (app.packs.get(id, revision).await?, true)
        }
        found => (found?, false),
    };
    let mut shown = Pack::new(&pack).in_language(language.as_deref());
    if is_deleted {
        shown.hide_values();
    }
    reply::tagged(&request, &shown)
}

/// Search a catalog's entries
///
/// For autocomplete. Exact matches come first, then names that begin with `q`, translations that
/// do, names with a word that does, entries with an alias that does, and names that only contain it.
/// Each group is in alphabetical order, and so is the whole catalog when there is no `q`. For a
/// pack of another kind the list is empty.
#[utoipa::path(get, path = "/v1/packs/{pack}/entries", tag = "packs", params(PackPath, EntrySearch, AtRevision, Paging),
    responses((status = 200, description = "A page of entries.", body = List<Entry>), (status = 304)))]
pub async fn list_entries(
    app: App,
    request: HttpRequest,
    path: Path<PackPath>,
    Query(search): Query<EntrySearch>,
    Query(at): Query<AtRevision>,
    Query(paging): Query<Paging>,
) -> Reply {
    let pack = app.packs.get_with_entries(&path.pack, at.revision.as_deref()).await?;
    let (query, window) = (search.q.unwrap_or_default(), paging.window()?);
    let found = pack.catalog().into_iter().flat_map(|catalog| {
        // A search may look at every entry, and it lists all those that come before the page.
        let entries = catalog.entries().len();
        bill::work(if query.is_empty() { 0 } else { entries } + 4 * entries.min(window.reach()));
        let shown = |entry| ShownEntry { entry, attributes: catalog.attributes() };
        catalog.search(&query, window.reach()).into_iter().map(shown)
    });
    reply::tagged(&request, &window.page(found).map(Entry::new))
}

/// Turn text into tiles
///
/// Folds text as a guess is folded, so that a frontend can draw a word while it is typed. It need
/// not be a word. For a pack of another kind than words the list is empty.
#[utoipa::path(get, path = "/v1/packs/{pack}/tiles", tag = "packs", params(PackPath, Typing, AtRevision),
    responses((status = 200, description = "The tiles.", body = Tiles), (status = 304)))]
pub async fn get_tiles(
    app: App,
    request: HttpRequest,
    path: Path<PackPath>,
    Query(typing): Query<Typing>,
    Query(at): Query<AtRevision>,
) -> Reply {
    let text = typing.text.unwrap_or_default();
    if text.chars().count() > MAX_TYPED_CHARACTERS {
        let detail = format!("`text` has at most {MAX_TYPED_CHARACTERS} characters.");
        return Err(
            Refusal::of(Facts::TextTooLong { max: MAX_TYPED_CHARACTERS }, detail).at("text")
        );
    }
    let pack = app.packs.get(&path.pack, at.revision.as_deref()).await?;
    let symbols = pack.alphabet().map(|alphabet| alphabet.letters_in(&text));
    reply::tagged(&request, &Tiles { symbols: symbols.unwrap_or_default() })
}
