//! A list of words to a words pack.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use unicode_segmentation::UnicodeSegmentation;

use super::options::Options;
use super::read::{self, Content, Grid, Raw, clean};
use super::report::{Report, list_some};
use super::table::vocabulary::is_one_of;
use super::table::{Column, Table};
use crate::pack::words::{MAX_WORDS, default_alphabet, is_letter, lines};
use crate::pack::{Draft, Faults, Place, alphabet_of};
use crate::rules::Row;
use crate::rules::kinds::words::{Alphabet, MAX_WORD_LENGTH};
use crate::text::{counted, quoted};

const HEADINGS: &str = "word words answer answers guess guesses solution solutions wort mot palabra palavra parola woord";

/// What may be a word, with the number of its line or row.
struct Listed {
    line: usize,
    text: String,
}

struct Word {
    /// In tiles.
    length: usize,
    text: String,
}

impl Listed {
    fn cite(&self) -> String {
        format!("line {} ({})", self.line, quoted(&self.text))
    }
}

pub fn draft(
    answers: &Path,
    guesses: Option<&Path>,
    title: &str,
    options: &Options,
    report: &mut Report,
) -> Result<Draft, Faults> {
    let language = &options.language;
    let mut listed_answers = read_words(answers, options, report)?;
    let mut listed_guesses =
        guesses.map(|path| read_words(path, options, report)).transpose()?.unwrap_or_default();
    let fault = |message: String| Faults::one(&answers.display().to_string(), Place::File, message);
    if listed_answers.len() + listed_guesses.len() > MAX_WORDS {
        return Err(fault(format!("the lists are over the limit of {MAX_WORDS} words.")));
    }
    let texts = listed_answers.iter().chain(&listed_guesses).map(|word| word.text.as_str());
    let alphabet = default_alphabet(language, texts);

    let mut seen = HashSet::new();
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    let answers = take_new(&mut listed_answers, &alphabet, &mut seen);
    let repeats = listed_answers;
    answers.iter().for_each(|word| *counts.entry(word.length).or_default() += 1);
    let (&length, _) = counts
        .iter()
        .rev()
        .max_by_key(|(_, count)| **count)
        .ok_or_else(|| fault("there are no words in this file.".into()))?;
    let mut guesses = take_new(&mut listed_guesses, &alphabet, &mut seen);
    let unplayable = guesses.extract_if(.., |word| !counts.contains_key(&word.length)).count();

    report.section(&format!(
        "{}, and {} that may only be guessed",
        counted(answers.len(), "answer"),
        counted(guesses.len(), "more word")
    ));
    let sizes: Vec<String> =
        counts.iter().map(|(length, count)| format!("{count} of {length} letters")).collect();
    report.say(format!("  {}. The preset plays {length}, the commonest.", sizes.join(", ")));
    if !repeats.is_empty() {
        report.say(format!(
            "  The same as an earlier answer, once case and accents are folded: {}.",
            list_some(repeats.iter().map(Listed::cite))
        ));
    }
    if unplayable > 0 {
        report.say(format!(
            "  Left out, since no answer is as long: {} to guess.",
            counted(unplayable, "word")
        ));
    }
    let letters: String = alphabet.symbols().iter().map(|symbol| symbol.id.as_str()).collect();
    explain_alphabet(language, &letters, &alphabet, &answers, report);

    let texts = |words: Vec<Word>| words.into_iter().map(|word| word.text).collect::<Vec<_>>();
    Ok(Draft::words(title, language, &letters, length, &texts(answers), &texts(guesses)))
}

fn explain_alphabet(
    language: &str,
    letters: &str,
    alphabet: &Alphabet,
    answers: &[Word],
    report: &mut Report,
) {
    let source = match alphabet_of(language) {
        Some(_) => format!("for the language {language}"),
        None => format!(
            "made of every letter in the list, since guessd has none for the language {language}"
        ),
    };
    let count = counted(alphabet.symbols().len(), "letter");
    let shown = if letters.chars().count() > 100 { &count } else { letters };
    report.say(format!("  The alphabet, {source}: {shown}"));
    let known: HashSet<&str> = alphabet.symbols().iter().map(|symbol| symbol.id.as_str()).collect();
    let accented = answers.iter().filter(|word| !word.text.is_ascii());
    let tiles = accented.flat_map(|word| word.text.graphemes(true));
    let folded: BTreeSet<&str> = tiles.filter(|tile| !known.contains(tile)).collect();
    if !folded.is_empty() {
        let folded = String::from_iter(folded);
        report.say(format!("  These fold into those letters: {folded}. If they are letters of their own, give --language, or set `alphabet` in pack.toml."));
    }
}

/// Takes out the words that are new once case and accents are folded. Repeats stay in `listed`.
fn take_new(listed: &mut Vec<Listed>, alphabet: &Alphabet, seen: &mut HashSet<Row>) -> Vec<Word> {
    let mut words = Vec::new();
    for word in std::mem::take(listed) {
        let row = alphabet
            .ascii_tiles(&word.text)
            .unwrap_or_else(|| alphabet.tiles(&word.text).into_iter().flatten().collect());
        let length = row.len();
        if seen.insert(row) {
            words.push(Word { length, text: word.text })
        } else {
            listed.push(word)
        }
    }
    words
}

