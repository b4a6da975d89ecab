//! The dates that a query names.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::api::problem::invalid;
use crate::clock::parse_date;
use crate::refusal::Refusal;

const MAX_DATES: usize = 366;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct DateSpan {
    /// The first date, as `YYYY-MM-DD`. By default the span has 30 dates, and it has 366 at most.
    #[param(format = Date, example = "2026-12-01")]
    from: Option<String>,
    /// The last date, as `YYYY-MM-DD`. By default it is today: in the daily zone, or else in UTC.
    #[param(format = Date, example = "2026-12-31")]
    to: Option<String>,
}

/// The date in the query parameter called `name`.
pub fn date_in(name: &'static str, text: Option<&str>) -> Result<Option<Date>, Refusal> {
    let refusal = || invalid(name, format!("`{name}` must be a date, as YYYY-MM-DD."));
    text.map(|text| parse_date(text).ok_or_else(refusal)).transpose()
}

impl DateSpan {
    pub fn dates(&self, today: Date) -> Result<Vec<Date>, Refusal> {
        let to = date_in("to", self.to.as_deref())?.unwrap_or(today);
        let from = date_in("from", self.from.as_deref())?.unwrap_or(to.saturating_sub(29.days()));
        let dates =
            Vec::from_iter(from.series(1.day()).take_while(|&date| date <= to).take(MAX_DATES + 1));
        match dates.len() {
            ..=MAX_DATES => Ok(dates),
            _ => Err(invalid(
                "from",
                format!("From `from` to `to` there are at most {MAX_DATES} dates."),
            )),
        }
    }
}
