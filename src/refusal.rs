//! Why something was not done, in words that a person can act on.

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
    MethodNotAllowed,
    RequestTimeout,
    GameOver,
    GameNotOver,
    OutOfTurn,
    DailyIsFinal,
    DailyNotOver,
    ClueLocked,
    PackInFolder,
    RoundInPlay,
    RoundNotStarted,
    RoomFull,
    BodyTooLarge,
    RangeNotSatisfiable,
    InvalidRequest,
    InvalidRules,
    InvalidPack,
    WrongLength,
    UnknownSymbol,
    RepeatedSymbol,
    UnknownWord,
    UnknownEntry,
    IgnoresHints,
    DailyNotOpen,
    TooLargeToSolve,
    NothingToSolve,
    RateLimited,
    Internal,
    StoreFull,
    StoreUnavailable,
    Busy,
}

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub code: Code,
    /// What was wrong, and what would be right.
    pub detail: String,
    /// A JSON pointer into the request, or the name of a parameter.
    pub field: Option<String>,
    pub suggestions: Vec<String>,
    /// What is wrong with an uploaded pack, a line for each fault.
    pub faults: Box<[String]>,
    /// Seconds after which it is worth trying again.
    pub retry_after: Option<u32>,
    /// For the log, and never for the client.
    pub cause: Option<Box<str>>,
    /// One stored thing is at fault, and whatever can do without it may go on.
    pub is_damage: bool,
}

impl Refusal {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (detail, suggestions) = (detail.into(), Vec::new());
        Self {
            code,
            detail,
            field: None,
            suggestions,
            faults: Box::default(),
            retry_after: None,
            cause: None,
            is_damage: false,
        }
    }

    pub fn at(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn suggesting(self, suggestions: Vec<String>) -> Self {
        Self { suggestions, ..self }
    }

    pub fn retry_after(self, seconds: u32) -> Self {
        Self { retry_after: Some(seconds), ..self }
    }

    pub fn caused_by(self, cause: impl std::fmt::Display) -> Self {
        Self { cause: Some(cause.to_string().into()), ..self }
    }

    /// For the operator: the cause where there is one, and else what a client would be told.
    pub fn into_cause(self) -> String {
        self.cause.map_or(self.detail, Into::into)
    }

    pub fn damage(cause: impl std::fmt::Display) -> Self {
        Self { is_damage: true, ..Self::internal(cause) }
    }

    /// A fault of ours.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        let detail = "The server failed to answer. Its log has the cause, under this response's X-Request-Id.";
        Self::new(Code::Internal, detail).caused_by(cause)
    }
}