/// The file's words in lower case. Whatever else it holds is left out and cited.
fn read_words(path: &Path, options: &Options, report: &mut Report) -> Result<Vec<Listed>, Faults> {
    let mut listed = match read::content(path, options, report)? {
        Content::Grid(grid) => from_grid(grid, options, report)?,
        Content::Text(text) => from_text(&text, &path.display().to_string(), options, report)?,
    };
    let speller = Alphabet::new(&options.language, []);
    listed.iter_mut().for_each(|word| word.text = speller.spell(&word.text));
    let is_word = |word: &str| match word.is_ascii() {
        true => {
            (2..=MAX_WORD_LENGTH).contains(&word.len())
                && word.bytes().all(|byte| byte.is_ascii_alphabetic())
        }
        // A ligature may become two tiles.
        false => {
            word.graphemes(true).all(is_letter)
                && (2..=MAX_WORD_LENGTH
                    - word.matches(['æ', 'œ', 'ĳ']).count().min(MAX_WORD_LENGTH))
                    .contains(&word.graphemes(true).count())
        }
    };
    let others: Vec<Listed> = listed.extract_if(.., |word| !is_word(&word.text)).collect();
    if !others.is_empty() {
        let cited = list_some(others.iter().map(Listed::cite));
        report.say(format!(
            "  Left out, since a word is 2 to {MAX_WORD_LENGTH} letters and nothing else: {cited}."
        ));
    }
    Ok(listed)
}

fn from_text(
    text: &str,
    file: &str,
    options: &Options,
    report: &mut Report,
) -> Result<Vec<Listed>, Faults> {
    let sample: Vec<&str> = lines(text).map(|(_, line)| line).take(200).collect();
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * sample.iter().filter(|line| test(line)).count() > sample.len()
    };
    if options.separator.is_some()
        || !options.names.is_empty()
        || most(&|line| line.contains([',', ';', '\t', '|', '"']))
    {
        let grid = read::read_delimited(text, Grid::new(file), options, report)?;
        return from_grid(grid, options, report);
    }
    let is_figure = |part: &str| !part.contains(char::is_alphabetic);
    let is_spaced =
        most(&|line| line.split_whitespace().filter(|part| !is_figure(part)).count() > 2);
    let has_figures = most(&|line| line.contains(' ') && line.split_whitespace().any(is_figure));
    let has_flags = sample.first().is_some_and(|count| count.parse::<u32>().is_ok())
        && sample.iter().any(|line| line.contains('/'));
    for (applies, what) in [
        (is_spaced, "Words are split by spaces."),
        (has_figures, "Numbers and bullets beside the words are left out."),
        (has_flags, "Hunspell flags after a / are left out."),
    ] {
        if applies {
            report.say(format!("  {what}"));
        }
    }
    let words = lines(text).flat_map(|(number, line)| {
        let line = if has_flags { line.split('/').next().unwrap_or_default() } else { line };
        let parts: Vec<&str> =
            line.split_whitespace().filter(|part| !(has_figures && is_figure(part))).collect();
        let parts = if is_spaced {
            parts.into_iter().map(clean).collect()
        } else {
            vec![clean(&parts.join(" "))]
        };
        parts.into_iter().map(move |text| Listed { line: number, text })
    });
    Ok(without_heading(words.take(MAX_WORDS + 2).collect(), report))
}

fn from_grid(grid: Grid, options: &Options, report: &mut Report) -> Result<Vec<Listed>, Faults> {
    let is_heading = |cell: &Raw| is_one_of(&cell.text(), HEADINGS);
    let first = grid.rows.first().map_or(&[][..], |row| &row.cells[..]);
    let column = match &options.names[..] {
        [] => first.iter().position(is_heading).filter(|_| grid.rows.len() > 1 && first.len() > 1),
        [name, ..] => {
            let column = |cell: &Raw| Column { heading: cell.text().into_owned(), cells: vec![] };
            let columns = first.iter().map(column).collect();
            Some(Table { file: grid.file.clone(), rows: vec![], columns }.find(name)?)
        }
    };
    let is_wanted = |at: &usize| column.is_none_or(|column| column == *at);
    let body = grid.rows.iter().skip(usize::from(column.is_some() || grid.is_headed));
    let cells = body.flat_map(|row| {
        let listed =
            |at: usize| Listed { line: row.number, text: row.cells[at].text().into_owned() };
        row.filled().filter(is_wanted).map(listed)
    });
    match column {
        Some(at) => report.say(format!(
            "  The words are in the column {}. For another, give --name.",
            quoted(&first[at].text())
        )),
        None if first.len() > 1 => report
            .say("  Every cell is taken as a word. To take one column, give --name its heading."),
        None => {}
    }
    Ok(if column.is_some() { cells.collect() } else { without_heading(cells.collect(), report) })
}

/// Drops a first line such as "Words", unless the list is sorted and that is its rightful place.
fn without_heading(mut listed: Vec<Listed>, report: &mut Report) -> Vec<Listed> {
    if let [Listed { line, text: first }, _, ..] = &listed[..]
        && HEADINGS.split(' ').any(|heading| heading == first.to_lowercase())
        && !listed.iter().map(|word| word.text.to_lowercase()).is_sorted()
    {
        report.say(format!(
            "  Line {line} ({}) is taken as a heading. If it is a word, move it down.",
            quoted(first)
        ));
        listed.remove(0);
    }
    listed
}
