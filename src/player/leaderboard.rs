//! The ordered lists that players are on.

use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::calendar::{self, Period};
use crate::clock::Moment;
use crate::game::Day;

/// With no `group`, it is everyone's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Leaderboard {
    Winners {
        day: Day,
        group: Option<String>,
    },
    Standings {
        season: Season,
        group: Option<String>,
    },
    /// A group's members. Each year has its own list, so that a forgotten group expires.
    Members {
        group: String,
        year: i16,
    },
}

/// The dailies of one pack and preset in one period.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Season {
    pub pack: String,
    pub preset: String,
    pub period: Period,
}

pub(super) fn year_of(moment: Moment) -> i16 {
    calendar::date_at(moment, &TimeZone::UTC).year()
}

impl Leaderboard {
    pub fn present_members(group: &str, now: Moment) -> Self {
        Self::Members { group: group.to_owned(), year: year_of(now) }
    }

    pub fn group(&self) -> Option<&str> {
        match self {
            Self::Winners { group, .. } | Self::Standings { group, .. } => group.as_deref(),
            Self::Members { group, .. } => Some(group),
        }
    }

    pub fn kept_until(&self) -> Moment {
        match *self {
            Self::Winners { day, .. } => day.kept_until(),
            Self::Standings { ref season, .. } => season.period.kept_until(),
            Self::Members { year, .. } => {
                calendar::final_at(Date::new(year, 12, 31).unwrap_or(Date::MAX), None)
            }
        }
    }
}
