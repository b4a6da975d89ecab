//! Words that have a meaning in people's tables.

use crate::text::{is_mark, loose};

pub const NAME: &str = "name names fullname displayname nom nombre nome naam nimi namn navn nazwa isim имя название 名前 名称 이름";
pub const GIVEN_NAME: &str = "firstname first givenname forename vorname prenom";
pub const SUBJECT: &str = "title champion character country player pokemon person hero movie film song track game city animal species word item";
/// In a table that has a `MAKER` column, these head the column of names.
pub const WORK: &str = "title titles song songs track tracks songname songtitle trackname tracktitle tune film movie book titre titel titulo titolo chanson morceau lied cancion musica brano название песня 曲 曲名 タイトル 歌名 제목";
pub const MAKER: &str = "artist artists artistname artistnames band singer performer composer author director artiste artistes interprete kunstler interpret artista artistas artiest исполнитель アーティスト アーティスト名 歌手 가수";
pub const CLUE: &str = "clue clues hint hints riddle quote quotes lyric lyrics";
/// What a table's author wrote for themselves. "Note" alone is a rating in French and German.
pub const NOTES: &str = "notes mynotes comment comments mycomments remarks todo notizen anmerkungen bemerkungen remarques commentaires notas comentarios observacoes заметки メモ 備考 备注 비고";
pub const IMAGE: &str = "image images imageurl img icon photo picture avatar portrait sprite sprites thumbnail flag flags logo";
pub const ALIASES: &str = "alias aliases nickname nicknames aka alsoknownas othername othernames altname altnames alternatename alternatenames alternativename alternativenames altspellings alternatespellings alternativespellings otherspellings spellings synonyms";
/// These mean "no value" in any column.
const UNKNOWN: [&[&str]; 4] = [
    &["-", "--", "---", "–", "—", "?", "??", "???"],
    &["n/a", "null", "\\n", "unknown", "(unknown)", "not known"],
    &["unbekannt", "inconnu", "desconocido", "desconhecido", "sconosciuto", "onbekend"],
    &["#n/a", "#div/0!", "#name?", "#num!", "#ref!", "#value!"],
];
/// These mean "no value" only among numbers and dates. As texts, NA is Namibia, and None is a
/// champion's resource.
const NO_FIGURE: [&str; 15] = [
    ".", "..", "...", "…", "na", "n.a.", "n.a", "n/d", "nan", "nil", "none", "missing", "tba",
    "tbd", "k.a.",
];

/// Whether `heading`, whatever its case and punctuation, is among the space-separated `words`.
pub fn is_one_of(heading: &str, words: &str) -> bool {
    let heading = loose(heading);
    words.split(' ').any(|word| word == heading)
}

/// The words of `heading` in lower case. `releaseYear`, `release_year` and `Release (year)` all
/// give `release` and `year`.
pub fn words_of(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in heading.chars().filter(|c| !matches!(c, '\'' | '’')) {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() || is_mark(c) { c } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().map(str::to_owned).collect()
}

/// Whether any word of `heading` is among the space-separated `words`.
pub fn has_word(heading: &str, words: &str) -> bool {
    words_of(heading).iter().any(|word| is_one_of(word, words))
}

/// Whether the column under `heading` is likely to name the entries, as `Name` or `Country` is.
pub fn heads_names(heading: &str) -> bool {
    [NAME, SUBJECT, WORK].iter().any(|words| is_one_of(heading, words))
}

pub fn means_no_value(text: &str) -> bool {
    UNKNOWN.into_iter().flatten().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn means_no_figure(text: &str) -> bool {
    means_no_value(text) || NO_FIGURE.iter().any(|word| word.eq_ignore_ascii_case(text))
}
