//! The default store. It keeps nothing past the end of the process.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicUsize};

use async_trait::async_trait;
use dashmap::{DashMap, Entry};
use strum::VariantArray;

use super::{Id, Key, Record, Score, Store, Stored, Swap, Table};
use crate::clock::Moment;

/// Growing and sweeping each lock one shard. Many small shards keep those pauses short.
const SHARDS: usize = 256;

pub struct MemoryStore {
    tables: Vec<Records>,
    boards: DashMap<Id, Board>,
}

struct Records {
    by_id: DashMap<Id, Record>,
    /// `DashMap::len` would lock every shard.
    count: AtomicUsize,
    cap: usize,
    /// No record expires before this, so a sweep until then has nothing to do.
    first_expiry: AtomicI64,
}

struct Board {
    expires_at: Moment,
    scores: HashMap<Id, Score>,
    ranking: BTreeSet<(Score, Id)>,
    bands: BTreeMap<u8, u64>,
}

impl MemoryStore {
    pub fn new(max_records: usize) -> Self {
        let records = |table: &Table| Records {
            by_id: DashMap::with_shard_amount(SHARDS),
            count: AtomicUsize::new(0),
            cap: if table.is_capped() { max_records } else { usize::MAX },
            first_expiry: AtomicI64::new(i64::MAX),
        };
        Self {
            tables: Table::VARIANTS.iter().map(records).collect(),
            boards: DashMap::with_shard_amount(SHARDS),
        }
    }

    fn table(&self, table: Table) -> &Records {
        &self.tables[table as usize]
    }
}

impl Records {
    fn swap(&self, id: Id, expected: Option<&[u8]>, new: Option<Record>, now: Moment) -> Swap {
        let entry = self.by_id.entry(id);
        let current = match &entry {
            Entry::Occupied(held) if held.get().expires_at > now => Some(&*held.get().bytes),
            _ => None,
        };
        if current != expected {
            return Swap::Conflict;
        }
        if let Some(new) = &new {
            self.note_expiry(new.expires_at);
        }
        match (entry, new) {
            (Entry::Occupied(mut held), Some(new)) => drop(held.insert(new)),
            (Entry::Occupied(held), None) => {
                held.remove();
                self.count.fetch_sub(1, Relaxed);
            }
            (Entry::Vacant(free), Some(new)) => {
                let one_more = |count| (count < self.cap).then(|| count + 1);
                if self.count.fetch_update(Relaxed, Relaxed, one_more).is_err() {
                    return Swap::Full;
                }
                free.insert(new);
            }
            (Entry::Vacant(_), None) => {}
        }
        Swap::Done
    }

    fn note_expiry(&self, expires_at: Moment) {
        if expires_at.0 < self.first_expiry.load(Relaxed) {
            self.first_expiry.fetch_min(expires_at.0, Relaxed);
        }
    }

    fn sweep(&self, now: Moment) {
        if now.0 < self.first_expiry.load(Relaxed) {
            return;
        }
        self.first_expiry.store(i64::MAX, Relaxed);
        self.by_id.retain(|_, record| {
            let is_live = record.expires_at > now;
            if is_live {
                self.note_expiry(record.expires_at);
            } else {
                self.count.fetch_sub(1, Relaxed);
            }
            is_live
        });
    }
}

impl Board {
    fn new(expires_at: Moment) -> Self {
        Self {
            expires_at,
            scores: HashMap::new(),
            ranking: BTreeSet::new(),
            bands: BTreeMap::new(),
        }
    }

    fn set(&mut self, member: Id, score: Option<Score>) {
        if let Some(old) = self.scores.remove(&member) {
            self.ranking.remove(&(old, member));
            self.bands.entry(old.band).and_modify(|count| *count -= 1);
        }
        if let Some(score) = score {
            self.scores.insert(member, score);
            self.ranking.insert((score, member));
            *self.bands.entry(score.band).or_default() += 1;
        }
        self.bands.retain(|_, count| *count > 0);
    }
}

#[async_trait]
impl Store for MemoryStore {
    async fn get(&self, key: Key, now: Moment) -> Stored<Option<Record>> {
        let record = self.table(key.table).by_id.get(&key.id);
        Ok(record.filter(|record| record.expires_at > now).map(|record| record.clone()))
    }

    async fn swap(
        &self,
        key: Key,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
    ) -> Stored<Swap> {
        Ok(self.table(key.table).swap(key.id, expected, new, now))
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        let record =
            self.table(key.table).by_id.get_mut(&key.id).filter(|record| record.expires_at > now);
        Ok(record.map(|mut record| record.expires_at = record.expires_at.max(until)).is_some())
    }

    async fn set_score(
        &self,
        board: Id,
        member: Id,
        score: Option<Score>,
        expires_at: Moment,
        _: Moment,
    ) -> Stored<()> {
        self.boards.entry(board).or_insert_with(|| Board::new(expires_at)).set(member, score);
        Ok(())
    }

    async fn top(&self, board: Id, count: usize) -> Stored<Vec<(Id, Score)>> {
        let best = |board: &Board| {
            board.ranking.iter().take(count).map(|&(score, member)| (member, score)).collect()
        };
        Ok(self.boards.view(&board, |_, board| best(board)).unwrap_or_default())
    }

    async fn count_bands(&self, board: Id) -> Stored<BTreeMap<u8, u64>> {
        Ok(self.boards.view(&board, |_, board| board.bands.clone()).unwrap_or_default())
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        Ok(Table::VARIANTS
            .iter()
            .map(|&table| (table.into(), self.table(table).count.load(Relaxed) as u64))
            .collect())
    }

    async fn sweep(&self, now: Moment) -> Stored<()> {
        self.tables.iter().for_each(|records| records.sweep(now));
        self.boards.retain(|_, board| board.expires_at > now);
        Ok(())
    }
}
