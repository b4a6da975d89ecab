//! The error table, and refusals as RFC 9457 problem documents.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpRequest, HttpResponse, ResponseError};
use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::params::ErrorParams;
use crate::refusal::{Code, Facts, Refusal};

pub const MEDIA_TYPE: &str = "application/problem+json";

pub struct ErrorRow {
    pub status: StatusCode,
    pub title: &'static str,
    /// When the code is given, for the spec and the docs.
    pub meaning: &'static str,
}

#[rustfmt::skip]
pub fn row(code: Code) -> ErrorRow {
    let (status, title, meaning) = match code {
        Code::MalformedJson => (400, "Malformed JSON", "The body is not JSON in UTF-8, or is nested too deeply."),
        Code::Unauthorized => (401, "Unauthorized", "The credential is bad, or one is needed and there is none."),
        Code::Forbidden => (403, "Forbidden", "The caller may not do this."),
        Code::RouteNotFound => (404, "Route not found", "Nothing is served at this path."),
        Code::PackNotFound => (404, "Pack not found", "No pack has this id, or that revision is no longer served."),
        Code::GameNotFound => (404, "Game not found", "The game's id is unknown, malformed or expired."),
        Code::ChallengeNotFound => (404, "Challenge not found", "The challenge's code is unknown or expired."),
        Code::PlayerNotFound => (404, "Player not found", "No player has this id, or they have no such result."),
        Code::ClueNotFound => (404, "Clue not found", "The game has no clue with this key, or that clue is a text or has no such step."),
        Code::MediaNotFound => (404, "Media not found", "The pack has no picture of this name."),
        Code::RoomNotFound => (404, "Room not found", "The room's code is unknown or expired."),
        Code::FileNotFound => (404, "File not found", "The draft has no file at this path."),
        Code::MethodNotAllowed => (405, "Method not allowed", "The path takes other methods, which `Allow` lists."),
        Code::RequestTimeout => (408, "Request timeout", "The body took over 5 seconds to arrive, or a zip or a draft's file over 5 minutes."),
        Code::GameOver => (409, "Game over", "The game has ended."),
        Code::GameNotOver => (409, "Game not over", "The game is still in play."),
        Code::OutOfTurn => (409, "Out of turn", "The request's `turn` is not the game's next."),
        Code::DailyIsFinal => (409, "Daily is final", "A game on this date has begun, or the date has passed."),
        Code::DailyNotOver => (409, "Daily not over", "The date is not final, so its answer is still secret."),
        Code::ClueLocked => (409, "Clue locked", "The game has too few turns for this clue, or for this step of it."),
        Code::PackInFolder => (409, "Pack in folder", "A pack of this id comes from the server's own folder."),
        Code::SiteInFolder => (409, "Site in folder", "The site comes from the server's own folder."),
        Code::RoundInPlay => (409, "Round in play", "The room's round is not over."),
        Code::RoundNotStarted => (409, "Round not started", "No round that the member plays in has started."),
        Code::RoomFull => (409, "Room full", "The room has 50 members."),
        Code::AlreadyImported => (409, "Already imported", "The player has imported stats for this preset."),
        Code::AccountInUse => (409, "Account in use", "The account has begun a game or imported stats, or the token's player has another account."),
        Code::EditConflict => (409, "Edit conflict", "The draft, its file or the pack is no longer at the version that the request names."),
        Code::BodyTooLarge => (413, "Body too large", "The body is over 16 KiB, or a zip or a draft's file is over its own limit."),
        Code::RangeNotSatisfiable => (416, "Range not satisfiable", "The `Range` begins past the file's end."),
        Code::InvalidRequest => (422, "Invalid request", "A field or parameter is unknown, missing or of the wrong type, or names no preset or zone."),
        Code::InvalidRules => (422, "Invalid rules", "A rule is out of range, does not apply to the pack, or conflicts with another."),
        Code::InvalidPack => (422, "Invalid pack", "The zip is past a limit, or its pack has the `faults` listed."),
        Code::InvalidSite => (422, "Invalid site", "The zip is past a limit, or its site has the `faults` listed."),
        Code::WrongLength => (422, "Wrong length", "There are too many or too few symbols."),
        Code::UnknownSymbol => (422, "Unknown symbol", "A symbol is not in play in this game."),
        Code::RepeatedSymbol => (422, "Repeated symbol", "A symbol appears twice where the rules forbid it."),
        Code::UnknownWord => (422, "Unknown word", "The word is not in the pack's list, or the equation is false or malformed."),
        Code::UnknownEntry => (422, "Unknown entry", "The name fits no entry, or several."),
        Code::IgnoresHints => (422, "Guess ignores hints", "In hard or strict mode, the guess goes against an earlier hint."),
        Code::CannotSkip => (422, "Cannot skip", "The game's rules have no clues."),
        Code::DailyNotOpen => (422, "Daily not open", "The date is after today, or before the pack's first daily, or the pack has lost its secret."),
        Code::TooLargeToSolve => (422, "Too large to solve", "The game's rules have over four million secrets."),
        Code::NothingToSolve => (422, "Nothing to solve", "The game's guesses earn no hint, so the solver has nothing to go by."),
        Code::RateLimited => (429, "Rate limited", "The address has sent too many requests, made too many records, or left too much unread."),
        Code::Internal => (500, "Internal error", "The server is at fault. Its log has the cause."),
        Code::StoreFull => (503, "Store full", "The server holds as many records of this kind as it may. Games in play go on."),
        Code::StoreUnavailable => (503, "Store unavailable", "The store is not answering. A guess may have landed, so send it again."),
        Code::Busy => (503, "Busy", "The server has too much of this work at once, or cannot read a JWT's key."),
    };
    ErrorRow { status: StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR), title, meaning }
}

