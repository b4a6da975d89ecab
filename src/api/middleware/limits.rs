//! Rate limits for each address: on requests, and on the records that they make.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Data;
use governor::clock::Clock as _;
use governor::middleware::NoOpMiddleware;
use governor::nanos::Nanos;
use governor::state::keyed::DashMapStateStore;
use governor::{Quota, RateLimiter};

use super::address::{TrustedProxies, network};
use super::bearer::bearer;
use super::connections;
use crate::api::problem;
use crate::api::settings::HttpSettings;
use crate::play::Play;
use crate::refusal::{Code, Refusal};

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(20).unwrap();
const HOUR: Duration = Duration::from_secs(60 * 60);
/// Addresses are hashed to this many buckets, so that no flood of addresses can fill memory.
const BUCKETS: u64 = 1 << 20;

/// Monotonic, since a step back of the wall clock would lock out every recent address.
#[derive(Clone)]
struct PlayClock(Arc<Play>);

impl governor::clock::Clock for PlayClock {
    type Instant = Nanos;

    fn now(&self) -> Nanos {
        self.0.clock.monotonic().into()
    }
}

type Limiter = RateLimiter<u32, DashMapStateStore<u32>, PlayClock, NoOpMiddleware<Nanos>>;

pub struct Limits {
    play: Arc<Play>,
    proxies: TrustedProxies,
    hasher: RandomState,
    burst: u32,
    /// Both are `None` where limits are off.
    requests: Option<Limiter>,
    records: Option<Limiter>,
}

/// Refuses a request whose address has too many connections, or has sent too many requests.
pub async fn admit(
    limits: Data<Limits>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let head = request.request();
    let admitted = connections::check(&limits.play, head).and_then(|()| match head.path() {
        "/healthz" | "/readyz" => Ok(()),
        _ => limits.charge_requests(head, NonZeroU32::MIN),
    });
    if let Err(refusal) = admitted {
        let response = problem::respond(head, &refusal);
        return Ok(request.into_response(response));
    }
    next.call(request).await
}

impl Limits {
    pub fn new(play: &Arc<Play>, settings: &HttpSettings) -> Self {
        let limiter = |quota: Option<Quota>| {
            let burst = NonZeroU32::new(settings.rate_limit)?.saturating_mul(BURST_SECONDS);
            Some(RateLimiter::dashmap_with_clock(
                quota?.allow_burst(burst),
                PlayClock(Arc::clone(play)),
            ))
        };
        let records_an_hour = settings.rate_limit.saturating_mul(BURST_SECONDS.get());
        Self {
            play: Arc::clone(play),
            proxies: settings.trusted_proxies.clone(),
            hasher: RandomState::new(),
            burst: settings.rate_limit.saturating_mul(BURST_SECONDS.get()),
            requests: limiter(NonZeroU32::new(settings.rate_limit).map(Quota::per_second)),
            records: limiter(HOUR.checked_div(records_an_hour).and_then(Quota::with_period)),
        }
    }

    /// Forgets the addresses whose allowance is whole again.
    pub fn sweep(&self) {
        for limiter in self.requests.iter().chain(&self.records) {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }

    /// Stands for the request's address. `None` for the operator.
    fn bucket(&self, request: &HttpRequest) -> Option<u32> {
        if bearer(request).is_some_and(|offered| self.play.credentials.is_operator_key(offered)) {
            return None;
        }
        let address = self.proxies.client(request).map(network);
        Some((self.hasher.hash_one(address) % BUCKETS) as u32)
    }

    fn charge_requests(&self, request: &HttpRequest, count: NonZeroU32) -> Result<(), Refusal> {
        self.charge(self.requests.as_ref(), request, count, "sent too many requests")
    }

    /// Makes the request count as `price` in all, or as the whole burst if that is less: governor
    /// would let a larger charge through for nothing. Gives what stands for the request's address,
    /// unless it is the operator's.
    pub fn charge_as(&self, request: &HttpRequest, price: u32) -> Result<Option<u32>, Refusal> {
        // `admit` has counted one.
        if let Some(rest) = NonZeroU32::new(price.min(self.burst).saturating_sub(1)) {
            self.charge_requests(request, rest)?;
        }
        Ok(self.bucket(request))
    }

    pub fn charge_record(&self, request: &HttpRequest) -> Result<(), Refusal> {
        let offence = "made too many games, challenges, rooms and players this hour";
        self.charge(self.records.as_ref(), request, NonZeroU32::MIN, offence)
    }

    fn charge(
        &self,
        limiter: Option<&Limiter>,
        request: &HttpRequest,
        count: NonZeroU32,
        offence: &str,
    ) -> Result<(), Refusal> {
        let Some((limiter, bucket)) =
            limiter.and_then(|limiter| Some((limiter, self.bucket(request)?)))
        else {
            return Ok(());
        };
        let Ok(Err(refused)) = limiter.check_key_n(&bucket, count) else { return Ok(()) };
        let seconds =
            refused.wait_time_from(limiter.clock().now()).as_secs_f64().ceil().max(1.0) as u32;
        // The next try pays `admit` again before it comes to a larger charge.
        let seconds = seconds.saturating_add(u32::from(count.get() > 1));
        let detail = format!("This address has {offence}. Try again in {seconds} s.");
        Err(Refusal::new(Code::RateLimited, detail).retry_after(seconds))
    }
}
