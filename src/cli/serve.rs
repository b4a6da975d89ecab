//! `guessd` with no command.

use std::io::ErrorKind;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use super::flags::ServeFlags;
use super::{Failure, keys, logs, packs};
use crate::api::{self, HttpSettings};
use crate::clock::SystemClock;
use crate::pack::Sources;
use crate::play::{Play, Settings};
use crate::secret::ServerKey;
use crate::store::MemoryStore;

const SWEEP_EVERY: Duration = Duration::from_secs(1);

pub fn run(flags: ServeFlags) -> Result<(), Failure> {
    logs::start(flags.log);
    let key =
        keys::read("GUESSD_SECRET_KEY")?.map_or_else(ServerKey::random, |key| ServerKey::new(&key));
    let sources = Sources::new(&flags.builtin_packs, flags.packs)?;
    let shelf = packs::load(&sources)?;
    let listener = bind(flags.listen.address()?)?;

    let store = Arc::new(MemoryStore::new(flags.max_records));
    let play = Arc::new(Play::new(
        store,
        Arc::new(SystemClock),
        key,
        shelf,
        Settings { game_ttl: flags.game_ttl },
    ));
    let defaults = HttpSettings::default();
    let http = HttpSettings {
        workers: flags.workers.unwrap_or(defaults.workers),
        cors_origins: flags.cors_origins,
        ..defaults
    };

    actix_web::rt::System::new().block_on(async {
        let address = listener.local_addr()?;
        let server = api::serve(Arc::clone(&play), http, listener, stop_signal()?)?;
        packs::reload_on_hangup(Arc::clone(&play), sources)?;
        tracing::info!(packs = play.shelf().packs().count(), "listening on http://{address}");
        actix_web::rt::spawn(sweep_forever(play));
        server.await?;
        tracing::info!("stopped");
        Ok(())
    })
}

fn bind(address: SocketAddr) -> Result<TcpListener, Failure> {
    TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            format!("cannot listen on {address}: the port is taken; choose another with --listen")
                .into()
        }
        _ => format!("cannot listen on {address}: {error}").into(),
    })
}

async fn sweep_forever(play: Arc<Play>) {
    loop {
        tokio::time::sleep(SWEEP_EVERY).await;
        // A failure has been logged, and the next sweep tries again.
        _ = play.sweep().await;
    }
}

/// Actix by itself takes SIGINT for a forced stop.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        tracing::info!("finishing the requests in flight");
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
