//! The one way in which opening or checking a stored secret fails.

use crate::refusal::Refusal;

#[derive(Debug, thiserror::Error)]
#[error("a stored secret does not check: the server key has changed, or the record is damaged")]
pub struct Mismatch;

impl From<Mismatch> for Refusal {
    fn from(cause: Mismatch) -> Self {
        Self::damage(cause)
    }
}
