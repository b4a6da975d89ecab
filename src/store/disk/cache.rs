//! The records in use, kept in memory in front of the disk. It holds only what has been synced.
//!
//! The writer puts each change here once it is synced, and before it is answered. A reader that
//! finds nothing takes a ticket, reads the disk, and leaves what it read only if its ticket is still
//! in place. So a slow reader never puts an old record over a newer one.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use dashmap::{DashMap, Entry};

use crate::store::error::Stored;
use crate::store::model::{Key, Record};

pub struct Cache {
    slots: DashMap<Key, Slot>,
    bytes: AtomicUsize,
    max_bytes: usize,
    next_ticket: AtomicU64,
}

struct Slot {
    state: SlotState,
    /// Whether it has been used since `make_room` last dropped slots.
    was_used: AtomicBool,
}

enum SlotState {
    /// What the disk has, which may have expired.
    Known(Option<Record>),
    BeingRead {
        ticket: u64,
    },
}

impl Slot {
    fn new(state: SlotState) -> Self {
        // Anyone can ask for records that do not exist, so those are the first to go.
        let was_used = matches!(state, SlotState::Known(Some(_))).into();
        Self { state, was_used }
    }

    /// The slot's own size counts twice, since the map keeps about as many places free as it fills.
    fn bytes(&self) -> usize {
        let in_the_map = 2 * size_of::<(Key, Self)>();
        match &self.state {
            SlotState::Known(Some(record)) => in_the_map + record.bytes.len(),
            _ => in_the_map,
        }
    }
}

impl Cache {
    pub fn new(max_bytes: usize) -> Self {
        let (slots, bytes, next_ticket) = Default::default();
        Self { slots, bytes, max_bytes, next_ticket }
    }

    /// `None` if only the disk can tell. This alone may be called on a request's thread.
    pub fn get(&self, key: Key) -> Option<Option<Record>> {
        let slot = self.slots.get(&key)?;
        let SlotState::Known(record) = &slot.state else { return None };
        slot.was_used.store(true, Relaxed);
        Some(record.clone())
    }

    /// No lock is held while `read_disk` runs.
    pub fn get_or_read(
        &self,
        key: Key,
        read_disk: impl FnOnce() -> Stored<Option<Record>>,
    ) -> Stored<Option<Record>> {
        let ticket = self.next_ticket.fetch_add(1, Relaxed);
        let entry = self.slots.entry(key);
        if let Entry::Occupied(slot) = &entry
            && let SlotState::Known(record) = &slot.get().state
        {
            return Ok(record.clone());
        }
        self.fill(entry, SlotState::BeingRead { ticket });

        let read = read_disk();
        if let (Ok(record), Entry::Occupied(slot)) = (&read, self.slots.entry(key))
            && matches!(slot.get().state, SlotState::BeingRead { ticket: held } if held == ticket)
        {
            self.fill(Entry::Occupied(slot), SlotState::Known(record.clone()));
        }
        self.make_room();
        read
    }

    /// For the writer, once `record` is synced.
    pub fn put(&self, key: Key, record: Record) {
        self.fill(self.slots.entry(key), SlotState::Known(Some(record)));
        self.make_room();
    }

    pub fn forget(&self, key: Key) {
        if let Some((_, slot)) = self.slots.remove(&key) {
            self.bytes.fetch_sub(slot.bytes(), Relaxed);
        }
    }

    pub fn forget_all(&self) {
        self.forget_each(|_| true);
    }

    fn fill(&self, entry: Entry<Key, Slot>, state: SlotState) {
        let new = Slot::new(state);
        self.bytes.fetch_add(new.bytes(), Relaxed);
        match entry {
            Entry::Occupied(mut old) => _ = self.bytes.fetch_sub(old.insert(new).bytes(), Relaxed),
            Entry::Vacant(place) => _ = place.insert(new),
        }
    }

    /// Drops what has not been used since the last time, and then any others until a quarter is free.
    fn make_room(&self) {
        if self.bytes.load(Relaxed) > self.max_bytes {
            self.forget_each(|slot| !slot.was_used.swap(false, Relaxed));
            self.forget_each(|_| self.bytes.load(Relaxed) > self.max_bytes / 4 * 3);
        }
    }

    fn forget_each(&self, should_go: impl Fn(&Slot) -> bool) {
        self.slots.retain(|_, slot| {
            let goes = should_go(slot);
            if goes {
                self.bytes.fetch_sub(slot.bytes(), Relaxed);
            }
            !goes
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::Moment;
    use crate::store::model::Table;

    fn key(n: u128) -> Key {
        Key { table: Table::Games, id: n.to_be_bytes() }
    }

    fn record(byte: u8) -> Record {
        Record { bytes: [byte; 100].into(), expires_at: Moment::NEVER }
    }

    /// What the cache has after a read of `record(1)`, during which `meanwhile` happens.
    fn after_a_slow_read(meanwhile: impl FnOnce(&Cache)) -> Option<Option<Record>> {
        let cache = Cache::new(10_000);
        let read = cache.get_or_read(key(0), || {
            meanwhile(&cache);
            Ok(Some(record(1)))
        });
        assert_eq!(read.unwrap(), Some(record(1)));
        cache.get(key(0))
    }

    #[test]
    fn a_slow_read_never_hides_a_later_change() {
        assert_eq!(after_a_slow_read(|_| {}), Some(Some(record(1))));
        assert_eq!(after_a_slow_read(|cache| cache.put(key(0), record(2))), Some(Some(record(2))));
        assert_eq!(after_a_slow_read(|cache| cache.forget(key(0))), None);
        assert_eq!(after_a_slow_read(Cache::forget_all), None);
        let later_read = |cache: &Cache| _ = cache.get_or_read(key(0), || Ok(Some(record(2))));
        assert_eq!(after_a_slow_read(later_read), Some(Some(record(2))));
    }

    #[test]
    fn it_stays_within_its_size() {
        let cache = Cache::new(10_000);
        for n in 0..1000 {
            cache.put(key(n), record(1));
            cache.get_or_read(key(n / 2), || Ok(Some(record(1)))).unwrap();
            let held: usize = cache.slots.iter().map(|slot| slot.bytes()).sum();
            assert!(held <= 10_000 && held == cache.bytes.load(Relaxed), "{held}");
        }
    }

    #[test]
    fn a_game_in_play_outlasts_any_number_of_requests_for_games_that_do_not_exist() {
        let cache = Cache::new(10_000);
        cache.put(key(0), record(1));
        for n in 1..1000 {
            cache.get_or_read(key(n), || Ok(None)).unwrap();
            assert_eq!(cache.get(key(0)), Some(Some(record(1))));
        }
    }
}
