//! Dates as people write them: `2020-04-03`, `03/04/2020`, `3rd of April, 2020`, `3. März 2020`.

use jiff::civil::Date;

use super::typed::{
    Context, Doubt, Misfits, Typed, Values, agreed, positions_where, read_all, reason, sample,
};
use crate::import::options::DateOrder;
use crate::import::read::Raw;
use crate::rules::{AttributeType, Cell};
use crate::text::plain_words;

const ORDERS: [DateOrder; 2] = [DateOrder::Dmy, DateOrder::Mdy];

/// In English, German, French, Spanish, Portuguese, Italian and Dutch, without accents.
const MONTHS: [&str; 12] = [
    "january januar janner janvier enero janeiro gennaio januari",
    "february februar fevrier febrero fevereiro febbraio februari",
    "march marz maerz mrz mars marzo marco maart mrt",
    "april avril abril aprile",
    "may mai mayo maio maggio mei",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro dicembre",
];
const FILLERS: &str = "st nd rd th er of de del the 年 月 日 년 월 일 mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday sun sunday";

/// A cell taken apart, before the order of its day and month is known.
#[derive(Clone, Copy)]
struct WrittenDate {
    year: i16,
    has_short_year: bool,
    /// Day, then month, if `is_settled`. Otherwise in the order of the cell, which may be either.
    day_and_month: (i8, i8),
    is_settled: bool,
    has_time: bool,
}

fn month_named(word: &str) -> Option<i8> {
    let names = |(_, names): &(i8, &str)| {
        word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word))
    };
    agreed((1..).zip(MONTHS).filter(names).map(|(month, _)| month))
}

/// The text before a time of day, and whether that time is other than midnight.
fn without_time(text: &str) -> Option<(&str, bool)> {
    let Some(colon) = text.find(':') else { return Some((text, false)) };
    let date = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let time = &text[date.len()..];
    let clock = time.split(['+', '-']).next()?;
    let is_time = date.ends_with([' ', 'T'])
        && time.len() < 32
        && time.chars().filter(|c| c.is_alphabetic()).count() <= 4;
    is_time.then(|| (&date[..date.len() - 1], clock.contains(|c| ('1'..='9').contains(&c))))
}

fn take_apart(cell: &Raw) -> Option<WrittenDate> {
    let text = match cell {
        Raw::Date(date) => {
            let day_and_month = (date.day(), date.month());
            return Some(WrittenDate {
                year: date.year(),
                has_short_year: false,
                day_and_month,
                is_settled: true,
                has_time: false,
            });
        }
        Raw::Text(text)
            if (6..64).contains(&text.len()) && !text.starts_with(['-', '+', '<', '>', '~']) =>
        {
            text
        }
        _ => return None,
    };
    let (text, has_time) = without_time(text)?;
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect();
    let words = if text.contains(char::is_alphabetic) {
        plain_words(&text.replace(|c: char| c.is_ascii_digit(), " "))
    } else {
        Vec::new()
    };
    let months: Option<Vec<i8>> = words
        .iter()
        .filter(|word| !FILLERS.split(' ').any(|filler| filler == *word))
        .map(|word| month_named(word))
        .collect();
    let small = |digits: &str| digits.parse::<i8>().ok().filter(|_| digits.len() <= 2);
    let is_punctuated = |mark: char| text.matches(mark).count() >= 2;

    let (year, day_and_month, is_settled) = match (&numbers[..], &months?[..]) {
        (&[year, day], &[month]) if year.len() == 4 => (year, (small(day)?, month), true),
        (&[day, year], &[month]) => (year, (small(day)?, month), true),
        (&[year, month, day], [])
            if year.len() == 4
                && (!words.is_empty() || ['-', '/', '.'].into_iter().any(is_punctuated)) =>
        {
            (year, (small(day)?, small(month)?), true)
        }
        // Wherever dates are written with dots, the day comes first. `1.2.10` is a version.
        (&[day, month, year], [])
            if is_punctuated('.') && (year.len() == 4 || day.len() + month.len() == 4) =>
        {
            (year, (small(day)?, small(month)?), small(month)? <= 12)
        }
        (&[first, second, year], []) if is_punctuated('/') || is_punctuated('-') => {
            (year, (small(first)?, small(second)?), false)
        }
        _ => return None,
    };
    let written = WrittenDate {
        year: year.parse().ok()?,
        has_short_year: year.len() == 2,
        day_and_month,
        is_settled,
        has_time,
    };
    (matches!(year.len(), 2 | 4) && ORDERS.iter().any(|&order| written.date(order, 2000).is_some()))
        .then_some(written)
}

