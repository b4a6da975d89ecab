//! What a pack or a preset may be called.

use crate::text::is_mark;

pub const ID_RULE: &str =
    "up to 64 letters, digits, `-`, `_` and `.`, starting with a letter or a digit";

/// Whether `text` may name a pack or a preset, in a URL and as a folder.
pub fn is_id(text: &str) -> bool {
    let allowed = |c: char| c.is_alphanumeric() || is_mark(c) || matches!(c, '-' | '_' | '.');
    text.chars().count() <= 64
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(allowed)
}
