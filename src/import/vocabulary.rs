//! Words that have a meaning in people's tables.

use crate::text::loose;

pub const NAME: &str = "name names fullname displayname nom nombre nome naam nimi namn navn nazwa isim имя название 名前 名称 이름";
pub const SUBJECT: &str = "title champion character country player pokemon person hero movie film song game city animal species word item";
pub const IMAGE: &str = "image images imageurl img icon photo picture avatar portrait sprite sprites thumbnail flag flags logo";
pub const ALIASES: &str = "alias aliases nickname nicknames aka alsoknownas othername othernames altname altnames alternatename alternatenames alternativename alternativenames altspellings alternatespellings alternativespellings otherspellings spellings synonyms";
const IMAGE_ENDINGS: [&str; 7] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg", ".avif"];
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

/// Whether the column under `heading` is likely to name the entries, as `Name` or `Country` is.
pub fn heads_names(heading: &str) -> bool {
    is_one_of(heading, NAME) || is_one_of(heading, SUBJECT)
}

/// Whether a path or a URL ends as a picture's does.
pub fn is_image_file(text: &str) -> bool {
    let path = text.split(['?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    IMAGE_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

pub fn means_no_value(text: &str) -> bool {
    UNKNOWN.into_iter().flatten().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn means_no_figure(text: &str) -> bool {
    means_no_value(text) || NO_FIGURE.iter().any(|word| word.eq_ignore_ascii_case(text))
}
