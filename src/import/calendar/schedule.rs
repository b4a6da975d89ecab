//! Gives each secret of a list its daily.

use jiff::civil::Date;

use super::dated::RowDates;
use super::first_daily;
use super::listed::{self, Lineup};
use crate::calendar::number_of;
use crate::import::options::{Options, Order};
use crate::import::report::{Report, list_some};
use crate::pack::{Faults, MAX_SCHEDULE_LINES, Place};
use crate::text::{counted, quoted};

/// The first daily's date, and the schedule's lines. `own_lineup` gives the secrets in the order of
/// the imported file's rows.
pub fn choose(
    own_lineup: impl FnOnce() -> Result<Lineup, Faults>,
    options: &Options,
    report: &mut Report,
) -> Result<(Date, Option<Vec<String>>), Faults> {
    let Lineup { secrets, dates } = match &options.schedule {
        None => return Ok((first_daily::choose(options, report), None)),
        Some(Order::OfRows) => own_lineup()?,
        Some(Order::Listed(file)) => listed::read(file, options, report)?,
    };
    let (first, lines) = match dates {
        Some(dates) => by_dates(secrets, &dates, options, report)?,
        None => {
            (first_daily::choose(options, report), secrets.into_iter().map(|it| it.1).collect())
        }
    };
    explain(first, &lines, options, report);
    Ok((first, Some(lines)))
}

fn by_dates(
    secrets: Vec<(usize, String)>,
    dates: &RowDates,
    options: &Options,
    report: &mut Report,
) -> Result<(Date, Vec<String>), Faults> {
    let earliest = dates.values().min().copied().unwrap_or_default();
    let (first, mut lines) = (options.first_daily.unwrap_or(earliest), Vec::new());
    for (date, secret) in
        secrets.into_iter().filter_map(|(row, secret)| Some((*dates.get(&row)?, secret)))
    {
        let number = number_of(date, first).ok_or_else(|| {
            Faults::one(
                "--first-daily",
                Place::File,
                format!("the list begins earlier, on {earliest}."),
            )
        })?;
        // One line too many is enough for the pack's check to refuse them.
        let number = (number as usize).min(MAX_SCHEDULE_LINES + 1);
        lines.resize(lines.len().max(number), String::new());
        lines[number - 1] = secret;
    }
    report.section(&format!("Each row is played on its own date. Daily #1 is on {first}."));
    Ok((first, lines))
}

/// It names no secret that is still to come, since makers play too.
fn explain(first: Date, lines: &[String], options: &Options, report: &mut Report) {
    let drawn = Vec::from_iter(
        (1..)
            .zip(lines)
            .filter(|(_, line)| line.is_empty())
            .map(|(number, _)| format!("#{number}")),
    );
    report.section(&format!(
        "The schedule, in schedule.txt, has {}",
        counted(lines.len() - drawn.len(), "secret")
    ));
    if !drawn.is_empty() {
        report.say(format!("  These dailies have none, and are drawn: {}.", list_some(drawn)));
    }
    let yesterday =
        number_of(first_daily::today(options), first).unwrap_or(0).saturating_sub(1) as usize;
    if let Some(secret) =
        yesterday.checked_sub(1).and_then(|at| lines.get(at)).filter(|it| !it.is_empty())
    {
        report.say(format!(
            "  Yesterday's, #{yesterday}, is {}. Compare that with your site.",
            quoted(secret)
        ));
    }
}
