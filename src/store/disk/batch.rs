//! The changes that will be synced together. Each sees those before it, and no reader sees any.

use std::collections::HashMap;

use fjall::Slice;

use super::engine::Engine;
use super::places::Moved;
use super::shared::Disk;
use super::{keys, record};
use crate::clock::Moment;
use crate::store::error::{StoreError, Stored};
use crate::store::model::{Id, Key, NewScore, Record, Score, Swap};
use crate::store::value;

/// How many keys one sweep removes at most, so that guesses never wait long behind it.
const SWEPT_AT_ONCE: usize = 500;

/// A value for each key, or `None` to remove it.
type Writes = HashMap<Vec<u8>, Option<Slice>>;

pub struct Batch<'a> {
    engine: &'a Engine,
    disk: &'a Disk,
    /// The writes of the changes that have succeeded.
    writes: Writes,
    /// The writes of the change that is being applied.
    draft: Writes,
    /// A commit has failed, so no change in this batch may be answered as done.
    failure: Option<StoreError>,
    /// No reminder is before this key. Starting here skips the tombstones of those already handled.
    pub first_reminder: Vec<u8>,
    pub moved: Vec<Moved>,
}

impl<'a> Batch<'a> {
    pub fn new(engine: &'a Engine, disk: &'a Disk, first_reminder: Vec<u8>) -> Self {
        let (writes, draft, moved) = Default::default();
        Self { engine, disk, writes, draft, failure: None, first_reminder, moved }
    }

    /// A change that fails, as on a damaged record, leaves no trace and spoils no other.
    pub fn apply<T>(&mut self, change: impl FnOnce(&mut Self) -> Stored<T>) -> Stored<T> {
        let outcome = change(self);
        if outcome.is_err() {
            self.draft.clear();
            self.first_reminder = vec![keys::REMINDER];
        }
        self.writes.extend(self.draft.drain());
        outcome
    }

