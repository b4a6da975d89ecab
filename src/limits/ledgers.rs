//! What each address has used of its limits.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dashmap::DashMap;
use tokio::sync::Semaphore;

use super::rate::{Rate, WholeAt};
use crate::clock::{Clock, DAY};
use crate::refusal::{Facts, Refusal};

const BURST_SECONDS: u32 = 20;
/// Addresses are hashed to this many ledgers, so that no flood of addresses can fill memory.
const LEDGERS: u64 = 1 << 20;
/// A request is charged in full only once it is done, so this bounds how far an address overdraws.
const REQUESTS_AT_ONCE: usize = 64;

#[derive(Clone, Copy)]
pub enum Limit {
    Requests,
    /// Games, rooms and challenges, and all that the store grows by.
    Records,
    /// Players, and their places in groups. These may last for years.
    Players,
    Unread,
}

/// `rate_limit` and `record_limit` are the flags of those names, where 0 is no limit.
pub struct LimitSettings {
    pub rate_limit: u32,
    pub record_limit: u32,
    pub max_unread_bytes: usize,
}

pub struct Ledgers {
    clock: Arc<dyn Clock>,
    hasher: RandomState,
    by_number: DashMap<u32, Arc<Ledger>>,
    /// One for each `Limit`. `None` where the limit is off, and for `Unread`, which is not a rate.
    rates: [Option<Rate>; 4],
    pub(super) max_unread_bytes: usize,
}

pub struct Ledger {
    used: Mutex<Used>,
    pub turns: Arc<Semaphore>,
}

/// The arrays have an item for each `Limit`.
#[derive(Default)]
pub struct Used {
    pub whole_at: [WholeAt; 4],
    pub unread_bytes: usize,
    was_logged: [bool; 4],
}

impl Ledgers {
    pub fn new(clock: Arc<dyn Clock>, limits: LimitSettings) -> Self {
        let LimitSettings { rate_limit, record_limit, max_unread_bytes } = limits;
        let burst = rate_limit.saturating_mul(BURST_SECONDS);
        Self {
            clock,
            hasher: RandomState::new(),
            by_number: DashMap::new(),
            rates: [
                Rate::new(burst, Duration::from_secs(BURST_SECONDS.into())),
                Rate::new(record_limit, DAY),
                // A fortieth as many players a day as records, with ten days of them at once.
                Rate::new(record_limit.div_ceil(4), DAY * 10),
                None,
            ],
            max_unread_bytes,
        }
    }

    pub(super) fn rate(&self, limit: Limit) -> Option<Rate> {
        self.rates[limit as usize]
    }

    pub(super) fn now(&self) -> Duration {
        self.clock.monotonic()
    }

    pub(super) fn ledger(&self, network: Option<IpAddr>) -> Arc<Ledger> {
        let number = (self.hasher.hash_one(network) % LEDGERS) as u32;
        let new = || {
            let turns = Arc::new(Semaphore::new(REQUESTS_AT_ONCE));
            Arc::new(Ledger { used: Mutex::default(), turns })
        };
        Arc::clone(&self.by_number.entry(number).or_insert_with(new))
    }

    /// Forgets the addresses that have no request in hand, and whose allowances are whole again.
    pub fn sweep(&self) {
        let now = self.now();
        self.by_number.retain(|_, ledger| {
            Arc::strong_count(ledger) > 1 || ledger.used().whole_at.iter().any(|at| at.0 > now)
        });
        self.by_number.shrink_to_fit();
    }
}

impl Ledger {
    pub fn used(&self) -> MutexGuard<'_, Used> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Only the first refusal for each limit is logged, until `sweep` has forgotten this ledger.
    pub fn refuse(&self, address: Option<IpAddr>, limit: Limit, wait: Duration) -> Refusal {
        let seconds = wait.as_secs_f64().ceil().max(1.0) as u32;
        let (facts, offence, remedy) = match limit {
            Limit::Requests => {
                (Facts::TooManyRequests { seconds }, "sent too many requests", "raise --rate-limit")
            }
            Limit::Records => (
                Facts::TooManyRecords { seconds },
                "made too many games, challenges and rooms",
                "raise --record-limit",
            ),
            Limit::Players => (
                Facts::TooManyPlayers { seconds },
                "made too many players, or joined too many groups",
                "raise --record-limit",
            ),
            Limit::Unread => (
                Facts::TooMuchUnread { seconds },
                "left too much unread",
                "its network is too slow for your files",
            ),
        };
        if !std::mem::replace(&mut self.used().was_logged[limit as usize], true) {
            tracing::warn!(
                address = address.map(tracing::field::display),
                "limiting an address that has {offence}. If it is a crowd, {remedy}. If it is a proxy, see --trusted-proxies and --client-ip-header"
            );
        }
        let detail = format!("This address has {offence}. Try again in {seconds} s.");
        Refusal::of(facts, detail).retry_after(seconds)
    }
}
