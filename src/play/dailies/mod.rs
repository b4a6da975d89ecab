//! One secret a day for everyone.

mod calendar;
mod clues;
mod dates;
mod rotations;
mod schedules;
mod secrets;
mod service;
mod stats_imports;

pub use calendar::{Calendar, CalendarDay};
pub use clues::DailyClues;
pub use dates::{Daily, Dates, When, WhichDate};
pub use rotations::Rotations;
pub use schedules::Schedules;
pub use secrets::{DailySecrets, Disclosed, Scheduled};
pub use service::Dailies;
pub use stats_imports::StatsImports;
