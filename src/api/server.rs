//! The HTTP server.

use std::io;
use std::net::TcpListener;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::{Server, ServiceRequest, fn_service};
use actix_web::middleware::from_fn;
use actix_web::{App, HttpServer, web};

use super::limits::Limits;
use super::router::{Route, at_once, dispatch};
use super::{CorsOrigins, TrustedProxies, docs, observe, problem, routes};
use crate::play::Play;

/// Longer than the idle timeout of common proxies, which would else reuse a connection as it closes.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
const SWEEP_LIMITS_EVERY: Duration = Duration::from_secs(10);
/// Long enough for a stalled body to time out, and within the 10 s that Docker waits.
const SHUTDOWN_SECONDS: u64 = 8;

#[derive(Clone, Debug)]
pub struct HttpSettings {
    pub workers: usize,
    pub cors_origins: CorsOrigins,
    /// Requests a second for an address; 0 is no limit.
    pub rate_limit: u32,
    pub trusted_proxies: TrustedProxies,
    pub serves_page: bool,
    /// How long a request's body may take to arrive.
    pub body_timeout: Duration,
}

impl Default for HttpSettings {
    fn default() -> Self {
        Self {
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            cors_origins: CorsOrigins::Any,
            rate_limit: 0,
            trusted_proxies: TrustedProxies::default(),
            serves_page: true,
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
    let (limits, workers) = (web::Data::new(Limits::new(&play, &settings)), settings.workers);
    let swept = limits.clone();
    actix_web::rt::spawn(async move {
        loop {
            tokio::time::sleep(SWEEP_LIMITS_EVERY).await;
            swept.sweep();
        }
    });
    let app = move || {
        let page = super::web::routes().into_iter().filter(|_| settings.serves_page);
        let routes: Rc<[Route]> = routes::all().chain(docs::routes()).chain(page).collect();
        let gate = limits.clone();
        let answer = move |request: ServiceRequest| {
            let (request, payload) = request.into_parts();
            match gate.admit(&request) {
                Ok(()) => dispatch(&routes, request, payload),
                Err(refusal) => at_once(problem::respond(&request, &refusal), request),
            }
        };
        App::new()
            .app_data(web::Data::from(Arc::clone(&play)))
            .app_data(settings.clone())
            .app_data(limits.clone())
            .default_service(fn_service(answer))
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
