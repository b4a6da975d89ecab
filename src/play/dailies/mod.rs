//! One secret a day for everyone.

mod dates;
mod secrets;
mod service;

pub use dates::{Daily, Dates, When, WhichDate};
pub use secrets::{DailySecrets, Disclosed};
pub use service::Dailies;
