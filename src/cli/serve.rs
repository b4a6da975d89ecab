//! `guessd` with no command.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use actix_web::dev::ServerHandle;
use socket2::{Domain, Socket, Type};

use super::flags::ServeFlags;
use super::output::Failure;
use super::store::{OpenedStore, StoreLocation};
use super::{console, logs, packs, signals, site, upkeep};
use crate::api::{self, HttpSettings};
use crate::clock::SystemClock;
use crate::migrate::migrate;
use crate::pack::Sources;
use crate::play::{Play, Settings, Signup};

const BACKLOG: i32 = 4096;

pub fn run(flags: ServeFlags) -> Result<(), Failure> {
    // By default freed memory goes back to the system seconds later, and only if the thread that
    // freed it is still at work. An idle server would keep all that it took to start.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    let log = logs::start(flags.log);
    // The usual soft limit of 1,024 files would let a few stalled clients shut out all others.
    let open_files = rlimit::increase_nofile_limit(1 << 20).unwrap_or(1024);
    let system = actix_web::rt::System::new();
    system.runtime().spawn(logs::warn_of_dropped_lines(&log));
    system.block_on(serve(flags, open_files))
}

async fn serve(flags: ServeFlags, open_files: u64) -> Result<(), Failure> {
    let trusted_proxies = match flags.client_ip_header {
        None => flags.trusted_proxies,
        Some(name) => flags.trusted_proxies.with_client_header(name).ok_or(
            "--client-ip-header counts only from a trusted proxy; list yours in --trusted-proxies",
        )?,
    };
    let jwt = flags.jwt.settings()?;
    let location = StoreLocation::parse(&flags.store.location)?;
    let sources = Sources { builtin: flags.builtin_packs, folder: flags.packs };
    let pack_set = packs::load(&sources)?;
    let own_site = flags.site.as_deref().map(site::load).transpose()?;
    let listener = listen(flags.listen.address()?, "--listen")?;
    let metrics_listener =
        flags.metrics_listen.map(|it| listen(it, "--metrics-listen")).transpose()?;

    let OpenedStore { store, key, operator_key } =
        location.open(flags.max_records, &flags.certificate).await?;
    let has_operator = operator_key.is_some();
    if flags.signup == Signup::Operator && !has_operator && jwt.is_none() {
        return Err(
            "under --signup operator nobody could become a player; set GUESSD_OPERATOR_KEY".into(),
        );
    }
    let settings = Settings {
        game_ttl: flags.game_ttl,
        operator_key,
        signup: flags.signup,
        jwt,
        daily_zone: flags.daily_zone,
        backup_share: flags.backup_share,
    };
    let play = Arc::new(Play::new(store, Arc::new(SystemClock), key, pack_set, settings));
    migrate(&play).await.map_err(|reason| location.cannot_use(reason.into_cause()))?;
    play.upkeep.claim_store().await.map_err(|reason| location.cannot_use(reason))?;
    if let Some(own_site) = own_site {
        site::serve(&play, own_site).await;
    }
    match play.upkeep.keep_packs().await {
        // Games in play go on in a store that is full or damaged, and `keep_up` tries again.
        Err(refusal) => tracing::error!(
            cause = refusal.into_cause(),
            "the store does not have all of the packs"
        ),
        Ok(()) if play.packs.current().ids().is_empty() && !has_operator => {
            return Err("there is no pack to serve; give --packs a folder of packs, or choose --builtin-packs".into());
        }
        Ok(()) => {}
    }
    site::warn_of_missing_packs(&play);

    let defaults = HttpSettings::limited();
    let connections = defaults.max_connections_per_address.min((open_files / 4) as u32);
    let http = HttpSettings {
        workers: flags.workers.unwrap_or(defaults.workers),
        cors_origins: flags.cors_origins,
        rate_limit: flags.rate_limit,
        record_limit: flags.record_limit,
        max_connections_per_address: flags.max_connections_per_address.unwrap_or(connections),
        trusted_proxies,
        serves_page: !flags.no_web,
        ..defaults
    };
    let address = listener.local_addr()?;
    let server = api::serve(Arc::clone(&play), http, listener, signals::stop_signal()?)?;
    signals::reload_on_hangup(Arc::clone(&play), sources, flags.site)?;
    if matches!(location, StoreLocation::Memory) {
        tracing::warn!(
            "games and players are kept in memory, and will be lost when the server stops; to keep them, give --store a folder"
        );
    }
    let packs = play.packs.current().ids().len();
    tracing::info!(packs, store = location.name(), "listening on http://{address}");
    let metrics = metrics_listener.map(|it| serve_metrics(Arc::clone(&play), it)).transpose()?;
    if has_operator && !flags.no_web {
        console::show_link_on_terminal(&play, address).await;
    } else if !flags.no_web {
        tracing::info!("nobody can sign in to the console, since GUESSD_OPERATOR_KEY is not set");
    }
    actix_web::rt::spawn(upkeep::keep_up(Arc::clone(&play)));
    server.await?;
    if let Some(metrics) = metrics {
        metrics.stop(false).await;
    }
    _ = play.activity.write().await;
    tracing::info!("stopped");
    Ok(())
}

fn serve_metrics(play: Arc<Play>, listener: TcpListener) -> io::Result<ServerHandle> {
    let address = listener.local_addr()?;
    let server = api::serve_metrics(play, listener)?;
    let handle = server.handle();
    actix_web::rt::spawn(server);
    tracing::info!("metrics are open at http://{address}/metrics");
    Ok(handle)
}

/// `flag` is the one that gives the address.
fn listen(address: SocketAddr, flag: &str) -> Result<TcpListener, String> {
    bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            format!("cannot listen on {address}: the port is taken; choose another with {flag}")
        }
        _ => format!("cannot listen on {address}: {error}"),
    })
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    socket.set_reuse_address(cfg!(unix))?;
    // Actix has no timeout for a client that stops reading. Connections inherit this one.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(std::time::Duration::from_secs(30)))?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}
