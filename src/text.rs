//! Comparing and quoting text as people type it.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};
use serde::{Deserialize, Serialize, Serializer};

const QUOTED_CHARS: usize = 60;
pub const MAX_SUGGESTIONS: usize = 5;
/// Longer text is no slip for the name of a route, a field or a pack, and is slow to fold.
const MAX_MISTYPED_CHARS: usize = 256;

pub fn nfc(text: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(text)
}

/// Equal for texts that differ only in case, outer spaces or Unicode spelling.
pub fn caseless(text: &str) -> String {
    let text = text.trim();
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let compatible = ComposingNormalizerBorrowed::new_nfkc().normalize(text);
    nfc(&CaseMapper::new().fold_string(&compatible)).into_owned()
}

/// The words of a name without case or accents. An apostrophe is dropped and splits nothing.
pub fn plain_words(text: &str) -> Vec<String> {
    let folded = caseless(text);
    let mut spaced = String::with_capacity(folded.len());
    for c in DecomposingNormalizerBorrowed::new_nfd().normalize(&folded).chars() {
        match c {
            '\'' | '’' | '‘' | 'ʼ' | 'ʻ' | '`' => {}
            'æ' => spaced.push_str("ae"),
            'œ' => spaced.push_str("oe"),
            'þ' => spaced.push_str("th"),
            'đ' | 'ð' => spaced.push('d'),
            'ħ' => spaced.push('h'),
            'ı' => spaced.push('i'),
            'ł' => spaced.push('l'),
            'ø' => spaced.push('o'),
            _ if is_accent(c) => {}
            _ if c.is_alphanumeric() || is_mark(c) => spaced.push(c),
            _ => spaced.push(' '),
        }
    }
    nfc(&spaced).split_whitespace().map(str::to_owned).collect()
}

/// Equal for names that differ only in case, accents, spaces or punctuation.
pub fn loose(text: &str) -> String {
    plain_words(text).concat()
}

/// Marks that writers leave out: Latin, Greek and Cyrillic accents, Hebrew and Arabic vowel
/// points, and variation selectors. Indic vowel signs and kana voicing are parts of a letter.
pub fn is_accent(c: char) -> bool {
    matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{5c1}' | '\u{5c2}'
        | '\u{64b}'..='\u{652}' | '\u{fe00}'..='\u{fe0f}')
}

pub fn is_mark(c: char) -> bool {
    !c.is_ascii()
        && GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// Whether it shows as nothing.
pub fn is_blank(text: &str) -> bool {
    let unseen = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    text.chars().all(|c| c.is_whitespace() || unseen.contains(c))
}

/// Whether it has nothing that breaks a line or turns the direction of the text around it.
pub fn is_plain_line(text: &str) -> bool {
    !text.contains(|c: char| c.is_control() || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}'))
}

/// Someone's text inside a sentence of ours: in quotes, on one line, and cut if long.
pub fn quoted(text: &str) -> String {
    let mut out = String::from('"');
    for c in excerpt(text).chars() {
        if c.is_control() { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out + "\""
}

/// Someone's text, cut if long.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `a, b or c`.
pub fn either<T: ToString>(choices: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 24;
    let mut choices: Vec<String> = choices.into_iter().map(|choice| choice.to_string()).collect();
    if choices.len() > SHOWN {
        let more = choices.split_off(SHOWN - 1).len();
        choices.push(format!("one of {more} more"));
    }
    match choices.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} or {last}", others.join(", ")),
        None => "nothing".to_owned(),
    }
}

/// Writes a year as `2013` and not `2013.0`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct PlainNumber(pub f64);

impl Serialize for PlainNumber {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 && whole.unsigned_abs() < 1 << 53 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// `1 symbol`, `2 symbols`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The lines of `text`, numbered from 1. A line may end in LF, CRLF or CR.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')))
}

/// With its first letter in upper case.
pub fn capitalised(mut letters: impl Iterator<Item = char>) -> String {
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// How many slips of the finger a text may hold and still be taken for another.
pub fn slips_allowed(typed: &str) -> usize {
    (typed.chars().count() / 3).clamp(1, 3)
}

/// The most characters that it can take to type a name of `chars` characters: a letter and three
/// accents for each, and plenty of stray punctuation.
pub fn longest_typing(chars: usize) -> usize {
    4 * chars + 200
}

/// Two texts without the start and the end that they share. This leaves the number of slips between
/// them unchanged.
pub fn differing_parts<'a>(a: &'a str, b: &'a str) -> (&'a str, &'a str) {
    let start = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let (a, b) = (&a[start..], &b[start..]);
    let shared = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    let end = a.len() - a.ceil_char_boundary(a.len() - shared);
    (&a[..a.len() - end], &b[..b.len() - end])
}

/// The number of slips between two texts, if it is at most `allowed`.
pub fn slips(typed: &str, name: &str, allowed: usize) -> Option<usize> {
    if typed.chars().count().abs_diff(name.chars().count()) > allowed {
        return None;
    }
    Some(strsim::osa_distance(typed, name)).filter(|&slips| slips <= allowed)
}

/// The names that `typed` may have been meant as, likeliest first.
pub fn near_names<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    if typed.trim().chars().nth(MAX_MISTYPED_CHARS).is_some() {
        return Vec::new();
    }
    let typed = loose(typed);
    if typed.is_empty() {
        return Vec::new();
    }
    let allowed = slips_allowed(&typed);
    let mut near: Vec<(usize, &str)> = names
        .into_iter()
        .filter_map(|name| {
            let key = loose(name);
            let begun = key.starts_with(&typed).then_some(allowed + 1);
            let slips = slips(&typed, &key, allowed).filter(|&slips| slips < key.chars().count());
            Some((slips.or(begun)?, name))
        })
        .collect();
    near.sort_by_key(|&(slips, _)| slips);
    near.into_iter().take(MAX_SUGGESTIONS).map(|(_, name)| name.to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loose_ignores_case_accents_spaces_and_punctuation() {
        for (typed, key) in [
            ("Kai’Sa", "kaisa"),
            (" Dr.  MUNDO ", "drmundo"),
            ("Flabe\u{301}bé", "flabebe"),
            ("Ødegaard", "odegaard"),
            ("İlkay", "ilkay"),
            ("Straße", "strasse"),
            ("Ｖｉ", "vi"),
        ] {
            assert_eq!(loose(typed), key);
        }
    }

    #[test]
    fn marks_that_make_another_letter_are_kept() {
        assert_ne!(loose("ガ"), loose("カ"));
        assert_ne!(loose("कि"), loose("का"));
    }

    #[test]
    fn quoted_text_stays_on_one_short_line() {
        assert_eq!(quoted("a\nb\u{1b}"), r#""a\nb\u{1b}""#);
        assert_eq!(quoted(&"é".repeat(500)).chars().count(), QUOTED_CHARS + 3);
    }

    #[test]
    fn near_names_come_likeliest_first() {
        assert_eq!(
            near_names("champion", ["pin", "champions-2022", "champions"]),
            ["champions", "champions-2022"]
        );
        assert!(near_names("x", ["0", "1"]).is_empty());
        assert!(near_names(&format!("pi{}", "!".repeat(MAX_MISTYPED_CHARS)), ["pin"]).is_empty());
    }
}
