//! Rewrites the stored dates, and finds those that count as turns.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

use jiff::ToSpan;
use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use super::revisions::stored_pack;
use super::scan::{encoded, for_each, replace_each};
use super::{read, v1, v2};
use crate::calendar;
use crate::clock::Moment;
use crate::format::{self, ids};
use crate::game::{DailySecret, SharedSecret};
use crate::play::{Records, Storage};
use crate::refusal::{Refusal, Result};
use crate::rules::{Pack, Revision};
use crate::secret::{Encrypted, Mismatch, Secrets, Spelling};
use crate::store::{Id, Key, Record, Table};

/// Before guessd's first release.
const EARLIEST_PLAYED: Date = date(2025, 1, 1);
const FURTHEST_CHOSEN_YEARS: i16 = 10;

/// A stored date that was begun or chosen.
pub struct UsedDate {
    pub pack: String,
    pub preset: String,
    pub date: Date,
    pub revision: Revision,
    pub has_begun: bool,
}

/// Version 1 kept a date for 90 days, and now each is kept for good.
pub async fn rewrite_all(Storage { records, key, .. }: &Storage) -> Result<()> {
    // The dates of a page are converted concurrently. They share this lock, so that only one pack is in
    // memory at a time.
    let latest_pack = tokio::sync::Mutex::new(None::<Pack>);
    let spell_from_pack = async |SharedSecret { setup, sealed }: &SharedSecret| {
        let mut latest = latest_pack.lock().await;
        let pack = match latest.take().filter(|pack| pack.revision == setup.revision) {
            Some(pack) => pack,
            None => stored_pack(records, setup.revision).await?,
        };
        let pack = latest.insert(pack);
        if !setup.rules.fit(&*pack.kind) {
            return Err(Refusal::damage("a daily is damaged: its rules do not fit its pack"));
        }
        let puzzle = pack.puzzle(setup.rules.clone());
        Ok(Spelling::of_each(&Secrets::open(key, &puzzle, sealed)?, &puzzle))
    };
    let convert = async |_, old: &Record| {
        let Some(v2::Daily { secret, has_begun, spelling }) =
            read::record::<v1::Daily, _>(&old.bytes)?
        else {
            return Ok(None);
        };
        let spellings = match spelling {
            Some((nonce, text)) => spellings_in(key.decrypt(nonce, &text)).ok_or(Mismatch)?,
            None => spell_from_pack(&secret).await?,
        };
        let spellings = Encrypted::new(key, &spellings)?;
        encoded(&DailySecret { secret, spellings, has_begun }, Moment::NEVER).map(Some)
    };
    replace_each(records, Table::Dailies, convert).await
}

fn spellings_in(text: Option<Vec<u8>>) -> Option<Vec<Spelling>> {
    let text = String::from_utf8(text?).ok()?;
    let lines: Vec<&str> = text.trim_end_matches('\n').lines().collect();
    let spelling = |lines: &[&str]| Spelling {
        text: lines[0].to_owned(),
        id: lines.get(1).filter(|id| !id.is_empty()).map(|&id| id.to_owned()),
        facts: None,
    };
    Some(lines.chunks(2).map(spelling).collect())
}

/// The dates of `presets` that have had their turn, with those of one preset side by side. A date's
/// record is named by a hash, so they are found by trying each likely date.
pub async fn used_dates(
    records: &Records,
    presets: &BTreeSet<(String, String)>,
) -> Result<Vec<UsedDate>> {
    let stored = RefCell::new(HashMap::<Id, (Revision, bool)>::new());
    let note = async |key: Key, record: &Record| {
        let DailySecret { secret, has_begun, .. } = format::decode(&record.bytes)?;
        if has_begun || secret.is_chosen() {
            stored.borrow_mut().insert(key.id, (secret.setup.revision, has_begun));
        }
        Ok(())
    };
    for_each(records, Table::Dailies, note).await?;
    let (stored, today) = (stored.into_inner(), calendar::date_at(records.now(), &TimeZone::UTC));
    let last = today.saturating_add(FURTHEST_CHOSEN_YEARS.years());
    let mut used_dates = Vec::new();
    for (pack, preset) in presets.iter().filter(|_| !stored.is_empty()) {
        for date in EARLIEST_PLAYED.series(1.day()).take_while(|&date| date <= last) {
            if let Some(&(revision, has_begun)) = stored.get(&ids::day(pack, preset, date)) {
                used_dates.push(UsedDate {
                    pack: pack.clone(),
                    preset: preset.clone(),
                    date,
                    revision,
                    has_begun,
                });
            }
        }
    }
    Ok(used_dates)
}
