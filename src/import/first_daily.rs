//! The date of a new pack's daily number 1.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use super::options::Options;
use super::report::Report;
use crate::calendar::date_at;
use crate::clock::{Clock, SystemClock};

/// Unless a flag says otherwise, it is today on this computer. The maker's browser asks for the
/// daily of that date too, and today in UTC may be yesterday or tomorrow there.
pub fn choose(options: &Options, report: &mut Report) -> Date {
    options.first_daily.unwrap_or_else(|| {
        let zone = options.daily_zone.clone().unwrap_or_else(TimeZone::system);
        let today = date_at(SystemClock.now(), &zone);
        let place = zone.iana_name().map_or("on this computer".into(), |name| format!("in {name}"));
        report.section(&format!(
            "Daily #1 is on {today}, which is today {place}. --first-daily names another date."
        ));
        today
    })
}
