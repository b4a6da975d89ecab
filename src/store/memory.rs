//! A store in memory. It keeps nothing past the end of the process.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::ops::Range;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};

use async_trait::async_trait;
use dashmap::{DashMap, Entry};
use strum::VariantArray;

use super::contract::Store;
use super::error::Stored;
use super::export::{Exported, PAGE, Part, Sink};
use super::model::{Cap, Fullness, Id, Key, NewScore, Position, Record, Score, Space, Swap, Table};
use super::ranking::{self, Ranking};
use crate::clock::Moment;

/// Growing and sweeping each lock one shard. Many small shards keep those pauses short.
const SHARDS: usize = 256;
/// Whatever the machine has, the process should not be killed for the sake of an upload.
const MAX_FILE_BYTES: u64 = 512 << 20;
const LISTING_ROUNDS: u8 = 16;

pub struct MemoryStore {
    tables: Vec<MemoryTable>,
    leaderboards: DashMap<Id, MemoryLeaderboard>,
    max_records: usize,
}

struct MemoryTable {
    by_id: DashMap<Id, Record>,
    /// `DashMap::len` would lock every shard.
    count: AtomicUsize,
    /// No record expires before this, so a sweep until then has nothing to do.
    first_expiry: AtomicI64,
}

struct MemoryLeaderboard {
    expires_at: Moment,
    scores: BTreeMap<Id, Score>,
    ranking: Ranking,
    counts: BTreeMap<u8, u64>,
}

impl MemoryStore {
    pub fn new(max_records: usize) -> Self {
        let records = |_| MemoryTable {
            by_id: DashMap::with_shard_amount(SHARDS),
            count: AtomicUsize::new(0),
            first_expiry: AtomicI64::new(i64::MAX),
        };
        Self {
            tables: Table::VARIANTS.iter().map(records).collect(),
            leaderboards: DashMap::with_shard_amount(SHARDS),
            max_records,
        }
    }

    fn table(&self, table: Table) -> &MemoryTable {
        &self.tables[table as usize]
    }

    async fn export_records(&self, table: Table, now: Moment, sink: &Sink) -> Stored<()> {
        for round in 0..LISTING_ROUNDS {
            for ids in ids_of(&self.table(table).by_id, round).chunks(Part::Records(table).page()) {
                let mut page = Vec::new();
                for key in ids.iter().map(|&id| Key { table, id }) {
                    page.extend(Exported::of_record(key, self.get(key, now).await)?);
                }
                sink.send(page).await?;
            }
        }
        Ok(())
    }

    async fn export_leaderboards(&self, now: Moment, sink: &Sink) -> Stored<()> {
        for leaderboard in (0..LISTING_ROUNDS).flat_map(|round| ids_of(&self.leaderboards, round)) {
            let mut start = Unbounded;
            let page_from = |start| {
                let live = self.leaderboards.get(&leaderboard).filter(|it| it.expires_at > now)?;
                let (scores, expires_at) = (live.scores.range((start, Unbounded)), live.expires_at);
                let new = |(&member, &score)| NewScore {
                    leaderboard,
                    member,
                    score: Some(score),
                    expires_at,
                };
                Some(scores.take(PAGE).map(new).collect::<Vec<_>>())
            };
            while let Some(page) = page_from(start)
                && let Some(last) = page.last()
            {
                start = Excluded(last.member);
                sink.send(page.into_iter().map(Exported::Score).collect()).await?;
            }
        }
        Ok(())
    }
}

/// A map's lock cannot be held across an `await`, so an export lists its ids first. Each round lists
/// one share of them, to bound the memory that this takes.
fn ids_of<V>(map: &DashMap<Id, V>, round: u8) -> Vec<Id> {
    map.iter().map(|entry| *entry.key()).filter(|id| id[0] % LISTING_ROUNDS == round).collect()
}

