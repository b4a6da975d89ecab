//! How each of a player's dailies ended. The results are kept outside the player's record, on one page
//! for each preset and year, so the record stays the same size however long they play.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use minicbor::{Decode, Encode};

use crate::cbor;
use crate::clock::Moment;
use crate::game::Status;

/// Ten years of a hundred presets. Renewing or deleting a player visits every page.
const MAX_PAGES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct DailyResult {
    #[cbor(n(0), with = "cbor")]
    pub date: Date,
    #[n(1)]
    pub status: Status,
    /// 0 where the game had expired before its result was noted.
    #[n(2)]
    pub guesses: u8,
    #[n(3)]
    pub is_ranked: bool,
    #[cbor(n(4), skip_if = "cbor::is_default")]
    pub is_assisted: bool,
}

/// The results of one pack, preset and year, oldest first.
#[derive(Debug, Default, PartialEq, Encode, Decode)]
#[cbor(transparent)]
pub struct HistoryPage(#[n(0)] pub Vec<DailyResult>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Encode, Decode)]
pub struct PageName {
    #[n(0)]
    pub pack: String,
    #[n(1)]
    pub preset: String,
    #[n(2)]
    pub year: i16,
}

/// What a player's own record knows of their history.
#[derive(Debug, Default, PartialEq, Encode, Decode)]
pub struct HistoryIndex {
    #[n(0)]
    volumes: Vec<Volume>,
    /// Results that may not be on their page yet.
    #[n(1)]
    pub unfiled: Vec<(PageName, DailyResult)>,
    /// No page expires before this.
    #[n(2)]
    pub kept_until: Moment,
}

/// The pages of one pack and preset. A year between the first and the last may have none.
#[derive(Debug, PartialEq, Encode, Decode)]
struct Volume {
    #[n(0)]
    pack: String,
    #[n(1)]
    preset: String,
    #[n(2)]
    first_year: i16,
    #[n(3)]
    last_year: i16,
}

impl Volume {
    fn years(&self) -> RangeInclusive<i16> {
        self.first_year..=self.last_year
    }
}

impl DailyResult {
    /// A ranked game that was never finished, and has expired.
    pub fn abandoned(date: Date) -> Self {
        Self { date, status: Status::Lost, guesses: 0, is_ranked: true, is_assisted: false }
    }
}

impl HistoryPage {
    /// A date keeps its ranked result, or else its first, so this is safe to repeat. False if
    /// nothing changed.
    pub fn add(&mut self, result: DailyResult) -> bool {
        match self.0.binary_search_by_key(&result.date, |it| it.date) {
            Err(at) => self.0.insert(at, result),
            Ok(at) if result.is_ranked && !self.0[at].is_ranked => self.0[at] = result,
            Ok(_) => return false,
        }
        true
    }
}

impl HistoryIndex {
    /// Every page that may exist, with each preset's years in order.
    pub fn pages(&self) -> impl Iterator<Item = PageName> {
        self.volumes.iter().flat_map(|volume @ Volume { pack, preset, .. }| {
            volume.years().map(|year| PageName { pack: pack.clone(), preset: preset.clone(), year })
        })
    }

    /// Adds `result` to `unfiled`, unless that would take too many pages.
    pub fn note(&mut self, pack: &str, preset: &str, result: DailyResult) {
        let (pack, preset, year) = (pack.to_owned(), preset.to_owned(), result.date.year());
        let mut grown = Volume { pack, preset, first_year: year, last_year: year };
        let is_same = |it: &Volume| it.pack == grown.pack && it.preset == grown.preset;
        let at = self.volumes.iter().position(is_same);
        let others = self.volumes.iter().filter(|it| !is_same(it));
        let other_pages: usize = others.map(|it| it.years().len()).sum();
        if let Some(old) = at.map(|at| &self.volumes[at]) {
            (grown.first_year, grown.last_year) =
                (year.min(old.first_year), year.max(old.last_year));
        }
        if other_pages + grown.years().len() > MAX_PAGES {
            return;
        }
        let name = PageName { pack: grown.pack.clone(), preset: grown.preset.clone(), year };
        self.unfiled.push((name, result));
        match at {
            Some(at) => self.volumes[at] = grown,
            None => self.volumes.push(grown),
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_history_takes_no_page_past_its_limit_and_still_fills_those_that_it_has() {
        let mut index = HistoryIndex::default();
        let mut note = |preset, year| {
            index.note("pin", preset, DailyResult::abandoned(date(year, 1, 1)));
            (index.pages().count(), index.unfiled.len())
        };
        assert_eq!([note("a", 2026), note("a", 1028)], [(1, 1), (999, 2)]);
        assert_eq!([note("b", 2026), note("b", 2027), note("c", 2026)], [(1000, 3); 3]);
        assert_eq!(note("a", 1500), (1000, 4));
    }
}
