//! Numbers as people write them: `1.234,5`, `$1,200`, `(30)`, `12 %`, `€110.5M`, `70 kg`.

use std::collections::{BTreeMap, BTreeSet};

use super::typed::{
    Context, Doubt, Misfits, Typed, Values, agreed, positions_where, read_all, reason, sample,
};
use crate::import::options::DecimalMark;
use crate::import::read::Raw;
use crate::rules::{AttributeType, Cell};
use crate::text::quoted;

const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];
const CURRENCY_SIGNS: &str = "$€£¥₹₩₽₺₪₫₱₴฿¢";
const CURRENCY_CODES: [&str; 14] = [
    "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "CNY", "INR", "BRL", "SEK", "NOK", "DKK", "kr",
];
/// Units that people write with no space before them. Other letters there make a code, such as `3D`.
const CLOSE_UNITS: [&str; 29] = [
    "mm", "cm", "m", "km", "in", "ft", "mi", "mg", "g", "kg", "t", "lb", "lbs", "oz", "ml", "l",
    "ms", "min", "h", "hp", "kw", "cc", "mph", "km/h", "kcal", "kb", "mb", "gb", "tb",
];
/// An `f64` holds this many digits of a whole number for certain.
const EXACT_DIGITS: usize = 15;

/// A cell taken apart, before its decimal mark is known.
#[derive(Default)]
struct WrittenNumber<'a> {
    /// The value, where the file gave a number and not a text.
    exact: Option<f64>,
    is_negative: bool,
    is_bracketed: bool,
    digits: &'a str,
    exponent: i32,
    /// `k` or `million`, which may yet be a unit: `5 m` is five metres.
    magnitude: Option<(&'a str, i32)>,
    unit: &'a str,
}

fn is_currency(text: &str) -> bool {
    let country = text.trim_end_matches(|c| CURRENCY_SIGNS.contains(c));
    CURRENCY_CODES.contains(&text)
        || country.len() < text.len()
            && country.len() <= 3
            && country.chars().all(|c| c.is_ascii_uppercase())
}

fn power_of(word: &str) -> Option<i32> {
    match word.to_ascii_lowercase().as_str() {
        "k" | "thousand" => Some(3),
        "m" | "mn" | "million" => Some(6),
        "b" | "bn" | "billion" => Some(9),
        "trillion" => Some(12),
        _ => None,
    }
}

fn take_apart(cell: &Raw) -> Option<WrittenNumber<'_>> {
    let text = match *cell {
        Raw::Number(number) => {
            return Some(WrittenNumber { exact: Some(number), ..WrittenNumber::default() });
        }
        Raw::Percent(number) => {
            return Some(WrittenNumber {
                exact: Some(number),
                unit: "%",
                ..WrittenNumber::default()
            });
        }
        Raw::Text(ref text) if text.len() < 64 => text.as_str(),
        _ => return None,
    };
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    let text = bracketed.unwrap_or(text);
    let first_digit = text.find(|c: char| c.is_ascii_digit())?;
    let (before, rest) =
        text.split_at(first_digit - usize::from(text[..first_digit].ends_with(['.', ','])));
    let is_sign = |c: char| matches!(c, '-' | '−' | '–' | '+');
    let currency = before.trim_matches(|c: char| is_sign(c) || c.is_whitespace());
    if before.matches(is_sign).count() > 1 || !(currency.is_empty() || is_currency(currency)) {
        return None;
    }
    let run = rest
        .find(|c: char| !(c.is_ascii_digit() || ".,'’ \u{a0}\u{202f}\u{2009}".contains(c)))
        .unwrap_or(rest.len());
    let digits = rest[..run].trim_end_matches(|c: char| !c.is_ascii_digit());
    let (is_negative, is_bracketed) = (before.contains(['-', '−', '–']), bracketed.is_some());
    let mut written = WrittenNumber {
        is_negative,
        is_bracketed,
        digits,
        unit: currency,
        ..WrittenNumber::default()
    };

    let after = &rest[digits.len()..];
    if let Some(exponent) =
        after.strip_prefix(['e', 'E']).and_then(|exponent| exponent.parse::<i8>().ok())
    {
        written.exponent = exponent.into();
        return Some(written);
    }
    let mut unit = after.trim_start();
    let (first_word, others) = unit.split_once(' ').unwrap_or((unit, ""));
    if let Some(power) = power_of(first_word).filter(|_| others.is_empty() || is_currency(others)) {
        (written.magnitude, unit) = (Some((first_word, power)), others);
    }
    if !unit.is_empty() {
        let is_spaced = after.starts_with(char::is_whitespace)
            && unit.len() <= 16
            && unit.starts_with(char::is_alphabetic);
        let is_close = unit.starts_with(['%', '‰', '°'])
            || unit == "\""
            || is_currency(unit)
            || CLOSE_UNITS.iter().any(|known| known.eq_ignore_ascii_case(unit));
        if !currency.is_empty()
            || !(is_spaced || is_close)
            || unit.trim_end_matches(['2', '3']).contains(|c: char| c.is_ascii_digit() || c == ',')
        {
            return None;
        }
        written.unit = unit;
    }
    MARKS.iter().any(|&mark| written.plain_digits(mark).is_some()).then_some(written)
}

