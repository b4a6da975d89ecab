//! A title as people say it: with no article before it, and no "(Live)" or "feat." after it.

use crate::text::plain_words;

/// English, French, Spanish, Italian and German.
const ARTICLES: &str = "the a an le la les el los las il der die das";
/// A part of a title that has one of these words tells of the recording, and not of the song.
const MARKS: &str = "remaster remastered remix mix edit version live mono stereo acoustic demo instrumental single bonus explicit from feat ft featuring with";
const GUESTS: [&str; 4] = [" feat. ", " feat ", " ft. ", " featuring "];
const NUMERALS: &str = "i ii iii iv v vi vii viii ix x";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// `title` up to its first part that has one of `MARKS`, or up to its guests.
fn unmarked(title: &str) -> &str {
    let is_mark = |part: &str| plain_words(part).iter().any(|word| is_among(word, MARKS));
    let openers = ["(", "[", " - ", " – "].into_iter().flat_map(|it| title.match_indices(it));
    let marked = openers.filter(|&(at, opener)| {
        at > 0 && title[at + opener.len()..].split([')', ']', '(', '[']).next().is_some_and(is_mark)
    });
    let lower = title.to_ascii_lowercase();
    let guests = GUESTS.into_iter().filter_map(|it| lower.find(it));
    &title[..marked.map(|(at, _)| at).chain(guests).min().unwrap_or(title.len())]
}

/// Its words, with `Pt. II` as `part 2` and `Ca$h` as `cash`.
fn spelled_out(title: &str) -> Vec<String> {
    let mut words = plain_words(&title.replace('$', "s"));
    for word in words.iter_mut().skip(1) {
        match NUMERALS.split(' ').position(|numeral| numeral == word) {
            Some(at) => *word = (at + 1).to_string(),
            None if word == "pt" => *word = "part".to_owned(),
            None if word == "vol" => *word = "volume".to_owned(),
            None => {}
        }
    }
    words
}

fn without_article(mut words: Vec<String>, articles: &str) -> Vec<String> {
    if words.len() > 1 && is_among(&words[0], articles) {
        words.remove(0);
    }
    words
}

/// The key by which `typed` is looked for among the bare forms. A bracket with none of `MARKS`
/// stays, and so does any article but "the", since either may tell one entry from another.
pub fn bare_key(typed: &str) -> String {
    without_article(spelled_out(unmarked(typed)), "the").concat()
}

/// The words of each bare form of `name`. `own` are the words of `name` itself, and are left out.
pub fn bare_forms(name: &str, own: &[String]) -> Vec<Vec<String>> {
    let title = unmarked(name);
    let title = title.strip_suffix(", The").unwrap_or(title);
    let unbracketed = Vec::from_iter(title.split(['(', ')', '[', ']']).step_by(2)).concat();
    let titles = [
        Some(title),
        Some(&*unbracketed).filter(|it| *it != title),
        title.strip_prefix("L'").or(title.strip_prefix("L’")),
    ];
    let mut forms = Vec::new();
    for words in titles.into_iter().flatten().map(spelled_out) {
        forms.extend([without_article(words.clone(), ARTICLES), words]);
    }
    forms.dedup();
    forms.retain(|words| words != own && !words.is_empty());
    forms
}
