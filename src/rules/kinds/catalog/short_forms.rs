//! Words that people write in full or not, as they please: Saint or St, and `and` or `&`.

use crate::text::plain_words;

/// Each word in full, and its short form without punctuation. Nothing is left of `&`.
const FORMS: [(&str, &str); 5] =
    [("and", ""), ("saint", "st"), ("sainte", "ste"), ("mount", "mt"), ("fort", "ft")];

/// The `plain_words` of `name`, for each other way to write the words of `FORMS` in it. `own` are
/// the words of `name` itself, and are left out.
pub fn other_forms(name: &str, own: &[String]) -> Vec<Vec<String>> {
    let mut all = vec![if name.contains('&') {
        plain_words(&name.replace('&', " and "))
    } else {
        own.to_vec()
    }];
    for (full, short) in FORMS {
        let is_either = |word: &String| word == full || word == short;
        if all[0].iter().any(is_either) {
            let with = |form: &str, words: &[String]| {
                let words = words.iter().map(|word| if is_either(word) { form } else { word });
                words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
            };
            all = all.iter().flat_map(|words| [with(full, words), with(short, words)]).collect();
        }
    }
    all.retain(|words| words != own && !words.is_empty());
    all
}
