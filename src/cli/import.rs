//! `guessd import`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use encoding_rs::Encoding;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::output::{Failure, print, report_faults};
use super::{perfect_play, verdict};
use crate::clock::{find_zone, parse_date};
use crate::import::{self, DateOrder, DecimalMark, Downloader, Growth, Options, Order, Report};
use crate::pack::language_tag;
use crate::rules::AttributeType;
use crate::solver::{self, Strategy};

/// In the solver's units of work: about a second.
const QUICK_RATING: u64 = 2_000_000_000;
const TWINS_SHOWN: usize = 5;

#[derive(Args)]
pub struct ImportFlags {
    /// A table (CSV, TSV, .xlsx, .xls, .ods, JSON, JSON Lines, .js or .ts), a folder of pictures or
    /// sounds that are named after their entries, or with --words a word list
    file: PathBuf,
    /// The new pack's own folder, such as packs/pokemon; its name is the pack's id
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The pack's language, which for words sets the case rules and the alphabet [default: en, or
    /// for words in another script, that script's]
    #[arg(long, value_name = "TAG", value_parser = parse_language)]
    language: Option<String>,
    /// The date of daily number 1, as YYYY-MM-DD [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_first_daily)]
    first_daily: Option<Date>,
    /// A list whose line n is the secret of daily n, in the first preset. An empty line is drawn
    #[arg(long, value_name = "FILE")]
    schedule: Option<PathBuf>,
    /// Give the first preset's dailies the order of the rows, or of the words. Where the rows have
    /// dates, one a day, each is played on its own
    #[arg(long, conflicts_with = "schedule")]
    in_order: bool,
    /// The server's --daily-zone, which says what date today is [default: this computer's zone]
    #[arg(long, env = "GUESSD_DAILY_ZONE", value_name = "ZONE", allow_hyphen_values = true, value_parser = find_zone)]
    daily_zone: Option<TimeZone>,

    /// The column of names; give it again to join several, or to tell namesakes apart
    #[arg(long, value_name = "COLUMN", help_heading = "Tables")]
    name: Vec<String>,
    /// A column to give hints on, or Label=A+B for one list from several; give it for each
    #[arg(long, value_name = "SPEC", help_heading = "Tables", conflicts_with = "words")]
    attribute: Vec<String>,
    /// A column of other names that a guess may use; give it for each
    #[arg(long, value_name = "COLUMN", help_heading = "Tables", conflicts_with = "words")]
    alias: Vec<String>,
    /// Keep a row that looks like a total or a note, or with --words a capitalised answer
    #[arg(long, value_name = "NAME", help_heading = "Tables")]
    keep_row: Vec<String>,
    /// The column of image URLs, or of paths to files that are then copied into the pack
    #[arg(long, value_name = "COLUMN", help_heading = "Tables", conflicts_with = "words")]
    image: Option<String>,
    /// A column of quotes, or of pictures' or sounds' paths, that only a game shows. Each makes a
    /// preset. Label=COLUMN names it, and with A+B+C several columns open in turn
    #[arg(long, value_name = "SPEC", help_heading = "Tables", conflicts_with = "words")]
    clue: Vec<String>,
    /// How a column's clue grows with each turn: zoom, blur, tiles, silhouette, in-turn, or clip for a
    /// sound's first seconds. It needs no --clue
    #[arg(long, value_name = "COLUMN=EFFECT", value_parser = parse_effect, help_heading = "Tables", conflicts_with = "words")]
    effect: Vec<(String, Growth)>,
    /// Where the table's paths start, those with a leading / too [default: the table's folder]
    #[arg(long, value_name = "DIR", help_heading = "Tables", conflicts_with = "words")]
    media: Option<PathBuf>,
    /// Copy the pictures and sounds that the table links to into the pack. After a break it goes on
    /// where it stopped
    #[arg(long, help_heading = "Tables", conflicts_with = "words")]
    download: bool,
    /// Make rows of one name one entry, with all their clues
    #[arg(long, help_heading = "Tables", conflicts_with = "words")]
    merge_repeats: bool,
    /// The columns of latitudes and longitudes, or one column of pairs, for hints by distance
    /// [default: found]
    #[arg(long, value_name = "LAT,LON", help_heading = "Tables", conflicts_with = "words")]
    location: Option<String>,
    /// A column of names in another language, such as fr=French; give it for each
    #[arg(long, value_name = "TAG=COLUMN", value_parser = parse_translation, help_heading = "Tables", conflicts_with = "words")]
    translation: Vec<(String, String)>,
    /// Read a column as text, list, number or date, such as Zip=text
    #[arg(long = "type", value_name = "COLUMN=TYPE", value_parser = parse_type, help_heading = "Tables", conflicts_with = "words")]
    types: Vec<(String, AttributeType)>,
    /// Another word that means "no value"
    #[arg(long, value_name = "WORD", help_heading = "Tables", conflicts_with = "words")]
    unknown: Vec<String>,
    /// The decimal mark, where 1,234 or 1.234 could be read either way
    #[arg(long, value_name = "MARK", help_heading = "Tables", conflicts_with = "words")]
    decimal: Option<DecimalFlag>,
    /// The order of dates, where 03/04/2020 could be read either way
    #[arg(long, value_name = "ORDER", help_heading = "Tables")]
    dates: Option<DatesFlag>,
    /// The earliest year that two digits may stand for
    #[arg(long, value_name = "YEAR", value_parser = clap::value_parser!(i16).range(0..=9900), help_heading = "Tables", conflicts_with = "words")]
    years_from: Option<i16>,

