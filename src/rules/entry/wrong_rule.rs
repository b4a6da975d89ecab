//! Why `attributes`, `clues` or `pool` cannot be read. `Rules::changed` makes a refusal of it.

use crate::text::{either, near_names, quoted};

/// A rule that names something which its pack lacks, or is otherwise wrong.
pub struct WrongRule {
    pub detail: String,
    pub suggestions: Vec<String>,
}

impl<T: Into<String>> From<T> for WrongRule {
    fn from(detail: T) -> Self {
        Self { detail: detail.into(), suggestions: Vec::new() }
    }
}

impl WrongRule {
    pub(super) fn unknown_key(what: &str, key: &str, known: &[&str]) -> Self {
        Self {
            detail: format!("This pack has no {what} {}. Use {}.", quoted(key), either(known)),
            suggestions: near_names(key, known.iter().copied()),
        }
    }
}
