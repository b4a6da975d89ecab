//! Why something was not done, in words that a person can act on.

mod code;
mod facts;

pub use code::Code;
pub use facts::{CAUSES, Cause, Facts};

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub code: Code,
    /// What was wrong, and what would be right.
    pub detail: String,
    /// What `detail` says, for a program.
    pub facts: Option<Box<Facts>>,
    /// A JSON pointer into the request, or the name of a parameter.
    pub field: Option<Box<str>>,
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

// Every `Result` on the way of a guess is at least this large, so box what is added.
const _: () = assert!(size_of::<Refusal>() <= 120);

impl Refusal {
    /// For a `detail` that says no more than `code` does, or that only a programmer meets.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (detail, suggestions) = (detail.into(), Vec::new());
        Self {
            code,
            detail,
            facts: None,
            field: None,
            suggestions,
            faults: Box::default(),
            retry_after: None,
            cause: None,
            is_damage: false,
        }
    }

    /// It has the code that `facts` belong to.
    pub fn of(facts: Facts, detail: impl Into<String>) -> Self {
        let code = facts.code();
        Self { facts: Some(Box::new(facts)), ..Self::new(code, detail) }
    }

    pub fn at(self, field: impl Into<Box<str>>) -> Self {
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