/// A spreadsheet counts days from the end of 1899, and shows the count where a date has lost its
/// format.
pub fn from_serial(cell: &Raw) -> Option<Date> {
    let days = cell.text().parse::<i32>().ok().filter(|days| (61..100_000).contains(days))?;
    jiff::civil::date(1899, 12, 30).checked_add(jiff::Span::new().days(days)).ok()
}

impl WrittenDate {
    fn date(self, order: DateOrder, years_from: i16) -> Option<Date> {
        let (first, second) = self.day_and_month;
        let (day, month) = if self.is_settled || order == DateOrder::Dmy {
            (first, second)
        } else {
            (second, first)
        };
        let year = if self.has_short_year {
            years_from + (self.year - years_from).rem_euclid(100)
        } else {
            self.year
        };
        Date::new(year, month, day).ok()
    }

    /// The one order that it can be read in.
    fn needed_order(&self) -> Option<DateOrder> {
        agreed(ORDERS.into_iter().filter(|&order| self.date(order, 2000).is_some()))
    }

    fn reads_two_ways(&self) -> bool {
        !self.is_settled
            && self.needed_order().is_none()
            && self.day_and_month.0 != self.day_and_month.1
    }
}

/// The order that a column of dates shows by itself.
pub fn evident_order(values: &Values) -> Option<DateOrder> {
    read_all(&sample(values), take_apart).ok()?;
    agreed(read_all(values, take_apart).ok()?.iter().filter_map(WrittenDate::needed_order))
}

pub fn read(values: &Values, context: &Context) -> Result<Typed, Misfits> {
    let serial = |cell: &Raw| {
        from_serial(cell)
            .filter(|_| context.is_forced)
            .and_then(|date| take_apart(&Raw::Date(date)))
    };
    let written = read_all(values, |cell| take_apart(cell).or_else(|| serial(cell)))?;
    let positions = |test: &dyn Fn(&WrittenDate) -> bool| positions_where(values, &written, test);
    let [day_first, month_first] =
        ORDERS.map(|order| positions(&|one| one.needed_order() == Some(order)));
    let (two_way, short_years) =
        (positions(&WrittenDate::reads_two_ways), positions(&|one| one.has_short_year));
    let own = agreed(written.iter().filter_map(WrittenDate::needed_order));
    let order = own.or(context.options.dates).or(context.dates);

    let mut typed = Typed::new(AttributeType::Date);
    let mut doubt = |at: usize, message: String| match &mut typed.doubt {
        Some(earlier) => earlier.message += &format!(" Also, {message}"),
        None => typed.doubt = Some(Doubt { at, message }),
    };
    if let (Some(&day), Some(&month)) = (day_first.first(), month_first.first()) {
        let at = day.max(month);
        let [day, month] = [day, month].map(|at| context.cite(values, &[at]));
        doubt(
            at,
            format!("{day} has its day first, and {month} its month. Write them all one way."),
        );
    } else if let (None, Some(&first)) = (order, two_way.first()) {
        let cited = context.cite(values, &two_way);
        doubt(
            first,
            format!(
                "these are ambiguous, with the day or the month first: {cited}. Give --dates dmy or --dates mdy."
            ),
        );
    }
    if let (None, Some(&first)) = (context.options.years_from, short_years.first()) {
        let cited = context.cite(values, &short_years);
        doubt(
            first,
            format!(
                "the century is ambiguous in {cited}. Give the earliest year, such as --years-from 1950."
            ),
        );
    }

    let years_from = context.options.years_from.unwrap_or(2000);
    let date = |one: &WrittenDate| {
        one.date(one.needed_order().or(order).unwrap_or(DateOrder::Dmy), years_from)
    };
    let impossible = positions(&|one| date(one).is_none());
    if !impossible.is_empty() {
        return Err(Misfits::WrongType(impossible));
    }
    if let Some(order) = order.filter(|_| !two_way.is_empty() && typed.doubt.is_none()) {
        let first = if order == DateOrder::Dmy { "day" } else { "month" };
        typed.notes.push(format!(
            "In {} the {first} is first, {}.",
            context.cite(values, &two_way[..1]),
            reason(own.is_some(), context.options.dates.is_some(), "--dates")
        ));
    }
    if written.iter().any(|one| one.has_time) {
        typed.notes.push("Times of day are left out.".to_owned());
    }
    typed.cells = written.iter().filter_map(date).map(Cell::Date).collect();
    Ok(typed)
}
