//! Why something was not done, in words that a person can act on.

use serde::Serialize;
use utoipa::ToSchema;

/// What went wrong, for a program to match on. Later releases may add codes.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    ToSchema,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = ErrorCode)]
pub enum Code {
    MalformedJson,
    Forbidden,
    RouteNotFound,
    PackNotFound,
    GameNotFound,
    ChallengeNotFound,
    MethodNotAllowed,
    RequestTimeout,
    GameOver,
    GameNotOver,
    BodyTooLarge,
    InvalidRequest,
    InvalidRules,
    WrongLength,
    UnknownSymbol,
    RepeatedSymbol,
    UnknownWord,
    UnknownEntry,
    IgnoresHints,
    Internal,
    StoreFull,
    StoreUnavailable,
    Busy,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub code: Code,
    /// What was wrong, and what would be right.
    pub detail: String,
    /// A JSON pointer into the request, or the name of a parameter.
    pub field: Option<String>,
    pub suggestions: Vec<String>,
}

impl Refusal {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), field: None, suggestions: Vec::new() }
    }

    pub fn at(self, field: impl Into<String>) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub fn suggesting(self, suggestions: Vec<String>) -> Self {
        Self { suggestions, ..self }
    }

    /// A fault of ours. The cause goes to the log and not to the client.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(%cause, "internal error");
        Self::new(Code::Internal, "The server failed to answer. Its log has the cause.")
    }
}
