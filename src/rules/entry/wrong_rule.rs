//! Why a list of keys in a rule cannot be read. `Rules::changed` adds which rule it was.

use crate::refusal::{Facts, Refusal};
use crate::text::{either, excerpt, near_names, quoted};

pub fn unknown_key(what: &str, key: &str, known: &[&str]) -> Refusal {
    let detail = format!("This pack has no {what} {}. Use {}.", quoted(key), either(known));
    let allowed = known.iter().copied().map(String::from).collect();
    Refusal::of(Facts::UnknownKey { key: excerpt(key), allowed }, detail)
        .suggesting(near_names(key, known.iter().copied()))
}

pub fn repeated_key(rule: &str, key: &str) -> Refusal {
    let detail = format!("`{rule}` lists {} twice.", quoted(key));
    Refusal::of(Facts::RepeatedKey { key: key.into() }, detail)
}