    pub fn commit(&mut self) -> Stored<()> {
        if self.failure.is_none() {
            let records = self.changed_small_records();
            self.failure = self.engine.commit(&self.disk.folder, self.writes.drain()).err();
            for (key, record) in records {
                match record.filter(|_| self.failure.is_none()) {
                    Some(record) => self.disk.cache.put(key, record),
                    None => self.disk.cache.forget(key),
                }
            }
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// What the cache must hear of. `None` is a removal.
    fn changed_small_records(&self) -> Vec<(Key, Option<Record>)> {
        let changed = self.writes.iter().filter_map(|(key, value)| {
            let key = keys::parse_record(key).filter(|key| !key.table.is_large())?;
            Some((key, value.as_ref().and_then(|value| value::decode(key, value).ok())))
        });
        changed.collect()
    }

    fn get(&self, key: &[u8]) -> Stored<Option<Slice>> {
        match self.draft.get(key).or_else(|| self.writes.get(key)) {
            Some(value) => Ok(value.clone()),
            None => Ok(self.engine.data.get(key)?),
        }
    }

    fn put(&mut self, key: Vec<u8>, value: &[u8]) {
        self.draft.insert(key, Some(value.into()));
    }

    fn remove(&mut self, key: Vec<u8>) {
        self.draft.insert(key, None);
    }

    fn lease(&self, key: Key) -> Stored<Option<Slice>> {
        if key.table.is_large() { self.get(&keys::lease(key)) } else { Ok(None) }
    }

    fn record(&self, key: Key) -> Stored<Option<Record>> {
        let stored_as = keys::record(key);
        let is_changed =
            self.draft.contains_key(&stored_as) || self.writes.contains_key(&stored_as);
        if !is_changed && let Some(cached) = self.disk.cache.get(key) {
            return Ok(cached);
        }
        let Some(value) = self.get(&stored_as)? else { return Ok(None) };
        record::decode(key, &value, self.lease(key)?.as_deref()).map(Some)
    }

    /// Reads a record only to learn its expiry. If a lease has the expiry, the record itself is not
    /// read, and `bytes` is empty.
    fn expiring(&self, key: Key) -> Stored<Option<Record>> {
        self.lease(key)?
            .map_or_else(|| self.record(key), |lease| value::decode(key, &lease).map(Some))
    }

    fn set_record(&mut self, key: Key, record: Option<&Record>) {
        self.draft.insert(keys::record(key), record.map(|it| value::encode(key, it).into()));
        if key.table.is_large() {
            self.set_lease(key, record.map(|record| record.expires_at));
        }
    }

    fn set_lease(&mut self, key: Key, until: Option<Moment>) {
        let lease = |expires_at| value::encode(key, &Record { bytes: [].into(), expires_at });
        self.draft.insert(keys::lease(key), until.map(|until| lease(until).into()));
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
        let key = keys::reminder(moment, subject);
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
        most: u64,
    ) -> Stored<Swap> {
        let (held, counter) = (self.record(key)?, keys::count(key.table));
        if held.as_ref().filter(|held| held.expires_at > now).map(|held| &*held.bytes) != expected {
            return Ok(Swap::Conflict);
        }
        match (&held, &new) {
            (None, Some(_))
                if key.table.is_capped() && self.number(&counter)?.unwrap_or(0) >= most =>
            {
                return Ok(Swap::Full);
            }
            (None, Some(_)) => self.add(counter, 1)?,
            (Some(_), None) => self.add(counter, -1)?,
            _ => {}
        }
        // A later expiry needs no new reminder: the sweep moves the old one when it comes to it.
        if let Some(new) =
            new.as_ref().filter(|new| held.is_none_or(|held| new.expires_at < held.expires_at))
        {
            self.remind(new.expires_at, &keys::record(key));
        }
        self.set_record(key, new.as_ref());
        Ok(Swap::Done)
    }

    pub fn prolong(&mut self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        match self.expiring(key)?.filter(|held| held.expires_at > now) {
            None => return Ok(false),
            Some(held) if held.expires_at >= until => {}
            Some(_) if key.table.is_large() => self.set_lease(key, Some(until)),
            Some(held) => self.set_record(key, Some(&Record { expires_at: until, ..held })),
        }
        Ok(true)
    }

    pub fn set_score(&mut self, new: NewScore) -> Stored<()> {
        let NewScore { leaderboard, member, score, expires_at } = new;
        let by_member = keys::leaderboard(keys::SCORES, leaderboard, &member);
        let count_of = |score: Score| keys::leaderboard(keys::COUNTS, leaderboard, &[score.points]);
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
        self.moved.push(Moved { leaderboard, member, from: old, to: score });
        Ok(())
    }

    /// Removes some of what has expired. Gives how many keys it handled; 0 once it is done.
    pub fn sweep(&mut self, now: Moment) -> Stored<usize> {
        // The scans below read the engine, so it must hold this batch's earlier changes.
        self.commit()?;
        let (start, end) =
            (self.first_reminder.clone(), keys::reminder(Moment(now.0.saturating_add(1)), &[]));
        let mut handled = 0;
        for reminder in self.engine.data.range(start.clone()..end.max(start)) {
            let reminder = reminder.key()?.to_vec();
            self.first_reminder.clone_from(&reminder);
            let record = keys::parse_record(keys::subject_of(&reminder));
            handled += match (record, keys::parse_leaderboard_reminder(&reminder)) {
                (Some(key), _) => self.sweep_record(key, now)?,
                (_, Some((id, _))) => self.sweep_leaderboard(id, SWEPT_AT_ONCE - handled)?,
                _ => 1,
            };
            if handled >= SWEPT_AT_ONCE {
                break;
            }
            self.remove(reminder);
        }
        Ok(handled)
    }

    /// A damaged record has no expiry that can be trusted, and so stays.
    fn sweep_record(&mut self, key: Key, now: Moment) -> Stored<usize> {
        match self.expiring(key) {
            Ok(Some(record)) if record.expires_at > now => {
                self.remind(record.expires_at, &keys::record(key))
            }
            Ok(Some(_)) => {
                self.set_record(key, None);
                self.add(keys::count(key.table), -1)?;
            }
            Err(error) if !error.is_damage() => return Err(error),
            Ok(None) | Err(_) => {}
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
