//! How the HTTP server is set up.

use std::time::Duration;

use actix_web::HttpRequest;

use super::middleware::address::TrustedProxies;
use super::middleware::cors::CorsOrigins;
use crate::refusal::Refusal;

/// Actix gives each connection a buffer of 8 KB, and adds another piece of a stream while the
/// buffer holds less than this. So with pieces no larger than this, the buffer never grows.
pub const WRITE_BUFFER_BYTES: usize = 4000;

pub const DEFAULT_RATE_LIMIT: u32 = 1000;
pub const DEFAULT_RECORD_LIMIT: u32 = 20_000;
/// A browser opens six, so this is for a school of 500 and some more.
pub const DEFAULT_CONNECTIONS_PER_ADDRESS: u32 = 4096;

#[derive(Clone, Debug)]
pub struct HttpSettings {
    pub workers: usize,
    pub cors_origins: CorsOrigins,
    /// Requests a second for an address. At 0, no limit here applies.
    pub rate_limit: u32,
    /// New games a day for an address; 0 is no limit.
    pub record_limit: u32,
    /// 0 is no limit.
    pub max_connections_per_address: u32,
    /// How much of its answers an address may leave in our memory.
    pub max_unread_bytes: usize,
    pub trusted_proxies: TrustedProxies,
    pub serves_page: bool,
    /// How long a request's body may take to arrive.
    pub body_timeout: Duration,
    /// Longer than the idle timeouts of common proxies, so that none reuses a connection just as we
    /// close it.
    pub idle_timeout: Duration,
    /// How often a stream of events says that it is alive.
    pub heartbeat: Duration,
}

impl HttpSettings {
    /// With the limits that the flags have by default.
    pub fn limited() -> Self {
        Self {
            rate_limit: DEFAULT_RATE_LIMIT,
            record_limit: DEFAULT_RECORD_LIMIT,
            max_connections_per_address: DEFAULT_CONNECTIONS_PER_ADDRESS,
            ..Self::default()
        }
    }

    pub(super) fn of(request: &HttpRequest) -> Result<&Self, Refusal> {
        request.app_data().ok_or_else(|| Refusal::internal("the app has no settings"))
    }
}

impl Default for HttpSettings {
    fn default() -> Self {
        Self {
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            cors_origins: CorsOrigins::Any,
            rate_limit: 0,
            record_limit: 0,
            max_connections_per_address: 0,
            max_unread_bytes: 256 << 20,
            trusted_proxies: TrustedProxies::default(),
            serves_page: true,
            body_timeout: Duration::from_secs(5),
            idle_timeout: Duration::from_secs(75),
            heartbeat: Duration::from_secs(15),
        }
    }
}
