//! How a store fails.

use super::model::FORMAT_VERSION;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// Trying again may help. A write that fails with this may have landed all the same.
    #[error("{0}")]
    Unavailable(String),
    /// What was read is not what was written. Trying again will not help.
    #[error("{0}")]
    Damaged(String),
}

pub use StoreError::{Damaged, Unavailable};

pub type Stored<T> = Result<T, StoreError>;

impl StoreError {
    pub fn newer_format(version: u64) -> Self {
        Unavailable(format!(
            "it has format version {version}, and this guessd reads up to {FORMAT_VERSION}; upgrade guessd"
        ))
    }

    pub(super) fn foreign_value() -> Self {
        Damaged("the store holds a value that guessd did not write".into())
    }

    pub fn is_damage(&self) -> bool {
        matches!(self, Damaged(_))
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Unavailable(error.to_string())
    }
}
