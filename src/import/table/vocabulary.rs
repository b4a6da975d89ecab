//! Words that have a meaning in people's tables.

use crate::text::loose;

pub const NAME: &str = "name names fullname displayname nom nombre nome naam nimi namn navn nazwa isim имя название 名前 名称 이름";
pub const SUBJECT: &str = "title champion character country player pokemon person hero movie film song game city animal species word item";
/// These mean "no value" in any column.
const UNKNOWN: [&[&str]; 4] = [
    &["-", "--", "---", "–", "—", "?", "??", "???"],
    &["n/a", "null", "\\n", "unknown", "(unknown)", "not known"],
    &["unbekannt", "inconnu", "desconocido", "desconhecido", "sconosciuto", "onbekend"],
    &["#n/a", "#div/0!", "#name?", "#num!", "#ref!", "#value!"],
];
/// These do so only among numbers and dates. As texts, NA is Namibia and None a champion's resource.
const NO_FIGURE: [&str; 15] = [
    ".", "..", "...", "…", "na", "n.a.", "n.a", "n/d", "nan", "nil", "none", "missing", "tba",
    "tbd", "k.a.",
];

/// Whether `heading`, whatever its case and punctuation, is among the space-separated `words`.
pub fn is_one_of(heading: &str, words: &str) -> bool {
    let heading = loose(heading);
    words.split(' ').any(|word| word == heading)
}

pub fn means_no_value(text: &str) -> bool {
    UNKNOWN.into_iter().flatten().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn means_no_figure(text: &str) -> bool {
    means_no_value(text) || NO_FIGURE.iter().any(|word| word.eq_ignore_ascii_case(text))
}