impl WrittenNumber<'_> {
    /// The digits as Rust parses them, if they are well formed with this decimal mark.
    fn plain_digits(&self, mark: DecimalMark) -> Option<String> {
        let decimal = if mark == DecimalMark::Point { '.' } else { ',' };
        let (whole, fraction) = self.digits.split_once(decimal).unwrap_or((self.digits, ""));
        let mut separators = whole.chars().filter(|c| !c.is_ascii_digit());
        if let Some(separator) = separators.next() {
            let groups: Vec<usize> = whole.split(separator).map(str::len).collect();
            let (first, middle, last) =
                (groups[0], &groups[1..groups.len() - 1], groups[groups.len() - 1]);
            // In India, groups before the last have two digits.
            let are_even = middle.iter().all(|&size| size == 3)
                || first < 3 && middle.iter().all(|&size| size == 2);
            if !separators.all(|other| other == separator)
                || whole.starts_with('0')
                || !(1..=3).contains(&first)
                || !are_even
                || last != 3
            {
                return None;
            }
        }
        let whole = whole.chars().filter(char::is_ascii_digit);
        fraction
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| format!("0{}.{fraction}", String::from_iter(whole)))
    }

    fn value(&self, mark: DecimalMark, is_scaled: bool) -> Option<f64> {
        let exponent =
            self.exponent + self.magnitude.filter(|_| is_scaled).map_or(0, |(_, power)| power);
        let sign = if self.is_negative { "-" } else { "" };
        self.exact.or_else(|| format!("{sign}{}e{exponent}", self.plain_digits(mark)?).parse().ok())
    }

    /// The one decimal mark that it can be read with.
    fn needed_mark(&self) -> Option<DecimalMark> {
        let marks = MARKS.into_iter().filter(|&mark| self.plain_digits(mark).is_some());
        self.digits.contains(['.', ',']).then(|| agreed(marks))?
    }

    /// A number that would not come back as it was written: `007`, or a long id.
    fn is_code(&self) -> bool {
        let is_padded = self.digits.len() > 1 && self.digits.starts_with('0');
        self.digits.bytes().all(|byte| byte.is_ascii_digit())
            && (is_padded || self.digits.len() > EXACT_DIGITS)
    }
}

/// The decimal mark that a column of numbers shows by itself.
pub fn evident_mark(values: &Values) -> Option<DecimalMark> {
    read_all(&sample(values), take_apart).ok()?;
    agreed(read_all(values, take_apart).ok()?.iter().filter_map(WrittenNumber::needed_mark))
}

/// Whether `K`, `M` and `B` multiply their numbers. Where every cell has the same one, it is the unit.
fn has_magnitudes(written: &[WrittenNumber]) -> bool {
    let powers: BTreeSet<i32> = written.iter().filter_map(|one| Some(one.magnitude?.1)).collect();
    let is_bare = |one: &&WrittenNumber| one.magnitude.is_none() && one.unit.is_empty();
    let bare = || written.iter().filter(is_bare).filter_map(|one| one.value(MARKS[0], false));
    let (has_bare, has_large) =
        (bare().any(|value| value != 0.0), bare().any(|value| value >= 1e4));
    // Beside small numbers, `m` is more likely metres that someone left off.
    let is_clear = |one: &WrittenNumber| {
        one.magnitude.is_some_and(|(word, _)| {
            word.len() > 1 || !one.unit.is_empty() || if word == "m" { has_large } else { has_bare }
        })
    };
    // Someone who writes `5K` would write a million as `M`, so `100m` beside it is a distance.
    let has = |suffix: &str| {
        written
            .iter()
            .any(|one| one.magnitude.is_some_and(|(word, _)| word == suffix) && one.unit.is_empty())
    };
    !(has("K") && has("m")) && (powers.len() > 1 || written.iter().any(is_clear))
}

