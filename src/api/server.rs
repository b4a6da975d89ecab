//! The HTTP server.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::Server;
use actix_web::middleware::from_fn;
use actix_web::{App, HttpServer, web};

use super::{CorsOrigins, observe, routes};
use crate::play::Play;

/// Longer than the idle timeout of common proxies, which would else reuse a connection as it closes.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
/// Long enough for a stalled body to time out, and within the 10 s that Docker waits.
const SHUTDOWN_SECONDS: u64 = 8;

#[derive(Clone, Debug)]
pub struct HttpSettings {
    pub workers: usize,
    pub cors_origins: CorsOrigins,
    /// How long a request's body may take to arrive.
    pub body_timeout: Duration,
}

impl Default for HttpSettings {
    fn default() -> Self {
        Self {
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            cors_origins: CorsOrigins::Any,
            body_timeout: Duration::from_secs(5),
        }
    }
}

/// Serves on `listener` until `stop` resolves, and then finishes the requests in flight.
pub fn serve(
    play: Arc<Play>,
    settings: HttpSettings,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<Server> {
    let (table, workers) = (routes::table(), settings.workers);
    let app = move || {
        App::new()
            .app_data(web::Data::from(Arc::clone(&play)))
            .app_data(settings.clone())
            .configure(|config| routes::configure(config, &table))
            .wrap(settings.cors_origins.middleware())
            .wrap(from_fn(observe::observe))
    };
    let server = HttpServer::new(app)
        .workers(workers)
        .keep_alive(KEEP_ALIVE)
        .client_request_timeout(HEAD_TIMEOUT)
        .shutdown_signal(stop)
        .shutdown_timeout(SHUTDOWN_SECONDS);
    Ok(server.listen(listener)?.run())
}