    /// Make a words pack, with FILE's words as its answers
    #[arg(long, help_heading = "Word lists")]
    words: bool,
    /// More words that a player may guess
    #[arg(long, value_name = "FILE", requires = "words", help_heading = "Word lists")]
    guesses: Option<PathBuf>,
    /// As --records, for those words: in the --guesses file, or else in FILE itself
    #[arg(long, value_name = "PATH", requires = "words", help_heading = "Word lists")]
    guess_records: Vec<String>,

    /// The workbook's sheet to read [default: the first that holds a table]
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    sheet: Option<String>,
    /// Where in JSON or JavaScript the rows are, such as data.heroes; give it again to join several
    /// [default: found]
    #[arg(long, value_name = "PATH", help_heading = "Files")]
    records: Vec<String>,
    /// The row that holds the headings, or 0 for none: the columns are then 1, 2 and so on [default:
    /// found]
    #[arg(long, value_name = "ROW", help_heading = "Files")]
    header_row: Option<usize>,
    /// The character between cells, or "tab" [default: found]
    #[arg(long, value_name = "CHARACTER", value_parser = parse_separator, help_heading = "Files")]
    separator: Option<u8>,
    /// The text's encoding, such as windows-1250 [default: found]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding, help_heading = "Files")]
    encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DecimalFlag {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, ValueEnum)]
enum DatesFlag {
    /// 03/04/2020 is 3 April
    Dmy,
    /// 03/04/2020 is 4 March
    Mdy,
}

