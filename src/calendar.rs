//! When a daily opens, closes and becomes final. Dates come from the calendar, never from elapsed time.

use std::time::Duration;

use jiff::civil::Date;
use jiff::tz::{TimeZone, offset};

use crate::clock::Moment;

/// How long after its end a date's ranked games may still be finished.
const GRACE: Duration = Duration::from_secs(60 * 60);

pub fn date_at(now: Moment, zone: &TimeZone) -> Date {
    zone.to_datetime(now.timestamp()).date()
}

/// Where a zone skips midnight, the day starts when its clocks resume.
pub fn opens_at(date: Date, zone: &TimeZone) -> Moment {
    zone.to_timestamp(date.into()).map_or(Moment::NEVER, Moment::from)
}

pub fn closes_at(date: Date, zone: &TimeZone) -> Moment {
    date.tomorrow().map_or(Moment::NEVER, |next| opens_at(next, zone))
}

/// With no fixed zone, the last that may play a date is UTC-12.
pub fn final_at(date: Date, daily_zone: Option<&TimeZone>) -> Moment {
    closes_at(date, daily_zone.unwrap_or(&TimeZone::fixed(offset(-12)))) + GRACE
}

/// 1 on `first`, and `None` before it.
pub fn number_of(date: Date, first: Date) -> Option<u32> {
    u32::try_from(date.duration_since(first).as_hours() / 24).ok().map(|days| days + 1)
}
