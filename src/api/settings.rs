//! How the HTTP server is set up.

use std::time::Duration;

use actix_web::HttpRequest;

use super::middleware::address::TrustedProxies;
use super::middleware::cors::CorsOrigins;
use crate::refusal::Refusal;

/// Actix gives each connection 8 KB, and lets it fill this far before one more piece of a stream. So
/// with pieces no larger, the buffer never grows.
pub const WRITE_BUFFER_BYTES: usize = 4000;

#[derive(Clone, Debug)]
pub struct HttpSettings {
    pub workers: usize,
    pub cors_origins: CorsOrigins,
    /// Requests a second for an address; 0 is no limit.
    pub rate_limit: u32,
    /// 0 is no limit, and there is none while `rate_limit` is 0.
    pub max_connections_per_address: u32,
    pub trusted_proxies: TrustedProxies,
    pub serves_page: bool,
    /// How long a request's body may take to arrive.
    pub body_timeout: Duration,
    /// Longer than that of common proxies, which would else reuse a connection as it closes.
    pub idle_timeout: Duration,
    /// How often a stream of events says that it is alive.
    pub heartbeat: Duration,
}

impl HttpSettings {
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
            max_connections_per_address: 0,
            trusted_proxies: TrustedProxies::default(),
            serves_page: true,
            body_timeout: Duration::from_secs(5),
            idle_timeout: Duration::from_secs(75),
            heartbeat: Duration::from_secs(15),
        }
    }
}
