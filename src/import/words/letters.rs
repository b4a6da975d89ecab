//! Chooses a list's language and alphabet, from `--language` and the script that the list is in.

use std::collections::BTreeMap;

use icu_locale_core::LanguageIdentifier;
use icu_properties::props::Script;
use icu_properties::{CodePointMapData, PropertyNamesLong, PropertyNamesShort};

use super::writing::{Writing, kana_as};
use crate::import::report::Report;
use crate::pack::alphabet_of;
use crate::rules::kinds::words::{Alphabet, ReadAs};

pub struct Letters {
    pub language: String,
    /// The language's own letters. It is empty for a language that we do not know.
    pub alphabet: Alphabet,
    /// The letters differ from the default for `language`, so `pack.toml` must list them.
    pub must_be_listed: bool,
}

fn script_of(text: &str) -> Option<Script> {
    let mut scripts = text.chars().map(|c| CodePointMapData::<Script>::new().get(c));
    scripts.find(|script| ![Script::Common, Script::Inherited].contains(script))
}

/// The language that a script is nearly always used for, or else a tag for the script alone.
fn likeliest_language<'a>(script: Script, words: impl Iterator<Item = &'a str> + Clone) -> String {
    let count = |letters: [char; 2]| words.clone().filter(|word| word.contains(letters)).count();
    let language = match script {
        Script::Latin => "en",
        Script::Arabic if count(['ی', 'ک']) > count(['ي', 'ك']) => "fa",
        Script::Arabic => "ar",
        Script::Armenian => "hy",
        Script::Georgian => "ka",
        Script::Greek => "el",
        Script::Hangul => "ko",
        Script::Hebrew => "he",
        Script::Hiragana | Script::Katakana => "ja",
        Script::Thai => "th",
        _ => return format!("und-{}", PropertyNamesShort::new().get(script).unwrap_or("Zyyy")),
    };
    language.to_owned()
}

pub fn choose<'a>(
    words: impl Iterator<Item = &'a str> + Clone,
    given: Option<&str>,
    report: &mut Report,
) -> Letters {
    let mut counts: BTreeMap<Script, usize> = BTreeMap::new();
    words.clone().filter_map(script_of).for_each(|script| *counts.entry(script).or_default() += 1);
    let commonest = |among: &dyn Fn(&Script) -> bool| {
        counts
            .iter()
            .filter(|(it, _)| among(it))
            .max_by_key(|(_, count)| **count)
            .map(|(it, _)| *it)
    };
    let script = commonest(&|_| true).unwrap_or(Script::Latin);
    let kana = commonest(&|script| [Script::Hiragana, Script::Katakana].contains(script));
    let script_name = PropertyNamesLong::new().get(script).unwrap_or_default();

    let likeliest = likeliest_language(script, words);
    let language = given.unwrap_or(&likeliest).to_owned();
    let known = |tag: &str| {
        let id: LanguageIdentifier = tag.parse().ok()?;
        let plain = alphabet_of(tag).filter(|&letters| script_of(letters) == Some(script));
        match Writing::of(id.language.as_str(), script) {
            Some(writing) => {
                Some((writing.letters.split(' ').map(String::from).collect(), writing))
            }
            None => {
                Some((plain?.chars().map(String::from).collect::<Vec<_>>(), Writing::default()))
            }
        }
    };
    let mut own = known(&language);
    if given.is_none() {
        report.say(format!("  --language is missing. The words are in {script_name} script, and are taken as {language}; give it so that the letters are the language's own."));
    } else if own.is_none() && alphabet_of(&language).is_some() {
        report.say(format!("  The words are in {script_name} script, so the alphabet of {language} is not used. Is --language right?"));
        own = known(&likeliest).filter(|_| script != Script::Latin);
    }
    let (letters, writing) = own.unwrap_or_default();
    let read_as: ReadAs = writing.read_as().chain(kana.into_iter().flat_map(kana_as)).collect();
    Letters {
        must_be_listed: !letters
            .iter()
            .cloned()
            .eq(alphabet_of(&language).unwrap_or_default().chars().map(String::from)),
        alphabet: Alphabet::new(&language, read_as, letters),
        language,
    }
}
