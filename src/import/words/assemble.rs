//! Puts a words pack together, and reports the reason for each choice.

use std::collections::BTreeSet;
use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use super::letters::{self, Letters};
use super::listing::{self, Listed, Listing};
use super::sorter::{Sorter, is_word};
use crate::import::calendar::{self, Lineup};
use crate::import::options::Options;
use crate::import::read::Wanted;
use crate::import::report::{Examples, Report, list_some};
use crate::pack::words::{MAX_LETTERS, MAX_WORDS, add_other_letters};
use crate::pack::{Faults, Heading, MAX_SCHEDULE_LINES, NewPack, Place};
use crate::rules::kinds::words::{Alphabet, MAX_WORD_LENGTH};
use crate::text::{caseless, counted};

/// Every noun is capitalised in these.
const WITH_CAPITAL_NOUNS: [&str; 4] = ["de", "gsw", "lb", "nds"];

pub fn assemble(
    answers_file: &Path,
    guesses_file: Option<&Path>,
    title: &str,
    options: &Options,
    report: &mut Report,
) -> Result<NewPack, Faults> {
    let of_answers = Wanted { is_words: true, flag: "--records", paths: &options.records };
    let answers = listing::read(answers_file, of_answers, options, report)?;
    let wanted = Wanted { flag: "--guess-records", paths: &options.guess_records, ..of_answers };
    // `--header-row` is about the answers' file. In another file it would skip words.
    let header_row = options.header_row.filter(|&row| row == 0 || guesses_file.is_none());
    let for_guesses = Options { header_row, ..options.clone() };
    let read_guesses = |path| listing::read(path, wanted, &for_guesses, report);
    let guesses_file = guesses_file.or((!options.guess_records.is_empty()).then_some(answers_file));
    let guesses = guesses_file.map(read_guesses).transpose()?.unwrap_or_default();
    let fault =
        |message: &str| Faults::one(&answers_file.display().to_string(), Place::File, message);
    let all = || answers.iter().chain(guesses.iter());
    if all().count() > MAX_WORDS {
        return Err(fault(&format!("the lists are over the limit of {MAX_WORDS} words.")));
    }
    let texts = answers.iter().map(|word| word.text);
    let mut letters = letters::choose(texts, options.language.as_deref(), report);
    let is_known = !letters.alphabet.symbols().is_empty();
    let listed = &answers;
    let [answers, guesses] = [&answers, &guesses].map(|it| words_in(it, &letters.alphabet, report));
    add_other_letters(
        &mut letters.alphabet,
        answers.clone().chain(guesses.clone()).map(|it| it.text),
    );

    let mut sorter = Sorter::new(&letters.alphabet);
    let is_name = name_test(answers.clone(), &letters.language, options);
    answers.clone().filter(|word| !is_name(word)).for_each(|word| sorter.add_answer(word));
    let mut names = Examples::default();
    for name in answers.filter(is_name) {
        if sorter.add_guess(name) {
            names.add(|| name.cite());
        }
    }
    guesses.for_each(|word| _ = sorter.add_guess(word));
    let commonest = sorter.lengths.iter().rev().max_by_key(|(_, count)| **count);
    let (&length, _) = commonest.ok_or_else(|| fault("there are no words in this file."))?;
    if !(2..=MAX_LETTERS).contains(&letters.alphabet.symbols().len()) {
        return Err(fault(&format!("a game needs 2 to {MAX_LETTERS} different letters.")));
    }

    explain_words(&sorter, &names, length, report);
    explain_alphabet(&letters, is_known, &sorter.answers.text, report);
    let Letters { language, alphabet, must_be_listed } = &letters;
    let lists = [sorter.answers.text, sorter.guesses.text];
    let own_lineup = || {
        let dates = calendar::dates_in_file(answers_file, of_answers, options)?.map(|it| it.0);
        Ok(Lineup { secrets: in_order(listed, alphabet), dates })
    };
    let (first_daily, schedule) = calendar::choose(own_lineup, options, report)?;
    let heading = Heading { name: title, language, first_daily, schedule };
    Ok(NewPack::words(&heading, alphabet, *must_be_listed, length, lists))
}

/// The answers as a schedule. A misspelt word leaves an empty place, so that later words keep their
/// numbers. A title above the words, or a line with a digit, leaves no place.
fn in_order(listing: &Listing, alphabet: &Alphabet) -> Vec<(usize, String)> {
    let places = listing.iter().skip_while(|it| !is_word(it.text, alphabet));
    let places =
        places.filter(|it| is_word(it.text, alphabet) || !it.text.contains(char::is_numeric));
    let spelled = |Listed { line, text }| {
        (line as usize, if is_word(text, alphabet) { alphabet.spell(text) } else { String::new() })
    };
    places.take(MAX_SCHEDULE_LINES + 1).map(spelled).collect()
}

