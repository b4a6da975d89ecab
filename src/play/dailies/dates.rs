//! Which daily a request means.

use std::ops::Range;
use std::sync::Arc;

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::calendar::{self, Period, Span};
use crate::clock::{Clock, Moment};
use crate::format::ids;
use crate::game::{Day, Setup};
use crate::play::caller::Identity;
use crate::play::packs::{Choice, PackSetup, Packs};
use crate::play::site::Zones;
use crate::player::Season;
use crate::refusal::{Facts, Refusal, Result};
use crate::rules::{Pack, Preset, Puzzle};

/// About ten years. Each date of the schedule depends on all before it.
const SCHEDULED_DAYS: usize = 3660;

#[derive(Clone, Copy, Default)]
pub enum WhichDate {
    #[default]
    Today,
    Yesterday,
    On(Date),
}

#[derive(Clone, Default)]
pub struct When {
    pub date: WhichDate,
    /// `None` is UTC.
    pub zone: Option<TimeZone>,
}

impl WhichDate {
    fn given(self, today: Date) -> Date {
        match self {
            Self::Today => today,
            Self::Yesterday => today.yesterday().unwrap_or(today),
            Self::On(date) => date,
        }
    }
}

pub struct Daily {
    pub date: Date,
    pub number: u32,
    pub opens_at: Moment,
    pub closes_at: Moment,
    pub day: Day,
    pub(super) today: Date,
    /// The pack's current revision.
    pub(super) pack: Arc<Pack>,
    /// With the preset's own rules.
    pub(super) setup: Setup,
}

impl Daily {
    /// Refuses a date after today.
    pub fn if_open(self) -> Result<Self> {
        let Self { date, today, .. } = self;
        if date <= today {
            return Ok(self);
        }
        let detail = format!("The daily of {date} is not open yet: today is {today}.");
        Err(not_open(Facts::NotYet { date: date.to_string(), today: today.to_string() }, detail))
    }

    pub(in crate::play) fn pack_id(&self) -> &str {
        &self.pack.about.id
    }

    pub(in crate::play) fn preset_id(&self) -> &str {
        &self.preset().id
    }

    pub(super) fn preset(&self) -> &Preset {
        self.pack.preset(self.setup.preset)
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        self.pack.puzzle(self.setup.rules.clone())
    }
}

#[derive(Clone)]
pub struct Dates {
    pub(in crate::play) packs: Arc<Packs>,
    pub(in crate::play) clock: Arc<dyn Clock>,
    pub(in crate::play) zones: Arc<Zones>,
}

pub(super) fn not_open(facts: Facts, detail: String) -> Refusal {
    Refusal::of(facts, detail).at("/daily")
}

impl Dates {
    pub(super) fn date_of(&self, when: &When) -> Date {
        when.date.given(self.zones.current().today(self.clock.now(), when.zone.as_ref()))
    }

    pub(super) fn check_rules(&self, choice: &Choice) -> Result<()> {
        self.packs.choose(choice).map(drop)
    }

    /// Any date from the pack's first on.
    pub fn find(&self, choice: &Choice, when: &When) -> Result<Daily> {
        let PackSetup { pack, setup } =
            self.packs.choose(&Choice { rules: Default::default(), ..choice.clone() })?;
        setup.rules.require_secret()?;
        let (zone, asked) = (self.zones.current(), when.zone.as_ref());
        let (today, first) = (zone.today(self.clock.now(), asked), pack.about.first_daily);
        let date = when.date.given(today);
        let too_early = || {
            let facts =
                Facts::BeforeFirst { date: date.to_string(), first_daily: first.to_string() };
            not_open(facts, format!("This pack's dailies begin on {first}, after {date}."))
        };
        Ok(Daily {
            date,
            number: calendar::number_of(date, first).ok_or_else(too_early)?,
            opens_at: zone.opens_at(date, asked),
            closes_at: zone.closes_at(date, asked),
            day: Day {
                id: ids::day(&pack.about.id, &pack.preset(setup.preset).id, date),
                final_at: zone.final_at(date),
            },
            today,
            pack,
            setup,
        })
    }

    fn on(&self, choice: &Choice, date: Date) -> Result<Daily> {
        self.find(choice, &When { date: WhichDate::On(date), zone: None })
    }

    /// The season that holds the date. Any date is allowed, since a week may begin before a pack's
    /// first daily.
    pub fn season(&self, choice: &Choice, when: &When, span: Span) -> Result<Season> {
        let PackSetup { pack, setup } = self.packs.choose(choice)?;
        setup.rules.require_secret()?;
        let date = self.date_of(when);
        let (pack, preset) = (pack.about.id.clone(), pack.preset(setup.preset).id.clone());
        Ok(Season { pack, preset, period: Period::holding(date, span) })
    }

    /// The dailies of `dates`, without those before the pack's first or past the end of the schedule.
    pub(super) fn among(&self, choice: &Choice, dates: &[Date]) -> Result<Vec<Daily>> {
        let first = self.packs.choose(choice)?.pack.about.first_daily;
        let start = self.date_of(&When::default()).max(first);
        let known = first..start.saturating_add((SCHEDULED_DAYS as i64).days());
        dates
            .iter()
            .filter(|date| known.contains(date))
            .map(|&date| self.on(choice, date))
            .collect()
    }

    pub(super) fn within_schedule(&self, choice: &Choice, date: Date) -> Result<Daily> {
        match self.among(choice, &[date])?.pop() {
            Some(daily) => Ok(daily),
            // The date is too early, which `find` refuses, or too far ahead, which `if_open` refuses.
            None => self.on(choice, date)?.if_open(),
        }
    }

    /// The dailies at these `places`, counted from today, or from the pack's first if that is later.
    pub fn coming(
        &self,
        identity: Identity,
        choice: &Choice,
        places: Range<usize>,
    ) -> Result<Vec<Daily>> {
        identity.require_operator("The schedule")?;
        let first = self.packs.choose(choice)?.pack.about.first_daily;
        let dates = self.date_of(&When::default()).max(first).series(1.day());
        let daily = |date| self.on(choice, date);
        dates.take(places.end.min(SCHEDULED_DAYS)).skip(places.start).map(daily).collect()
    }
}