pub fn read(values: &Values, context: &Context) -> Result<Typed, Misfits> {
    let mut written = read_all(values, take_apart)?;
    // Accountants put a loss in brackets. Where every cell has them, as years may, they mean nothing.
    let losses = positions_where(values, &written, |one| one.is_bracketed);
    let has_losses = (1..written.len()).contains(&losses.len());
    written.iter_mut().for_each(|one| one.is_negative |= has_losses && one.is_bracketed);
    let positions = |test: &dyn Fn(&WrittenNumber) -> bool| positions_where(values, &written, test);
    let refuse = |positions: Vec<usize>, wanted: String| {
        if positions.is_empty() { Ok(()) } else { Err(Misfits::Unlike { positions, wanted }) }
    };
    if !context.is_forced {
        refuse(
            positions(&|one| one.is_code()),
            "safe as numbers, which lose a leading zero or a sixteenth digit".to_owned(),
        )?;
    }

    let is_scaled = has_magnitudes(&written);
    let unit_of = |one: &WrittenNumber| {
        one.magnitude.filter(|_| !is_scaled).map_or(one.unit, |(word, _)| word).to_owned()
    };
    let mut units: BTreeMap<String, usize> = BTreeMap::new();
    written
        .iter()
        .map(unit_of)
        .filter(|unit| !unit.is_empty())
        .for_each(|unit| *units.entry(unit).or_default() += 1);
    let mut typed = Typed::new(AttributeType::Number);
    typed
        .notes
        .extend(has_losses.then(|| {
            format!("Brackets are read as a minus in {}.", context.cite(values, &losses))
        }));
    let scaled =
        positions(&|one| is_scaled && one.magnitude.is_some_and(|(word, _)| word.len() == 1));
    typed.notes.extend(scaled.first().map(|&first| {
        let cited = context.cite(values, &[first]);
        format!("K, M and B are read as thousands, millions and billions, as in {cited}.")
    }));
    typed.unit = units.into_iter().max_by_key(|&(_, count)| count).map(|(unit, _)| unit);
    if let Some(unit) = &typed.unit {
        let singular = |unit: &str| match unit.len() {
            ..=2 => unit.to_lowercase(),
            _ => unit.trim_end_matches(['s', '.']).to_lowercase(),
        };
        let is_other = |other: &str| !other.is_empty() && singular(other) != singular(unit);
        refuse(positions(&|one| is_other(&unit_of(one))), format!("in the unit {}", quoted(unit)))?;
    }

    let needing = MARKS.map(|mark| positions(&|one| one.needed_mark() == Some(mark)));
    let two_way = positions(&|one| one.digits.contains(['.', ',']) && one.needed_mark().is_none());
    let own = agreed(written.iter().filter_map(WrittenNumber::needed_mark));
    let mark = own.or(context.options.decimal).or(context.decimal);
    let [points, commas] = needing;
    if !points.is_empty() && !commas.is_empty() {
        let (point, comma) =
            (context.cite(values, &points[..1]), context.cite(values, &commas[..1]));
        let message = format!(
            "{point} has a decimal point, and {comma} a decimal comma. Write them all one way."
        );
        typed.doubt = Some(Doubt { at: points[0].max(commas[0]), message });
    } else if let (None, Some(&first)) = (mark, two_way.first()) {
        let cited = context.cite(values, &two_way);
        let message = format!(
            "these are ambiguous, as thousands or as decimals: {cited}. Give --decimal point (1,234.5) or --decimal comma (1.234,5)."
        );
        typed.doubt = Some(Doubt { at: first, message });
    }
    let mark = mark.unwrap_or(DecimalMark::Point);
    if let Some(&first) = two_way.first().filter(|_| typed.doubt.is_none()) {
        let read = values
            .iter()
            .zip(&written)
            .find(|((at, _), _)| *at == first)
            .and_then(|(_, one)| one.value(mark, is_scaled));
        let reason = reason(own.is_some(), context.options.decimal.is_some(), "--decimal");
        typed.notes.push(format!(
            "In {} the number is {}, {reason}.",
            context.cite(values, &[first]),
            read.unwrap_or_default()
        ));
    }
    let value = |one: &WrittenNumber| {
        one.value(mark, is_scaled).or_else(|| one.value(one.needed_mark()?, is_scaled))
    };
    typed.cells = written
        .iter()
        .map(|one| value(one).map_or(Cell::Empty, |number| Cell::Number(number + 0.0)))
        .collect();
    Ok(typed)
}
