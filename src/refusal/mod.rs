//! Why something was not done, in words that a person can act on.

mod code;
mod facts;

use std::ops::{Deref, DerefMut};

pub use code::Code;
pub use facts::{CAUSES, Cause, Facts};

pub type Result<T> = std::result::Result<T, Refusal>;

/// Boxed, so that a `Result` on the way of a guess is not as large as the `Particulars`.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .0.detail)]
pub struct Refusal(Box<Particulars>);

#[derive(Clone, Debug, PartialEq)]
pub struct Particulars {
    pub code: Code,
    /// What was wrong, and what would be right.
    pub detail: String,
    /// What `detail` says, for a program.
    pub facts: Option<Facts>,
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

impl Deref for Refusal {
    type Target = Particulars;

    fn deref(&self) -> &Particulars {
        &self.0
    }
}

impl DerefMut for Refusal {
    fn deref_mut(&mut self) -> &mut Particulars {
        &mut self.0
    }
}

impl Refusal {
    /// For a `detail` that says no more than `code` does, or that only a programmer meets.
    #[cold]
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (detail, suggestions) = (detail.into(), Vec::new());
        Self(Box::new(Particulars {
            code,
            detail,
            facts: None,
            field: None,
            suggestions,
            faults: Box::default(),
            retry_after: None,
            cause: None,
            is_damage: false,
        }))
    }

    /// A refusal with the code that `facts` belong to.
    #[cold]
    pub fn of(facts: Facts, detail: impl Into<String>) -> Self {
        Self::new(facts.code(), detail).with(|it| it.facts = Some(facts))
    }

    pub fn with(mut self, change: impl FnOnce(&mut Particulars)) -> Self {
        change(&mut self.0);
        self
    }

    pub fn at(self, field: impl Into<Box<str>>) -> Self {
        self.with(|it| it.field = Some(field.into()))
    }

    pub fn suggesting(self, suggestions: Vec<String>) -> Self {
        self.with(|it| it.suggestions = suggestions)
    }

    pub fn retry_after(self, seconds: u32) -> Self {
        self.with(|it| it.retry_after = Some(seconds))
    }

    pub fn caused_by(self, cause: impl std::fmt::Display) -> Self {
        self.with(|it| it.cause = Some(cause.to_string().into()))
    }

    /// For the operator: the cause where there is one, and else what a client would be told.
    pub fn into_cause(self) -> String {
        self.0.cause.map_or(self.0.detail, Into::into)
    }

    #[cold]
    pub fn damage(cause: impl std::fmt::Display) -> Self {
        Self::internal(cause).with(|it| it.is_damage = true)
    }

    /// A fault of ours.
    #[cold]
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        let detail = "The server failed to answer. Its log has the cause, under this response's X-Request-Id.";
        Self::new(Code::Internal, detail).caused_by(cause)
    }
}
