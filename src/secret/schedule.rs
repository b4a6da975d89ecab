//! What a preset's schedule gives each date, through all edits of the file and of `first_daily`.
//!
//! Anyone may ask for a past date's answer. So an edit must not give a past date a secret that is
//! due on a later date, or was due before the edit. Such a date keeps its old line until the
//! secret's own day is over.

use std::collections::BTreeMap;

use jiff::ToSpan;
use jiff::civil::Date;
use minicbor::{Decode, Encode};

use super::encrypted::Encrypted;
use super::fixed_date::FixedDate;
use super::spelling::Spelling;
use crate::cbor;
use crate::rules::{Revision, Schedule};

/// What is stored of one preset's schedule.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct KeptSchedule {
    #[n(0)]
    pub revision: Revision,
    /// The date on which it was last brought up to date.
    #[cbor(n(1), with = "cbor")]
    pub as_of: Date,
    #[n(2)]
    pub dates: Encrypted<ScheduledDates>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode)]
#[cbor(transparent)]
struct DateKey(#[cbor(n(0), with = "cbor")] Date);

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct ScheduledDates {
    /// Each date's secrets. A date that is drawn has no line.
    #[n(0)]
    lines: BTreeMap<DateKey, Vec<String>>,
    /// Each secret that has ever been meant for a date that is not final, with the latest such date.
    #[n(1)]
    due: BTreeMap<String, DateKey>,
}

/// Where the calendar stands.
pub struct Present<'a> {
    pub today: Date,
    /// The earliest date that is not final.
    pub first_open: Date,
    pub fixed: &'a [FixedDate],
}

fn spelled(texts: &[String]) -> Vec<Spelling> {
    texts.iter().map(|text| Spelling { text: text.clone(), id: None, facts: None }).collect()
}

impl ScheduledDates {
    /// `earlier` is `None` for a new schedule. A new schedule's past dates may have the secrets of
    /// its coming ones, as a list from an old site may.
    pub fn new(schedule: &Schedule, first: Date, earlier: Option<Self>, now: &Present) -> Self {
        let dated = first.series(1.day()).map(DateKey).zip(schedule.lines.iter().cloned());
        let mut lines: BTreeMap<_, _> = dated.filter(|(_, line)| !line.is_empty()).collect();
        let coming = lines.range(DateKey(now.first_open)..);
        let coming = coming.flat_map(|(&date, line)| line.iter().map(move |it| (it.clone(), date)));
        let coming: Vec<(String, DateKey)> = coming.collect();

        let is_edit = earlier.is_some();
        let Self { lines: mut earlier_lines, due } = earlier.unwrap_or_default();
        let mut kept = Self { lines: BTreeMap::new(), due };
        for FixedDate { date, spellings, .. } in now.fixed {
            kept.add_due(spellings.iter().map(|it| (it.text.clone(), DateKey(*date))));
        }
        kept.due.retain(|_, date| date.0 >= now.first_open);
        kept.add_due(coming.iter().filter(|_| is_edit).cloned());
        kept.lines = lines.split_off(&DateKey(now.today));
        for (date, line) in lines {
            let would_tell = line.iter().any(|it| kept.due.get(it).is_some_and(|&due| due > date));
            let line = if would_tell { earlier_lines.remove(&date) } else { Some(line) };
            kept.lines.extend(line.map(|line| (date, line)));
        }
        kept.add_due(coming.into_iter());
        kept
    }

    fn add_due(&mut self, secrets: impl Iterator<Item = (String, DateKey)>) {
        for (secret, date) in secrets {
            self.due.entry(secret).and_modify(|due| *due = date.max(*due)).or_insert(date);
        }
    }

    /// How many past dates do not have their line of `schedule` yet.
    pub fn count_held_back(&self, schedule: &Schedule, first: Date) -> usize {
        let dated = first.series(1.day()).zip(&schedule.lines);
        dated
            .filter(|(date, line)| {
                !line.is_empty() && self.lines.get(&DateKey(*date)) != Some(line)
            })
            .count()
    }

    /// `None` where `date` is drawn.
    pub fn of(&self, date: Date) -> Option<Vec<Spelling>> {
        self.lines.get(&DateKey(date)).map(|line| spelled(line))
    }

    /// From `first` on, as if the operator had chosen each.
    pub(super) fn as_choices(&self, first: Date) -> impl Iterator<Item = FixedDate> {
        self.lines.range(DateKey(first)..).map(|(&DateKey(date), line)| FixedDate {
            date,
            spellings: spelled(line),
            is_chosen: true,
            has_begun: false,
        })
    }

    pub(super) fn has(&self, date: Date) -> bool {
        self.lines.contains_key(&DateKey(date))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}