pub fn run(flags: ImportFlags) -> Result<(), Failure> {
    let options = Options {
        language: flags.language,
        first_daily: flags.first_daily,
        daily_zone: flags.daily_zone,
        schedule: flags.schedule.map(Order::Listed).or(flags.in_order.then_some(Order::OfRows)),
        names: flags.name,
        attributes: flags.attribute,
        aliases: flags.alias,
        kept_rows: flags.keep_row,
        records: flags.records,
        guess_records: flags.guess_records,
        image: flags.image,
        clues: flags.clue,
        effects: flags.effect,
        location: flags.location,
        media: flags.media,
        bundle: None,
        downloader: flags.download.then(|| Downloader::new(&flags.out, show_progress)),
        merges_repeats: flags.merge_repeats,
        translations: flags.translation,
        types: flags.types,
        unknown: flags.unknown.into(),
        decimal: flags.decimal.map(|mark| match mark {
            DecimalFlag::Point => DecimalMark::Point,
            DecimalFlag::Comma => DecimalMark::Comma,
        }),
        dates: flags.dates.map(|order| match order {
            DatesFlag::Dmy => DateOrder::Dmy,
            DatesFlag::Mdy => DateOrder::Mdy,
        }),
        years_from: flags.years_from,
        sheet: flags.sheet,
        header_row: flags.header_row,
        separator: flags.separator,
        encoding: flags.encoding,
    };
    let mut said = Report::default();
    let imported = match flags.words {
        true => import::word_list(
            &flags.file,
            flags.guesses.as_deref(),
            &flags.out,
            &options,
            &mut said,
        ),
        false => import::table(&flags.file, &flags.out, &options, &mut said),
    };
    print(&said.to_string())?;
    let pack = imported.map_err(|faults| report_faults(faults, "nothing was written"))?;
    let parent =
        flags.out.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref());
    print(&format!(
        "\nWrote {}. Serve it with: guessd --packs {}\n",
        flags.out.display(),
        import::shell_word(&parent.to_string_lossy())
    ))?;
    let puzzle = pack.puzzle(pack.preset(pack.about.default_preset).rules.clone());
    if !verdict::can_judge(puzzle.rules()) {
        return Ok(());
    }
    print(&match solver::rate(&puzzle, Strategy::ExpectedSize, None, QUICK_RATING, &|_| {}) {
        Ok(rating) => {
            let better = perfect_play::more_wins(&rating, &puzzle, None);
            format!("\n{}", verdict::in_words(&rating, &puzzle, &better, TWINS_SHOWN))
        }
        Err(_) => format!(
            "It is too large to rate at once. Rate it with: guessd rate {}\n",
            import::shell_word(&flags.out.to_string_lossy())
        ),
    })
}

/// A terminal has one line that is written anew, and a log has a line for each tenth.
fn show_progress(done: usize, all: usize) {
    let is_terminal = std::io::stderr().is_terminal();
    if is_terminal || done == all || done.is_multiple_of(all.div_ceil(10)) {
        eprint!(
            "Downloading: {done} of {all}{}",
            if is_terminal && done < all { '\r' } else { '\n' }
        );
    }
}

fn parse_language(tag: &str) -> Result<String, &'static str> {
    language_tag(tag).map_err(|_| "use a language tag, such as en, tr or pt-BR")
}

fn parse_first_daily(text: &str) -> Result<Date, &'static str> {
    parse_date(text).ok_or("use a date such as 2026-01-31")
}

fn parse_translation(text: &str) -> Result<(String, String), &'static str> {
    let (tag, column) =
        text.split_once('=').ok_or("use a language tag, = and a column, such as fr=French")?;
    Ok((parse_language(tag)?, column.to_owned()))
}

fn parse_type(text: &str) -> Result<(String, AttributeType), &'static str> {
    use AttributeType::{Date, List, Number, Text};
    let typed = text.rsplit_once('=').and_then(|(column, name)| {
        Some((
            column.to_owned(),
            [Text, List, Number, Date].into_iter().find(|known| known.to_string() == name)?,
        ))
    });
    typed.ok_or(
        "use a column, = and text, list, number or date; a scale is set in pack.toml afterwards",
    )
}

fn parse_effect(text: &str) -> Result<(String, Growth), &'static str> {
    let wrong =
        "use a column, = and zoom, blur, tiles, silhouette, in-turn or clip, such as Art=zoom";
    let (column, name) = text.rsplit_once('=').ok_or(wrong)?;
    let growth = match name {
        "clip" => Growth::Clip,
        effect => Growth::Effect(effect.parse().map_err(|_| wrong)?),
    };
    Ok((column.to_owned(), growth))
}

fn parse_separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok(b'\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte),
        _ => Err("use one ASCII character, or tab"),
    }
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("use a name such as utf-8, utf-16le, windows-1252 or shift_jis")
}
