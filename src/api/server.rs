//! The HTTP server.

use std::io;
use std::net::TcpListener;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use actix_web::dev::Server;
use actix_web::middleware::from_fn;
use actix_web::{App, HttpServer, web};

use super::handlers::docs::Spec;
use super::handlers::health::get_metrics_with_no_key;
use super::middleware::admit::{Gate, admit};
use super::middleware::connections::Connections;
use super::middleware::observe::observe;
use super::settings::{HttpSettings, WRITE_BUFFER_BYTES};
use super::{routes, spec};
use crate::limits::{Ledgers, LimitSettings};
use crate::play::Play;

const HEAD_TIMEOUT: Duration = Duration::from_secs(5);
const SWEEP_LIMITS_EVERY: Duration = Duration::from_secs(10);
/// A few scrapers need no more, and they must leave the players their share of open files.
const METRICS_CONNECTIONS: usize = 64;
/// Long enough for a stalled body to time out, and within the 10 s that Docker waits.
const SHUTDOWN_SECONDS: u64 = 8;

/// Serves on `listener` until `stop` resolves, and then ends its streams and finishes the requests in
/// flight.
pub fn serve(
    play: Arc<Play>,
    settings: HttpSettings,
    listener: TcpListener,
    stop: impl Future<Output = ()> + Send + 'static,
) -> io::Result<Server> {
    let HttpSettings { workers, idle_timeout, rate_limit, record_limit, max_unread_bytes, .. } =
        settings;
    let limits = LimitSettings { rate_limit, record_limit, max_unread_bytes };
    let ledgers = Arc::new(Ledgers::new(play.clock.clone(), limits));
    let connections = Connections::new(&settings);

    let swept = ledgers.clone();
    actix_web::rt::spawn(async move {
        loop {
            tokio::time::sleep(SWEEP_LIMITS_EVERY).await;
            swept.sweep();
        }
    });
    let (hearing, stopping, counted) = (play.clone(), play.clone(), connections.clone());
    actix_web::rt::spawn(async move { hearing.replicas.listen().await });
    let stop = async move {
        stop.await;
        stopping.watching.end_all_streams();
    };
    let app = move || {
        let (proxies, metrics) = (settings.trusted_proxies.clone(), play.metrics.clone());
        let gate = Rc::new(Gate { play: play.clone(), proxies, ledgers: ledgers.clone() });
        App::new()
            .app_data(web::Data::from(Arc::clone(&play)))
            .app_data(settings.clone())
            .app_data(gate.clone())
            .app_data(counted.clone())
            .app_data(web::Data::new(Spec(spec::openapi_json)))
            .configure(|app| routes::configure(app, settings.serves_page))
            .wrap(from_fn(move |request, next| admit(gate.clone(), request, next)))
            .wrap(settings.cors_origins.middleware())
            .wrap(from_fn(move |request, next| observe(metrics.clone(), request, next)))
    };
    let server = HttpServer::new(app)
        .on_connect(move |stream, data| connections.on_connect(stream, data))
        .workers(workers)
        // An event must not wait for the last one to be acknowledged.
        .tcp_nodelay(true)
        .h1_write_buffer_size(WRITE_BUFFER_BYTES)
        .keep_alive(idle_timeout)
        .client_request_timeout(HEAD_TIMEOUT)
        .shutdown_signal(stop)
        .shutdown_timeout(SHUTDOWN_SECONDS);
    Ok(server.listen(listener)?.run())
}

/// Serves `/metrics` alone, to anyone who reaches `listener`, until its handle stops it.
pub fn serve_metrics(play: Arc<Play>, listener: TcpListener) -> io::Result<Server> {
    let app = move || {
        App::new()
            .app_data(web::Data::from(Arc::clone(&play)))
            .route("/metrics", web::get().to(get_metrics_with_no_key))
    };
    let server = HttpServer::new(app).workers(1).max_connections(METRICS_CONNECTIONS);
    Ok(server.disable_signals().listen(listener)?.run())
}