impl MemoryTable {
    fn swap(
        &self,
        id: Id,
        expected: Option<&[u8]>,
        new: Option<Record>,
        now: Moment,
        most: usize,
    ) -> Swap {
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
                let one_more = |count| (count < most).then(|| count + 1);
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

impl MemoryLeaderboard {
    fn new() -> Self {
        let (expires_at, scores, counts) = Default::default();
        Self { expires_at, scores, ranking: ranking::empty(), counts }
    }

    fn set(&mut self, NewScore { member, score, expires_at, .. }: NewScore) {
        self.expires_at = expires_at;
        if let Some(old) = self.scores.remove(&member) {
            self.ranking.remove(&(old, member));
            self.counts.entry(old.points).and_modify(|count| *count -= 1);
        }
        if let Some(score) = score {
            self.scores.insert(member, score);
            self.ranking.insert((score, member));
            *self.counts.entry(score.points).or_default() += 1;
        }
        self.counts.retain(|_, count| *count > 0);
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
        cap: Cap,
    ) -> Stored<Swap> {
        let is_capped = cap == Cap::Applies && key.table.is_capped();
        let most = if is_capped { self.max_records } else { usize::MAX };
        Ok(self.table(key.table).swap(key.id, expected, new, now, most))
    }

    async fn fullness(&self) -> Stored<Vec<Fullness>> {
        Ok(Fullness::of_tables(&self.count_records().await?, self.max_records as u64))
    }

    async fn space(&self) -> Stored<Space> {
        let bytes = |records: &MemoryTable| -> u64 {
            records.by_id.iter().map(|record| record.bytes.len() as u64).sum()
        };
        let room = MAX_FILE_BYTES.saturating_sub(bytes(self.table(Table::Files)));
        Ok(Space { used: self.tables.iter().map(bytes).sum(), room: Some(room) })
    }

    async fn prolong(&self, key: Key, until: Moment, now: Moment) -> Stored<bool> {
        let record =
            self.table(key.table).by_id.get_mut(&key.id).filter(|record| record.expires_at > now);
        Ok(record.map(|mut record| record.expires_at = record.expires_at.max(until)).is_some())
    }

    async fn set_score(&self, new: NewScore, _: Moment) -> Stored<()> {
        self.leaderboards.entry(new.leaderboard).or_insert_with(MemoryLeaderboard::new).set(new);
        self.leaderboards.remove_if(&new.leaderboard, |_, it| it.scores.is_empty());
        Ok(())
    }

    async fn top(&self, leaderboard: Id, places: Range<usize>) -> Stored<Vec<(Id, Score)>> {
        let best = |_: &Id, leaderboard: &MemoryLeaderboard| {
            let ranked = places.map_while(|place| leaderboard.ranking.get_index(place));
            ranked.map(|&(score, member)| (member, score)).collect()
        };
        Ok(self.leaderboards.view(&leaderboard, best).unwrap_or_default())
    }

    async fn after(
        &self,
        leaderboard: Id,
        (member, score): (Id, Score),
        count: usize,
    ) -> Stored<Vec<(Id, Score)>> {
        let rest = |_: &Id, MemoryLeaderboard { ranking, .. }: &MemoryLeaderboard| {
            let from =
                ranking.rank(&(score, member)) + usize::from(ranking.contains(&(score, member)));
            let ranked = (from..from + count).map_while(|place| ranking.get_index(place));
            ranked.map(|&(score, member)| (member, score)).collect()
        };
        Ok(self.leaderboards.view(&leaderboard, rest).unwrap_or_default())
    }

    async fn score(&self, leaderboard: Id, member: Id) -> Stored<Option<Score>> {
        Ok(self.leaderboards.view(&leaderboard, |_, it| it.scores.get(&member).copied()).flatten())
    }

    async fn place(&self, leaderboard: Id, member: Id) -> Stored<Position> {
        let place =
            |_: &Id, MemoryLeaderboard { scores, ranking, .. }: &MemoryLeaderboard| Position {
                ahead: scores.get(&member).map(|&score| ranking.rank(&(score, member))),
                of: ranking.len(),
            };
        Ok(self.leaderboards.view(&leaderboard, place).unwrap_or_default())
    }

    async fn count_by_points(&self, leaderboard: Id) -> Stored<BTreeMap<u8, u64>> {
        Ok(self
            .leaderboards
            .view(&leaderboard, |_, leaderboard| leaderboard.counts.clone())
            .unwrap_or_default())
    }

    async fn check_ready(&self) -> Stored<()> {
        Ok(())
    }

    async fn export(&self, part: Part, now: Moment, sink: &Sink) -> Stored<()> {
        match part {
            Part::Records(table) => self.export_records(table, now, sink).await,
            Part::Leaderboards => self.export_leaderboards(now, sink).await,
        }
    }

    async fn count_records(&self) -> Stored<Vec<(&'static str, u64)>> {
        Ok(Table::VARIANTS
            .iter()
            .map(|&table| (table.into(), self.table(table).count.load(Relaxed) as u64))
            .collect())
    }

    async fn sweep(&self, now: Moment) -> Stored<()> {
        self.tables.iter().for_each(|records| records.sweep(now));
        self.leaderboards.retain(|_, leaderboard| leaderboard.expires_at > now);
        Ok(())
    }
}