/// The words of `listing`. Anything else in it is left out, and reported.
fn words_in<'a>(
    listing: &'a Listing,
    alphabet: &Alphabet,
    report: &mut Report,
) -> impl Iterator<Item = Listed<'a>> + Clone + use<'a> {
    let verdicts: Vec<bool> = listing.iter().map(|word| is_word(word.text, alphabet)).collect();
    if verdicts.contains(&false) {
        let others = listing.iter().zip(&verdicts).filter(|(_, is_word)| !**is_word);
        let cited = list_some(others.map(|(other, _)| other.cite()));
        report.say(format!(
            "  Left out, since a word is 2 to {MAX_WORD_LENGTH} letters and nothing else: {cited}."
        ));
    }
    listing.iter().zip(verdicts).filter_map(|(word, is_word)| is_word.then_some(word))
}

/// In a list that is mostly in lower case, a capital marks a name or an abbreviation.
fn name_test<'a, Words: Iterator<Item = Listed<'a>> + Clone>(
    words: Words,
    language: &str,
    options: &Options,
) -> impl Fn(&Listed) -> bool + use<'a, Words> {
    let is_capitalised = |word: &Listed| word.text.starts_with(char::is_uppercase);
    let has_names = 2 * words.clone().filter(is_capitalised).count() < words.count()
        && !WITH_CAPITAL_NOUNS.contains(&language.split('-').next().unwrap_or_default());
    let kept: Vec<String> = options.kept_rows.iter().map(|word| caseless(word)).collect();
    move |word| has_names && is_capitalised(word) && !kept.contains(&caseless(word.text))
}

fn explain_words(sorter: &Sorter, names: &Examples, length: usize, report: &mut Report) {
    let Sorter { answers, guesses, lengths, repeats, unplayable, .. } = sorter;
    let (answers, guesses) =
        (counted(answers.count, "answer"), counted(guesses.count, "more word"));
    report.section(&format!("{answers}, and {guesses} that may only be guessed"));
    let sizes: Vec<String> =
        lengths.iter().map(|(length, count)| format!("{count} of {length} letters")).collect();
    report.say(format!("  {}. The preset plays {length}, the commonest.", sizes.join(", ")));
    if !names.is_empty() {
        report.say(format!("  Never the secret, since they are capitalised as names are: {names}. To make one an answer, give it to --keep-row."));
    }
    if !repeats.is_empty() {
        report.say(format!(
            "  The same as an earlier answer, once case and accents are folded: {repeats}."
        ));
    }
    if *unplayable > 0 {
        let words = counted(*unplayable, "word");
        report.say(format!("  Left out, since no answer is as long: {words} to guess."));
    }
}

fn explain_alphabet(letters: &Letters, is_known: bool, answers: &str, report: &mut Report) {
    let Letters { language, alphabet, .. } = letters;
    let source = match is_known {
        true => format!("for the language {language}"),
        false => format!(
            "made of every letter in the list, since guessd has none for the language {language}"
        ),
    };
    let ids: Vec<&str> = alphabet.symbols().iter().map(|symbol| symbol.id.as_str()).collect();
    let shown = if ids.len() > 100 { counted(ids.len(), "letter") } else { ids.join(" ") };
    report.say(format!("  The alphabet, {source}: {shown}"));
    if !alphabet.read_as().is_empty() {
        let pairs = alphabet.read_as().iter().filter(|(_, text)| !text.is_empty());
        let pairs = list_some(pairs.map(|(typed, text)| format!("{typed} as {text}")));
        report.say(format!("  Other forms are read as those, by `read_as` in pack.toml: {pairs}."));
    }
    let accented = answers.lines().filter(|word| !word.is_ascii());
    let mut folded: BTreeSet<&str> = accented.flat_map(|word| word.graphemes(true)).collect();
    folded.retain(|&tile| {
        !ids.iter().any(|id| id.contains(tile))
            && !tile.contains(|c| alphabet.read_as().contains_key(&c))
    });
    if !folded.is_empty() {
        let folded = String::from_iter(folded.into_iter().take(100));
        report.say(format!("  These fold into those letters: {folded}. If they are letters of their own in {language}, set `alphabet` in pack.toml."));
    }
}
