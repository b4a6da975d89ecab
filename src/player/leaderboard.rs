//! The ordered lists that players are on.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use minicbor::{Decode, Encode};

use crate::calendar::{self, Period};
use crate::clock::Moment;
use crate::game::Day;

/// With no `group`, it is everyone's.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
#[cbor(flat)]
pub enum Leaderboard {
    #[n(0)]
    Winners {
        #[n(0)]
        day: Day,
        #[n(1)]
        group: Option<String>,
    },
    #[n(1)]
    Standings {
        #[n(0)]
        season: Season,
        #[n(1)]
        group: Option<String>,
    },
    /// A group's members. Each year has its own list, so that a forgotten group expires.
    #[n(2)]
    Members {
        #[n(0)]
        group: String,
        #[n(1)]
        year: i16,
    },
    /// For the operator: all players, or those of one name in lower case, newest first. It too is
    /// kept by the year.
    #[n(3)]
    Roster {
        #[n(0)]
        name: Option<String>,
        #[n(1)]
        year: i16,
    },
}

/// The dailies of one pack and preset in one period.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct Season {
    #[n(0)]
    pub pack: String,
    #[n(1)]
    pub preset: String,
    #[n(2)]
    pub period: Period,
}

pub fn year_of(moment: Moment) -> i16 {
    calendar::date_at(moment, &TimeZone::UTC).year()
}

/// When a list that is read during `year` can go.
pub fn end_of_year(year: i16) -> Moment {
    calendar::final_at(Date::new(year, 12, 31).unwrap_or(Date::MAX), None)
}

impl Leaderboard {
    pub fn is_for_all_time(&self) -> bool {
        matches!(self, Self::Standings { season, .. } if season.period == Period::ALL_TIME)
    }

    pub fn present_members(group: &str, now: Moment) -> Self {
        Self::Members { group: group.to_owned(), year: year_of(now) }
    }

    pub fn group(&self) -> Option<&str> {
        match self {
            Self::Winners { group, .. } | Self::Standings { group, .. } => group.as_deref(),
            Self::Members { group, .. } => Some(group),
            Self::Roster { .. } => None,
        }
    }

    pub fn kept_until(&self) -> Moment {
        match *self {
            Self::Winners { day, .. } => day.kept_until(),
            Self::Standings { ref season, .. } => season.period.kept_until(),
            Self::Members { year, .. } | Self::Roster { year, .. } => end_of_year(year),
        }
    }
}
