//! The daily that a request's path and query name.

use jiff::tz::TimeZone;
use serde::{Deserialize, Deserializer};
use utoipa::IntoParams;

use crate::clock::{find_zone, parse_date};
use crate::play::{Choice, Daily, Play, When, WhichDate};
use crate::refusal::{Facts, Refusal};
use crate::text::{excerpt, quoted};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct DailyPath {
    /// The pack's id.
    #[param(example = "pin")]
    pack: String,
    /// `YYYY-MM-DD`, `today` or `yesterday`.
    #[param(example = "today")]
    date: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OfPreset {
    /// Left out, the pack's `default_preset`.
    preset: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct InZone {
    /// The zone whose date is "today": an IANA name, or an offset such as `+03:00`. Left out, UTC.
    /// `--daily-zone` overrides it.
    #[param(example = "Europe/Helsinki")]
    #[serde(default, deserialize_with = "with_plus_for_space")]
    pub time_zone: Option<String>,
}

/// A `+` that is not percent-encoded arrives as a space, which no zone has.
fn with_plus_for_space<'de, D: Deserializer<'de>>(query: D) -> Result<Option<String>, D::Error> {
    Ok(Some(String::deserialize(query)?.replace(' ', "+")))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct OfGroup {
    /// A group's own leaderboard, for its members and the operator.
    pub group: Option<String>,
}

/// A refusal names the field as a new game's body has it. For a path or a query, see
/// `as_parameter`.
pub fn parse_when(date: Option<&str>, zone: Option<&str>) -> Result<When, Refusal> {
    let date = match date {
        None | Some("today") => WhichDate::Today,
        Some("yesterday") => WhichDate::Yesterday,
        Some(text) => WhichDate::On(parse_date(text).ok_or_else(|| {
            let advice = "Use YYYY-MM-DD, \"today\" or \"yesterday\".";
            let detail = format!("{} is not a date. {advice}", quoted(text));
            Refusal::of(Facts::BadDate { given: excerpt(text) }, detail).at("/daily")
        })?),
    };
    let zone = zone.map(|name| {
        let facts = || Facts::UnknownZone { given: excerpt(name) };
        find_zone(name).map_err(|detail| Refusal::of(facts(), detail).at("/time_zone"))
    });
    Ok(When { date, zone: zone.transpose()? })
}

/// Makes a refusal that names a field of a new game's body name the matching parameter instead.
pub fn as_parameter(refusal: Refusal) -> Refusal {
    match refusal.field.as_deref() {
        Some("/daily") => refusal.at("date"),
        Some(field @ ("/pack" | "/preset" | "/time_zone")) => {
            let name = field[1..].to_owned();
            refusal.at(name)
        }
        _ => refusal,
    }
}

impl InZone {
    /// `None` where the request names no zone.
    pub fn parse(&self) -> Result<Option<TimeZone>, Refusal> {
        Ok(parse_when(None, self.time_zone.as_deref()).map_err(as_parameter)?.zone)
    }
}

impl OfPreset {
    pub fn of_pack(&self, pack: &str) -> Choice {
        Choice { pack: pack.to_owned(), preset: self.preset.clone(), ..Choice::default() }
    }
}

impl DailyPath {
    pub fn choice(&self, of: &OfPreset) -> Choice {
        of.of_pack(&self.pack)
    }

    /// Any date from the pack's first on.
    pub fn any(&self, app: &Play, of: &OfPreset, zone: Option<&str>) -> Result<Daily, Refusal> {
        let when = parse_when(Some(&self.date), zone);
        when.and_then(|when| app.dates.find(&self.choice(of), &when)).map_err(as_parameter)
    }

    /// Today's, or an earlier one.
    pub fn open(&self, app: &Play, of: &OfPreset, zone: &InZone) -> Result<Daily, Refusal> {
        self.any(app, of, zone.time_zone.as_deref())?.if_open().map_err(as_parameter)
    }
}