/// An error, as RFC 9457 has it. A refused request changes nothing and costs no guess.
#[derive(Serialize, ToSchema)]
pub struct Problem<'a> {
    /// A link to this code's description, relative to the request's URL.
    #[serde(rename = "type")]
    #[schema(examples("../../../docs/errors#unknown_entry"))]
    link: String,
    /// The code in words.
    #[schema(examples("Unknown entry"))]
    title: &'a str,
    /// The HTTP status.
    #[schema(examples(422))]
    status: u16,
    /// What was wrong and what would be right, fit to show a player.
    #[schema(examples("Nothing is named \"Aatrx\". Did you mean Aatrox?"))]
    detail: &'a str,
    code: Code,
    #[schema(value_type = ErrorParams)]
    params: Map<String, Value>,
    /// What was at fault: a JSON pointer into the body, or a parameter's name.
    #[schema(examples("/guess"))]
    field: Option<&'a str>,
    /// Names near the one given. Often empty.
    #[schema(examples(json!(["Aatrox"])))]
    suggestions: &'a [String],
    /// For `invalid_pack`, the lines that `guessd check` prints. Otherwise empty.
    faults: &'a [String],
}

impl<'a> Problem<'a> {
    /// For a request to `path`.
    pub fn new(refusal: &'a Refusal, path: &str) -> Self {
        let ErrorRow { status, title, .. } = row(refusal.code);
        let (up, name): (_, &str) =
            ("../".repeat(path.matches('/').count().saturating_sub(1)), refusal.code.into());
        Self {
            link: format!("{up}docs/errors#{name}"),
            title,
            status: status.as_u16(),
            detail: &refusal.detail,
            code: refusal.code,
            params: refusal.facts.as_ref().map(Facts::params).unwrap_or_default(),
            field: refusal.field.as_deref(),
            suggestions: &refusal.suggestions,
            faults: &refusal.faults,
        }
    }
}

/// `field` is a JSON pointer into the body, or a parameter's name.
pub fn invalid(field: &str, detail: impl Into<String>) -> Refusal {
    Refusal::new(Code::InvalidRequest, detail).at(field)
}

#[cold]
pub fn respond(request: &HttpRequest, refusal: &Refusal) -> HttpResponse {
    let mut response = HttpResponse::build(row(refusal.code).status);
    response.content_type(MEDIA_TYPE).insert_header((header::CACHE_CONTROL, "no-store"));
    if let Some(seconds) = refusal.retry_after {
        response.insert_header((header::RETRY_AFTER, seconds));
    }
    if refusal.code == Code::Unauthorized {
        response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
    }
    // The rest of the body is unread, so the connection is of no more use.
    if matches!(refusal.code, Code::RequestTimeout | Code::BodyTooLarge) {
        response.force_close();
    }
    let mut response = response.json(Problem::new(refusal, request.path()));
    response.extensions_mut().insert(refusal.clone());
    response
}

/// Lets an extractor's refusal travel through Actix to `middleware::endpoint`, which writes the response.
impl ResponseError for Refusal {}
