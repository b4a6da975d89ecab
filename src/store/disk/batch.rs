//! The changes that will be synced together. Each sees those before it, and no reader sees any.

use std::collections::HashMap;

use fjall::{PersistMode, Slice};

use super::engine::Engine;
use super::keys;
use crate::clock::Moment;
use crate::store::contract::{Id, Key, NewScore, Record, Score, Stored, Swap, Unavailable};

/// How many keys one sweep removes at most, so that guesses never wait long behind it.
const SWEPT_AT_ONCE: usize = 500;

pub struct Batch<'a> {
    engine: &'a Engine,
    max_records: u64,
    changes: HashMap<Vec<u8>, Option<Slice>>,
    /// No reminder is before this key. Starting here skips the tombstones of those already handled.
    pub first_reminder: Vec<u8>,
}

impl<'a> Batch<'a> {
    pub fn new(engine: &'a Engine, max_records: u64, first_reminder: Vec<u8>) -> Self {
        Self { engine, max_records, changes: HashMap::new(), first_reminder }
    }

    pub fn commit(&mut self) -> Stored<()> {
        let mut batch = self.engine.database.batch().durability(Some(PersistMode::SyncData));
        for (key, value) in self.changes.drain() {
            match value {
                Some(value) => batch.insert(&self.engine.data, key, value),
                None => batch.remove(&self.engine.data, key),
            }
        }
        Ok(batch.commit()?)
    }

    fn get(&self, key: &[u8]) -> Stored<Option<Slice>> {
        self.changes
            .get(key)
            .map_or_else(|| Ok(self.engine.data.get(key)?), |value| Ok(value.clone()))
    }

    fn put(&mut self, key: Vec<u8>, value: &[u8]) {
        self.changes.insert(key, Some(value.into()));
    }

    fn remove(&mut self, key: Vec<u8>) {
        self.changes.insert(key, None);
    }

    fn record(&self, key: &[u8]) -> Stored<Option<Record>> {
        self.get(key)?.map(|value| Record::from_value(&value)).transpose()
    }

    fn number(&self, key: &[u8]) -> Stored<Option<u64>> {
        self.get(key)?.map(|value| keys::number(&value)).transpose()
    }

    fn add(&mut self, counter: Vec<u8>, step: i64) -> Stored<()> {
        match self.number(&counter)?.unwrap_or(0).saturating_add_signed(step) {
            0 => self.remove(counter),
            count => self.put(counter, &count.to_be_bytes()),
        }
        Ok(())
    }

    fn remind(&mut self, moment: Moment, subject: &[u8]) {
        let key = keys::expiry(moment, subject);
        if key < self.first_reminder {
            self.first_reminder.clone_from(&key);
        }
        self.put(key, &[]);
    }

    pub fn swap(
        &mut self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Stored<Swap> {
        let (stored_key, counter) = (keys::record(key), keys::count_of(key.table));
        let held = self.record(&stored_key)?;
        if held.as_ref().filter(|held| held.expires_at > now).map(|held| &*held.bytes) != expected {
            return Ok(Swap::Conflict);
        }
        match (&held, &new) {
            (None, Some(_))
                if key.table.is_capped()
                    && self.number(&counter)?.unwrap_or(0) >= self.max_records =>
            {
                return Ok(Swap::Full);
            }
            (None, Some(_)) => self.add(counter, 1)?,
            (Some(_), None) => self.add(counter, -1)?,
            _ => {}
        }
        let Some(new) = new else {
            self.remove(stored_key);
            return Ok(Swap::Done);
        };
        // A later expiry needs no new reminder: the sweep moves the old one when it comes to it.
        if held.is_none_or(|held| new.expires_at < held.expires_at) {
            self.remind(new.expires_at, &stored_key);
        }
        self.put(stored_key, &new.to_value());
        Ok(Swap::Done)
    }

    pub fn prolong(&mut self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        let stored_key = keys::record(key);
        let Some(held) = self.record(&stored_key)?.filter(|held| held.expires_at > now) else {
            return Ok(false);
        };
        if held.expires_at < until {
            self.put(stored_key, &Record { expires_at: until, ..held }.to_value());
        }
        Ok(true)
    }

    pub fn set_score(&mut self, new: NewScore) -> Stored<()> {
        let NewScore { leaderboard, member, score, expires_at } = new;
        let (by_member, count_of) =
            (keys::leaderboard(keys::SCORES, leaderboard, &member), |score: Score| {
                keys::leaderboard(keys::COUNTS, leaderboard, &[score.points])
            });
        let old = self.number(&by_member)?.map(Score::from_number);
        if old == score {
            return Ok(());
        }
        if let Some(old) = old {
            self.remove(by_member.clone());
            self.remove(keys::rank(leaderboard, old, member));
            self.add(count_of(old), -1)?;
        }
        if let Some(score) = score {
            self.put(by_member, &score.to_number().to_be_bytes());
            self.put(keys::rank(leaderboard, score, member), &[]);
            self.add(count_of(score), 1)?;
            self.remind(expires_at, &keys::leaderboard(keys::COUNTS, leaderboard, &[]));
        }
        Ok(())
    }

    /// Removes some of what has expired. Gives how many keys it handled; 0 once it is done.
    pub fn sweep(&mut self, now: Moment) -> Stored<usize> {
        // The scans below read the engine, so it must hold this batch's earlier changes.
        self.commit()?;
        let (start, end) =
            (self.first_reminder.clone(), keys::expiry(Moment(now.0.saturating_add(1)), &[]));
        let mut handled = 0;
        for reminder in self.engine.data.range(start.clone()..end.max(start)) {
            let reminder = reminder.key()?.to_vec();
            self.first_reminder.clone_from(&reminder);
            handled += match keys::subject_of(&reminder) {
                key @ &[keys::RECORD, table, ..] => self.sweep_record(key, table, now)?,
                [keys::COUNTS, leaderboard @ ..] => self.sweep_leaderboard(
                    leaderboard.try_into().map_err(|_| Unavailable::damaged())?,
                    SWEPT_AT_ONCE - handled,
                )?,
                _ => 1,
            };
            if handled >= SWEPT_AT_ONCE {
                break;
            }
            self.remove(reminder);
        }
        Ok(handled)
    }

    fn sweep_record(&mut self, key: &[u8], table: u8, now: Moment) -> Stored<usize> {
        match self.record(key)? {
            Some(record) if record.expires_at > now => self.remind(record.expires_at, key),
            Some(_) => {
                self.remove(key.to_vec());
                self.add(keys::count(table), -1)?;
            }
            None => {}
        }
        Ok(1)
    }

    fn sweep_leaderboard(&mut self, leaderboard: Id, most: usize) -> Stored<usize> {
        let data = &self.engine.data;
        let parts = [keys::COUNTS, keys::RANKING, keys::SCORES]
            .into_iter()
            .flat_map(|part| data.prefix(keys::leaderboard(part, leaderboard, &[])));
        let mut removed = 0;
        for entry in parts.take(most) {
            self.remove(entry.key()?.to_vec());
            removed += 1;
        }
        Ok(removed.max(1))
    }
}
