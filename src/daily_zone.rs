//! The zone whose dates dailies follow, which may change while dates are open.
//!
//! "Today" follows a new zone at once. But every date that had opened keeps the moment at which it is
//! final, so all of its games have one deadline, on every replica. And today is never a date that is
//! final, so no game is ranked on a date whose answer can be read.

use std::time::Duration;

use jiff::civil::Date;
use jiff::fmt::temporal::DateTimePrinter;
use jiff::tz::{TimeZone, offset};
use minicbor::encode::{self, Write};
use minicbor::{Decode, Decoder, Encode, Encoder, decode};

use crate::clock::{Moment, find_zone};
use crate::{calendar, cbor};

/// A replica that has not heard of a change may open another date by the old zone for this long.
const HEARD_WITHIN: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct DailyZone {
    /// With no zone here, each request names its own.
    #[n(0)]
    current: Option<Zone>,
    /// Oldest first.
    #[n(1)]
    earlier: Vec<Era>,
}

/// A run of dates that become final by `zone`: from the end of the previous era, up to `last`.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
struct Era {
    #[cbor(n(0), with = "cbor")]
    last: Date,
    #[n(1)]
    zone: Option<Zone>,
}

/// Stored, and compared, by its name.
#[derive(Clone, Debug)]
struct Zone(TimeZone);

impl DailyZone {
    pub fn new(zone: Option<TimeZone>) -> Self {
        Self { current: zone.map(Zone), earlier: Vec::new() }
    }

    pub fn fixed(&self) -> Option<&TimeZone> {
        self.current.as_ref().map(|zone| &zone.0)
    }

    pub fn name(&self) -> Option<String> {
        self.current.as_ref().map(Zone::name)
    }

    pub fn changed_to(mut self, zone: Option<TimeZone>, now: Moment) -> Self {
        let zone = zone.map(Zone);
        if zone != self.current {
            let last = self.today(now + HEARD_WITHIN, Some(&TimeZone::fixed(offset(14))));
            let zone = std::mem::replace(&mut self.current, zone);
            if self.earlier.last().is_none_or(|era| era.last < last) {
                self.earlier.push(Era { last, zone });
            }
        }
        self
    }

    /// `asked` is the zone that a request names.
    fn zone_for(&self, asked: Option<&TimeZone>) -> TimeZone {
        self.fixed().or(asked).cloned().unwrap_or(TimeZone::UTC)
    }

    pub fn today(&self, now: Moment, asked: Option<&TimeZone>) -> Date {
        calendar::date_at(now, &self.zone_for(asked)).max(self.first_open_date(now))
    }

    /// When `date` becomes today.
    pub fn opens_at(&self, date: Date, asked: Option<&TimeZone>) -> Moment {
        let midnight = calendar::opens_at(date, &self.zone_for(asked));
        date.yesterday().map_or(midnight, |before| midnight.min(self.final_at(before)))
    }

    pub fn closes_at(&self, date: Date, asked: Option<&TimeZone>) -> Moment {
        date.tomorrow().map_or(Moment::NEVER, |next| self.opens_at(next, asked))
    }

    /// No date is final before an earlier one is.
    pub fn final_at(&self, date: Date) -> Moment {
        let mut at_least = Moment(i64::MIN);
        for Era { last, zone } in &self.earlier {
            let zone = zone.as_ref().map(|zone| &zone.0);
            at_least = at_least.max(calendar::final_at(date.min(*last), zone));
            if date <= *last {
                return at_least;
            }
        }
        at_least.max(calendar::final_at(date, self.fixed()))
    }

    /// The earliest date that is not final.
    pub fn first_open_date(&self, now: Moment) -> Date {
        let by_zone = calendar::first_open_date(now, self.fixed());
        if self.earlier.is_empty() {
            return by_zone;
        }
        // No two zones are more than two dates apart.
        let days = |count| jiff::Span::new().days(count);
        let mut near = by_zone.saturating_sub(days(2)).series(days(1));
        near.find(|&date| now < self.final_at(date)).unwrap_or(by_zone)
    }
}

impl Zone {
    /// Every zone that `find_zone` gives has a name.
    fn name(&self) -> String {
        DateTimePrinter::new().time_zone_to_string(&self.0).unwrap_or_default()
    }
}

impl PartialEq for Zone {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl<C> Encode<C> for Zone {
    fn encode<W: Write>(
        &self,
        to: &mut Encoder<W>,
        _: &mut C,
    ) -> Result<(), encode::Error<W::Error>> {
        to.str(&self.name())?.ok()
    }
}

impl<'b, C> Decode<'b, C> for Zone {
    fn decode(from: &mut Decoder<'b>, _: &mut C) -> Result<Self, decode::Error> {
        find_zone(from.str()?).map(Self).map_err(decode::Error::message)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn zones() -> impl Strategy<Value = Option<TimeZone>> {
        let names = ["-12:00", "+14:00", "+05:45", "UTC", "Europe/Paris", "America/Santiago", ""];
        prop::sample::select(names.to_vec()).prop_map(|name| find_zone(name).ok())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn no_change_moves_an_opened_dates_end_or_makes_a_final_date_today(
            changes in prop::collection::vec((zones(), zones(), 0..2000u64), 1..8),
        ) {
            let (mut zone, mut now) = (DailyZone::default(), Moment(1_806_000_000_000));
            let mut promised = Vec::new();
            for (next, asked, minutes) in changes {
                // A replica may be late to hear of the change.
                let late = zone.today(now + HEARD_WITHIN, asked.as_ref());
                let opened = late.series(jiff::Span::new().days(-1)).take(5);
                promised.extend(opened.map(|date| (date, zone.final_at(date))));
                let stored = minicbor::to_vec(zone.changed_to(next, now)).unwrap();
                zone = minicbor::decode(&stored).unwrap();
                now = now + Duration::from_secs(minutes * 60);

                for &(date, final_at) in &promised {
                    prop_assert_eq!(zone.final_at(date), final_at);
                }
                let (today, first_open) = (zone.today(now, asked.as_ref()), zone.first_open_date(now));
                prop_assert!(now < zone.final_at(today) && now < zone.final_at(first_open));
                prop_assert!(zone.final_at(first_open.yesterday().unwrap()) <= now);
                prop_assert!(zone.opens_at(today, asked.as_ref()) <= now);
                prop_assert!(now < zone.closes_at(today, asked.as_ref()));
            }
        }
    }
}
