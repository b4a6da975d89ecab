//! Keeps an issuer's keys at hand. While they cannot be read, those that are known go on working.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use jsonwebtoken::{DecodingKey, Header};
use moka::sync::Cache;
use tokio::sync::{Mutex, OwnedMutexGuard};
use uuid::Uuid;

use super::key_set::{KeySource, PublicKey};
use crate::clock::{Clock, Moment};
use crate::refusal::{Code, Refusal, Result};

/// Anyone can send a JWT that names an unknown key, so such JWTs cause one reading in this time.
const PAUSE: Duration = Duration::from_secs(10);
const JWTS_REMEMBERED: u64 = 100_000;

/// What a JWT with a right signature, issuer and audience says.
#[derive(Clone, Copy)]
pub struct Verified {
    pub account: Uuid,
    pub valid_from: Moment,
    pub expires_at: Moment,
}

pub struct KnownKeys {
    keys: Vec<PublicKey>,
    /// By each JWT's SHA-256. The cache is replaced with the keys, so that no JWT outlives the key that
    /// signed it.
    pub verified: Cache<[u8; 32], Verified>,
}

#[derive(Default)]
struct Readings {
    last_asked_for: Option<Duration>,
    has_failed: bool,
}

pub struct Keys {
    source: KeySource,
    clock: Arc<dyn Clock>,
    known: Arc<RwLock<Arc<KnownKeys>>>,
    /// Held during a reading.
    readings: Arc<Mutex<Readings>>,
}

impl KnownKeys {
    fn new(keys: Vec<PublicKey>) -> Arc<Self> {
        Arc::new(Self { keys, verified: Cache::new(JWTS_REMEMBERED) })
    }

    pub fn for_checking(&self, header: &Header) -> impl Iterator<Item = DecodingKey> {
        self.keys.iter().filter_map(|key| key.for_checking(header))
    }
}

impl Keys {
    pub fn new(source: KeySource, clock: Arc<dyn Clock>) -> Self {
        let known = Arc::new(RwLock::new(KnownKeys::new(Vec::new())));
        Self { source, clock, known, readings: Arc::default() }
    }

    pub fn known(&self) -> Arc<KnownKeys> {
        Arc::clone(&self.known.read().unwrap_or_else(PoisonError::into_inner))
    }

    /// The keys. If none fits `header` they are read again, but at most once in each `PAUSE`.
    pub async fn for_header(&self, header: &Header) -> Result<Arc<KnownKeys>> {
        let if_fitting =
            || Some(self.known()).filter(|it| it.for_checking(header).next().is_some());
        if let Some(known) = if_fitting() {
            return Ok(known);
        }
        let mut readings = Arc::clone(&self.readings).lock_owned().await;
        let now = self.clock.monotonic();
        if let Some(known) = if_fitting() {
            return Ok(known);
        }
        if readings.last_asked_for.is_none_or(|then| now >= then + PAUSE) {
            readings.last_asked_for = Some(now);
            self.read(readings).await?;
        } else if readings.has_failed {
            return Err(unreadable());
        }
        Ok(self.known())
    }

    pub async fn refresh(&self) -> Result<()> {
        self.read(Arc::clone(&self.readings).lock_owned().await).await
    }

    /// It goes on to its end even if the request that began it is given up.
    async fn read(&self, mut readings: OwnedMutexGuard<Readings>) -> Result<()> {
        let (source, known) = (self.source.clone(), Arc::clone(&self.known));
        let read = move || {
            let keys = source.read();
            readings.has_failed = keys.is_err();
            let keys = keys.map_err(|cause| unreadable().caused_by(cause))?;
            let mut known = known.write().unwrap_or_else(PoisonError::into_inner);
            if known.keys != keys {
                *known = KnownKeys::new(keys);
            }
            Ok(())
        };
        tokio::task::spawn_blocking(read).await.map_err(Refusal::internal)?
    }
}

fn unreadable() -> Refusal {
    let detail = "The JWT's key is not known yet, and its issuer's keys cannot be read. Try again.";
    Refusal::new(Code::Busy, detail).retry_after(PAUSE.as_secs() as u32)
}
