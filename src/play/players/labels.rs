//! Checks on the texts that people choose: names, groups and external ids.

use crate::refusal::{Facts, Refusal, Result};
use crate::text::{is_blank, is_plain_line, nfc};

const MAX_NAME_CHARS: usize = 32;
pub const MAX_LABEL_BYTES: usize = 200;

/// `None` is no name.
pub fn checked_name(name: &str) -> Result<Option<String>> {
    let name = nfc(name.trim());
    let (facts, detail) = match name.chars().count() {
        _ if !is_plain_line(&name) => {
            let detail = "A name cannot hold control or text-direction characters.";
            (Facts::NameNotPlain, detail.to_owned())
        }
        _ if is_blank(&name) => return Ok(None),
        1..=MAX_NAME_CHARS => return Ok(Some(name.into_owned())),
        given => (
            Facts::NameTooLong { max: MAX_NAME_CHARS, given },
            format!("A name has at most {MAX_NAME_CHARS} characters, and that has {given}."),
        ),
    };
    Err(Refusal::of(facts, detail).at("/name"))
}

/// A URL's broken UTF-8 arrives as the replacement character, and would make two labels one.
pub fn is_label(text: &str) -> bool {
    (1..=MAX_LABEL_BYTES).contains(&text.len())
        && is_plain_line(text)
        && !text.contains(char::REPLACEMENT_CHARACTER)
}

pub fn check_group(group: &str) -> Result<()> {
    let detail = || {
        format!(
            "A group's label is 1 to {MAX_LABEL_BYTES} bytes of UTF-8, with no control characters."
        )
    };
    if is_label(group) {
        Ok(())
    } else {
        Err(Refusal::of(Facts::BadGroup { max_bytes: MAX_LABEL_BYTES }, detail()).at("group"))
    }
}
