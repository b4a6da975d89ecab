//! Finds a member's place on a leaderboard. The database cannot count the keys before a given key, so
//! each leaderboard that is asked about has a copy of its order in memory.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use moka::policy::EvictionPolicy;
use moka::sync::Cache;

use super::engine::Engine;
use super::keys;
use crate::store::error::Stored;
use crate::store::model::{Id, Position, Score};
use crate::store::ranking::{self, Ranking};

/// Across all copies. A member takes about 50 bytes.
const MEMBERS_COPIED: u32 = 1_000_000;
const LEAST_WEIGHT: u32 = 32;
/// This also bounds how many changes can wait for a copy that nobody reads.
const COPY_KEPT_FOR: Duration = Duration::from_secs(60 * 60);

pub struct Places(Cache<Id, Arc<Mirror>>);

/// A score that the database has changed. Applying one twice does no harm.
pub struct Moved {
    pub leaderboard: Id,
    pub member: Id,
    pub from: Option<Score>,
    pub to: Option<Score>,
}

#[derive(Default)]
struct Mirror {
    weight: u32,
    /// The writer only adds to these, and so never waits while `ranking` is read in.
    waiting: Mutex<Vec<Moved>>,
    ranking: Mutex<Option<Ranking>>,
}

impl Places {
    pub fn new() -> Self {
        let cache = Cache::builder().eviction_policy(EvictionPolicy::lru());
        let cache = cache.weigher(|_, mirror: &Arc<Mirror>| mirror.weight);
        Self(cache.max_capacity(MEMBERS_COPIED.into()).time_to_live(COPY_KEPT_FOR).build())
    }

    /// Call it once the change is in the database.
    pub fn note(&self, moved: Moved) {
        if let Some(mirror) = self.0.get(&moved.leaderboard) {
            mirror.waiting.lock().unwrap_or_else(PoisonError::into_inner).push(moved);
        }
    }

    /// For when the database is opened again, since a write that failed may then be there.
    pub fn forget_all(&self) {
        self.0.invalidate_all();
    }

    pub fn sweep(&self) {
        self.0.run_pending_tasks();
    }

    /// The first call for a leaderboard reads all of it.
    pub fn find(&self, engine: &Engine, leaderboard: Id, member: Id) -> Stored<Position> {
        let empty = || -> Stored<_> {
            let members: u64 = engine.count_by_points(leaderboard)?.values().sum();
            let weight = members.clamp(LEAST_WEIGHT.into(), MEMBERS_COPIED.into()) as u32;
            Ok(Arc::new(Mirror { weight, ..Mirror::default() }))
        };
        // The mirror is in the cache before its ranking is read from the database, and so misses no
        // change.
        let mirror = self.0.try_get_with(leaderboard, empty).map_err(Arc::unwrap_or_clone)?;
        let mut slot = mirror.ranking.lock().unwrap_or_else(PoisonError::into_inner);
        let ranking = slot.take().map_or_else(|| read_ranking(engine, leaderboard), Ok)?;
        let ranking = slot.insert(ranking);
        let waiting =
            std::mem::take(&mut *mirror.waiting.lock().unwrap_or_else(PoisonError::into_inner));
        for Moved { member, from, to, .. } in waiting {
            from.inspect(|&score| _ = ranking.remove(&(score, member)));
            to.inspect(|&score| _ = ranking.insert((score, member)));
        }
        let ahead = engine.score(leaderboard, member)?.map(|score| ranking.rank(&(score, member)));
        Ok(Position { ahead, of: ranking.len().max(ahead.map_or(0, |ahead| ahead + 1)) })
    }
}

fn read_ranking(engine: &Engine, leaderboard: Id) -> Stored<Ranking> {
    let mut ranking = ranking::empty();
    for entry in engine.data.prefix(keys::leaderboard(keys::RANKING, leaderboard, &[])) {
        let (member, score) = keys::parse_rank(&entry.key()?)?;
        ranking.insert((score, member));
    }
    Ok(ranking)
}
