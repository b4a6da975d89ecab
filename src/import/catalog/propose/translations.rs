//! Headings that name a language: `name_en`, `NAME_FR`, `name.fr`, `titleJa` and `Title (pt-BR)`.

use crate::import::vocabulary::words_of;
use crate::pack::language_tag;

/// Of ISO 639-1, the languages that sites are commonly translated into. `id` and `no` more often
/// mean a number than Indonesian and Norwegian.
const LANGUAGES: &str = "af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy is it ja ka kk ko la lt lv mk ms nb nl nn pl pt ro ru sk sl sq sr sv sw ta th tl tr uk ur uz vi zh";
/// A country's code that people write for its language.
const COUNTRIES: [(&str, &str); 5] =
    [("jp", "ja"), ("cn", "zh"), ("kr", "ko"), ("ua", "uk"), ("cz", "cs")];

/// The rest of the heading, and the language's tag.
pub fn split_language(heading: &str) -> Option<(String, String)> {
    // `names.xx` is a pack's own heading, so it may have any language's tag.
    if let Some(tag) = heading.strip_prefix("names.").and_then(|it| language_tag(it).ok()) {
        return Some(("name".to_owned(), tag));
    }
    let words = words_of(heading);
    let language = |word: &str| {
        let of_country = COUNTRIES.iter().find(|(country, _)| *country == word).map(|it| it.1);
        LANGUAGES.split(' ').find(|known| *known == word).or(of_country)
    };
    let is_variety = |word: &str| word.len() == 2 || ["hans", "hant"].contains(&word);
    let (stem, tag) = match &words[..] {
        [stem @ .., first, second]
            if !stem.is_empty() && language(first).is_some() && is_variety(second) =>
        {
            (stem, format!("{}-{second}", language(first)?))
        }
        [stem @ .., last] if !stem.is_empty() && language(last).is_some() => {
            (stem, language(last)?.to_owned())
        }
        [first, stem @ ..] if !stem.is_empty() => (stem, language(first)?.to_owned()),
        _ => return None,
    };
    Some((stem.concat(), language_tag(&tag).ok()?))
}
