//! Finds what may be words in a list, a dictionary, a table or JSON.

use std::collections::HashSet;
use std::path::Path;

use crate::import::options::Options;
use crate::import::read::{self, FileContent, Grid, KEY_COLUMN, Raw, Wanted, clean};
use crate::import::report::Report;
use crate::import::table::find_heading;
use crate::import::vocabulary::is_one_of;
use crate::pack::Faults;
use crate::pack::words::{MAX_WORDS, lines};
use crate::text::{is_mark, quoted};

const HEADINGS: &str = "word words answer answers guess guesses solution solutions wort mot palabra palavra parola woord";
const SAMPLE_LINES: usize = 1000;

/// What may be a word, with the number of its line or row.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub line: u32,
    pub text: &'a str,
}

impl Listed<'_> {
    pub fn cite(&self) -> String {
        format!("line {} ({})", self.line, quoted(self.text))
    }
}

/// All that may be words in a file. They are kept in one text, since there may be millions.
#[derive(Default)]
pub struct Listing {
    /// A line for each.
    text: String,
    lines: Vec<u32>,
    has_heading: bool,
}

impl Listing {
    /// It stops just past the limit, so that the caller sees too many.
    fn new(listed: impl Iterator<Item = (usize, String)>) -> Self {
        let mut listing = Self::default();
        for (line, text) in listed.take(MAX_WORDS + 2) {
            listing.text.extend([&text.replace('\n', " "), "\n"]);
            listing.lines.push(line as u32);
        }
        listing
    }

    pub fn iter(&self) -> impl Iterator<Item = Listed<'_>> + Clone {
        let all = self.lines.iter().zip(self.text.split('\n'));
        all.map(|(&line, text)| Listed { line, text }).skip(self.has_heading.into())
    }

    /// Drops a first line such as "Words", unless the list is sorted and that is its rightful place,
    /// or a flag has settled where the header is.
    fn without_heading(mut self, options: &Options, report: &mut Report) -> Self {
        let is_in_doubt = self.lines.len() > 1 && options.header_row.is_none();
        let first = self.iter().next().filter(|_| is_in_doubt);
        if let Some(Listed { line, text }) = first
            && HEADINGS.split(' ').any(|heading| heading == text.to_lowercase())
            && !self.iter().map(|word| word.text.to_lowercase()).is_sorted()
        {
            let text = quoted(text);
            report.say(format!(
                "  Line {line} ({text}) is taken as a heading. If it is a word, give --header-row 0."
            ));
            self.has_heading = true;
        }
        self
    }
}

pub fn read(
    path: &Path,
    wanted: Wanted,
    options: &Options,
    report: &mut Report,
) -> Result<Listing, Faults> {
    match read::content(path, wanted, options, report)? {
        FileContent::Grid(grid) => from_grid(&grid, options, report),
        FileContent::Text(text) => from_text(&text, &path.display().to_string(), options, report),
    }
}

/// A Hunspell dictionary begins with its size. Any of its words may have flags after a `/`, and
/// notes after a space.
fn is_dictionary(text: &str, file: &str) -> bool {
    let is_counted = lines(text).next().is_some_and(|(_, count)| count.parse::<u32>().is_ok());
    let has_flags = |(_, line): &(usize, &str)| {
        let flags = line.split_whitespace().next().and_then(|word| word.split_once('/'));
        flags.is_some_and(|(word, _)| {
            word.contains(char::is_alphabetic) && !word.contains([',', ';', ':', '|'])
        })
    };
    let flagged = lines(text).filter(has_flags).count();
    let is_named = file.to_ascii_lowercase().ends_with(".dic");
    is_named && is_counted
        || flagged > 0 && (is_counted || is_named || 4 * flagged > lines(text).count())
}

/// The character between word and meaning, if these are lines of a glossary. A space counts only if
/// the meanings repeat many words, which a plain list of words does not.
fn glossary_gap(sample: &[&str]) -> Option<char> {
    let has_header = sample.first()?.split('\t').any(|cell| is_one_of(cell, HEADINGS));
    ['\t', ' '].into_iter().filter(|_| !has_header).find(|&gap| {
        let is_entry = |(word, meaning): &(&str, &str)| {
            word.chars().all(|c| c.is_alphabetic() || is_mark(c)) && meaning.contains(' ')
        };
        let entries = sample.iter().filter_map(|line| line.split_once(gap)).filter(is_entry);
        let (words, meanings): (HashSet<&str>, Vec<&str>) = entries.unzip();
        let mut used: Vec<&str> = meanings.iter().flat_map(|it| it.split_whitespace()).collect();
        used.retain(|part| part.contains(char::is_alphabetic));
        let repeats = 5 * HashSet::<&&str>::from_iter(&used).len() < 4 * used.len();
        2 * words.len() > sample.len() && (gap == '\t' || repeats)
    })
}

/// The number of the header's row, if `--header-row` says that there is one.
fn given_header(options: &Options) -> Option<usize> {
    options.header_row.filter(|&number| number > 0)
}

