//! When a daily opens, closes and becomes final, and the periods that it counts in. Dates come from
//! the calendar, never from elapsed time.

use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::{TimeZone, offset};
use minicbor::{Decode, Encode};
use serde::Serialize;
use utoipa::ToSchema;

use crate::cbor;
use crate::clock::{DAY, Moment};

/// How long after its end a date's ranked games may still be finished.
const GRACE: Duration = Duration::from_secs(60 * 60);

/// How long leaderboards outlive their last date.
pub const RESULTS_KEPT_FOR: Duration = DAY.saturating_mul(90);

/// What standings are kept for. A `week` is from Monday to Sunday, as in ISO 8601, and `all` is all
/// time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray, Encode, Decode)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schema(as = Period)]
#[cbor(index_only)]
pub enum Span {
    #[n(0)]
    Week,
    #[default]
    #[n(1)]
    Month,
    #[n(2)]
    Year,
    #[n(3)]
    All,
}

/// One week, month or year, or all time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Period {
    #[n(0)]
    pub span: Span,
    #[cbor(n(1), with = "cbor")]
    pub first: Date,
}

impl Period {
    pub const ALL_TIME: Self = Self { span: Span::All, first: Date::ZERO };

    pub fn holding(date: Date, span: Span) -> Self {
        let first = match span {
            Span::Week => date.saturating_sub(date.weekday().to_monday_zero_offset().days()),
            Span::Month => date.first_of_month(),
            Span::Year => date.first_of_year(),
            Span::All => return Self::ALL_TIME,
        };
        Self { span, first }
    }

    pub fn last(self) -> Date {
        match self.span {
            Span::Week => self.first.saturating_add(6.days()),
            Span::Month => self.first.last_of_month(),
            Span::Year => self.first.last_of_year(),
            Span::All => Date::MAX,
        }
    }

    /// When this period's leaderboards expire, which is the same moment in every zone.
    pub fn kept_until(self) -> Moment {
        match self.span {
            Span::All => Moment::NEVER,
            _ => final_at(self.last(), None) + RESULTS_KEPT_FOR,
        }
    }
}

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

/// The last zone in which a date ends: the daily zone, or UTC-12 where there is none.
fn last_zone(daily_zone: Option<&TimeZone>) -> TimeZone {
    daily_zone.cloned().unwrap_or(TimeZone::fixed(offset(-12)))
}

pub fn final_at(date: Date, daily_zone: Option<&TimeZone>) -> Moment {
    closes_at(date, &last_zone(daily_zone)) + GRACE
}

/// The earliest date that is not final.
pub fn first_open_date(now: Moment, daily_zone: Option<&TimeZone>) -> Date {
    date_at(Moment(now.0 - GRACE.as_millis() as i64), &last_zone(daily_zone))
}

/// 1 on `first`, and `None` before it.
pub fn number_of(date: Date, first: Date) -> Option<u32> {
    u32::try_from(date.duration_since(first).as_hours() / 24).ok().map(|days| days + 1)
}
