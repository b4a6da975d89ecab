//! Time, passed in so that tests can move it.

use std::fmt;
use std::ops::{Add, Sub};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::fmt::StdFmtWrite;
use jiff::fmt::temporal::{DateTimeParser, DateTimePrinter};
use jiff::tz::{TimeZone, offset};
use minicbor::{Decode, Encode};

pub const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// Milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Encode, Decode)]
#[cbor(transparent)]
pub struct Moment(#[n(0)] pub i64);

impl Moment {
    pub const NEVER: Self = Self(i64::MAX);

    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }
}

/// RFC 3339 in UTC, and always to the millisecond.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const PRINTER: DateTimePrinter = DateTimePrinter::new().precision(Some(3));
        PRINTER.print_timestamp(&self.timestamp(), StdFmtWrite(f)).map_err(|_| fmt::Error)
    }
}

impl serde::Serialize for Moment {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl From<Timestamp> for Moment {
    fn from(timestamp: Timestamp) -> Self {
        Self(timestamp.as_millisecond())
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.as_millis().try_into().unwrap_or(i64::MAX)))
    }
}

/// Zero where `earlier` is later, as it may be between replicas.
impl Sub for Moment {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(earlier.0).try_into().unwrap_or(0))
    }
}

/// An IANA name, from the zones compiled into the binary, or an offset, which some browsers give.
pub fn find_zone(name: &str) -> Result<TimeZone, String> {
    let zone = match name.starts_with(['+', '-']) {
        true => DateTimeParser::new().parse_time_zone(name).ok().filter(is_an_offset_on_earth),
        false => TimeZone::get(name).ok().filter(|zone| !zone.is_unknown()),
    };
    let advice = "Use an IANA name such as Europe/Helsinki, or an offset from -12:00 to +14:00.";
    zone.ok_or_else(|| format!("{} is not a time zone. {advice}", crate::text::quoted(name)))
}

/// A larger offset would open a daily before it has begun anywhere, or after it is final.
fn is_an_offset_on_earth(zone: &TimeZone) -> bool {
    zone.to_fixed_offset().is_ok_and(|found| (offset(-12)..=offset(14)).contains(&found))
}

/// Exactly `YYYY-MM-DD`.
pub fn parse_date(text: &str) -> Option<Date> {
    text.parse().ok().filter(|_| text.len() == 10 && text.as_bytes()[4] == b'-')
}

pub trait Clock: Send + Sync {
    /// The wall clock, which may be stepped either way.
    fn now(&self) -> Moment;

    /// The time since some moment in this process's life. It never steps, and never goes back.
    fn monotonic(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Moment {
        Timestamp::now().into()
    }
}
