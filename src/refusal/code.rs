//! The codes of refusals. `api/problem.rs` gives each its status and meaning.

use serde::Serialize;
use utoipa::ToSchema;

/// What went wrong, for a program to match on. Later releases may add codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[derive(Serialize, ToSchema, strum::IntoStaticStr, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    MalformedJson,
    Unauthorized,
    Forbidden,
    RouteNotFound,
    PackNotFound,
    GameNotFound,
    ChallengeNotFound,
    PlayerNotFound,
    ClueNotFound,
    MediaNotFound,
    RoomNotFound,
    FileNotFound,
    MethodNotAllowed,
    RequestTimeout,
    GameOver,
    GameNotOver,
    OutOfTurn,
    DailyIsFinal,
    DailyNotOver,
    ClueLocked,
    PackInFolder,
    SiteInFolder,
    RoundInPlay,
    RoundNotStarted,
    RoomFull,
    AlreadyImported,
    AccountInUse,
    EditConflict,
    BodyTooLarge,
    RangeNotSatisfiable,
    InvalidRequest,
    InvalidRules,
    InvalidPack,
    InvalidSite,
    WrongLength,
    UnknownSymbol,
    RepeatedSymbol,
    UnknownWord,
    UnknownEntry,
    IgnoresHints,
    CannotSkip,
    DailyNotOpen,
    TooLargeToSolve,
    NothingToSolve,
    RateLimited,
    Internal,
    StoreFull,
    StoreUnavailable,
    Busy,
}
