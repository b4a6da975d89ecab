//! A new pack's first daily, and the schedule of its first preset.

mod dated;
mod first_daily;
mod listed;
mod schedule;

pub use dated::{RowDates, dates_in_column, dates_in_file};
pub use listed::Lineup;
pub use schedule::choose;