fn from_text(
    text: &str,
    file: &str,
    options: &Options,
    report: &mut Report,
) -> Result<Listing, Faults> {
    let is_table = options.separator.is_some() || !options.names.is_empty();
    if !is_table && is_dictionary(text, file) {
        report.say("  It is a Hunspell dictionary. The flags after a / are left out, so only the stems are words.");
        // A line that begins with a tab is a comment, and so has no stem.
        let stems = (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with('#'));
        let stems = stems.filter_map(|(number, line)| {
            let stem = line.split(['/', '\t']).next().filter(|stem| !stem.trim().is_empty())?;
            let words: Vec<&str> = stem.split(' ').take_while(|part| !part.contains(':')).collect();
            Some((number, clean(&words.join(" "))))
        });
        return Ok(Listing::new(stems.skip_while(|(_, count)| count.parse::<u32>().is_ok())));
    }
    let is_table = is_table || given_header(options).is_some();
    let step = lines(text).count() / SAMPLE_LINES + 1;
    let sample: Vec<&str> = lines(text).map(|(_, line)| line).step_by(step).collect();
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * sample.iter().filter(|line| test(line)).count() > sample.len()
    };
    if let Some(gap) = glossary_gap(&sample).filter(|_| !is_table) {
        report.say("  Each line is a word and its meaning, which is left out.");
        let entries =
            lines(text).filter_map(|(number, line)| Some((number, line.split_once(gap)?.0)));
        return Ok(Listing::new(entries.map(|(number, word)| (number, clean(word)))));
    }
    if is_table || most(&|line| line.contains([',', ';', '\t', '|', '"'])) {
        let grid = read::read_delimited(text, Grid::new(file), options, report)?;
        return from_grid(&grid, options, report);
    }
    let is_figure = |part: &str| !part.contains(char::is_alphabetic);
    let is_spaced =
        most(&|line| line.split_whitespace().filter(|part| !is_figure(part)).nth(2).is_some());
    let has_figures = most(&|line| line.contains(' ') && line.split_whitespace().any(is_figure));
    for (applies, what) in [
        (is_spaced, "Words are split by spaces."),
        (has_figures, "Numbers and bullets beside the words are left out."),
    ] {
        if applies {
            report.say(format!("  {what}"));
        }
    }
    let words = lines(text).flat_map(|(number, line)| {
        let mut parts =
            line.split_whitespace().filter(move |part| !(has_figures && is_figure(part)));
        // Words that are not to be split stay together, and are left out as no word.
        let whole = (!is_spaced).then(|| parts.by_ref().take(100).collect::<Vec<_>>().join(" "));
        let texts = whole.map(|whole| clean(&whole)).into_iter();
        texts.chain(parts.filter(move |_| is_spaced).map(clean)).map(move |text| (number, text))
    });
    Ok(Listing::new(words).without_heading(options, report))
}

fn from_grid(grid: &Grid, options: &Options, report: &mut Report) -> Result<Listing, Faults> {
    let has_no_header = options.header_row == Some(0) && grid.headings.is_none();
    let header = given_header(options).map(|number| grid.header_at(number)).transpose()?;
    let first = match (header, &grid.headings) {
        (Some(at), _) => {
            report.say(format!("  The words are under the header, {}.", grid.row(at).preview()));
            grid.row(at).cells
        }
        (None, Some(headings)) => headings.clone(),
        (None, None) if grid.row_count() > 0 => grid.row(0).cells,
        (None, None) => Vec::new(),
    };
    let numbered = (1..=first.len()).map(|number| number.to_string());
    let headings: Vec<String> = if has_no_header {
        numbered.collect()
    } else {
        first.into_iter().map(Raw::into_text).collect()
    };
    let column = word_column(grid, &headings, options)?;
    let is_headed = column.is_some() && grid.headings.is_none() && !has_no_header;
    let header_rows = header.map_or(is_headed.into(), |at| at + 1);
    let is_wanted = |at: &usize| column.map_or(!grid.unseen.hides_column(*at), |it| it == *at);
    let cells = (header_rows..grid.row_count()).flat_map(|row| {
        let listed = move |at: usize| (grid.number(row), grid.cell(row, at).into_text());
        grid.filled(row).filter(is_wanted).map(listed)
    });
    let listing = Listing::new(cells);
    if let Some(at) = column {
        let heading = quoted(&headings[at]);
        report.say(format!("  The words are in the column {heading}. For another, give --name."));
        return Ok(listing);
    }
    if headings.len() > 1 {
        let but =
            if grid.unseen.hidden_columns.is_empty() { "" } else { ", but for hidden columns" };
        report.say(format!(
            "  Every cell is taken as a word{but}. To take one column, give --name its heading."
        ));
    }
    Ok(listing.without_heading(options, report))
}

/// `None` where the words are in every column.
fn word_column(
    grid: &Grid,
    headings: &[String],
    options: &Options,
) -> Result<Option<usize>, Faults> {
    if let Some(name) = options.names.first() {
        let found = find_heading(&headings.iter().map(String::as_str).collect::<Vec<_>>(), name);
        return found.map(Some).map_err(|message| grid.fault(message));
    }
    let headed = headings.iter().position(|heading| is_one_of(heading, HEADINGS));
    // The keys are the words in `{"amber": 12}`, and are not in `{"2026-01-01": "amber"}`.
    let are_keys_words = grid.headings.is_some()
        && headings.first().is_some_and(|first| first == KEY_COLUMN)
        && (0..grid.row_count().min(SAMPLE_LINES))
            .any(|row| !grid.cell(row, 0).text().contains(char::is_numeric));
    let is_table = headings.len() > 1 && (grid.row_count() > 1 || grid.headings.is_some());
    Ok(headed.filter(|_| is_table).or(are_keys_words.then_some(0)))
}
