//! Finds the slips in a site's own messages, which the page would pass over in silence.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::text::{near_names, quoted};

/// Each message by its id.
pub type Messages = BTreeMap<String, String>;

static ENGLISH: LazyLock<Messages> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../web/locales/en.json")).unwrap_or_default()
});

/// These are warnings and not faults, since a later release may drop an id that a stored site still
/// has.
pub fn warnings(messages: &Messages) -> impl Iterator<Item = String> {
    messages.iter().filter_map(|(id, message)| {
        if !ENGLISH.contains_key(id) {
            return Some(unknown_id(id));
        }
        let is_unpaired = message.matches('{').count() != message.matches('}').count();
        is_unpaired.then(|| format!("in {}, each {{ needs its }}.", quoted(id)))
    })
}

/// A maker may have mistyped the id, or have given the English sentence in its place.
fn unknown_id(typed: &str) -> String {
    let of_sentence = ENGLISH.iter().find(|(_, english)| *english == typed).map(|(id, _)| id);
    let near = || near_names(typed, ENGLISH.keys().map(String::as_str)).into_iter().next();
    let advice = match of_sentence.cloned().or_else(near) {
        Some(id) => format!("Did you mean {}?", quoted(&id)),
        None => "The ids are in guessd's web/locales/en.json.".to_owned(),
    };
    format!("the page has no message with the id {}. {advice}", quoted(typed))
}
