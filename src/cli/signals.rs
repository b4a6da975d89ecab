//! What a server does on a signal: it stops, or reloads the operator's packs and site.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use crate::pack::Sources;
use crate::play::Play;

/// Resolves on SIGTERM or SIGINT. Actix by itself would take SIGINT for a forced stop.
#[cfg(unix)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        tracing::info!("finishing the requests in flight");
    })
}

/// Windows itself ends the process some seconds after its console is closed or the system shuts down.
#[cfg(windows)]
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut broken) = (ctrl_c()?, ctrl_break()?);
    let (mut closed, mut shut_down) = (ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = broken.recv() => {}
            _ = closed.recv() => {}
            _ = shut_down.recv() => {}
        }
        tracing::info!("finishing the requests in flight");
    })
}

#[cfg(unix)]
pub fn reload_on_hangup(
    play: Arc<Play>,
    sources: Sources,
    site: Option<PathBuf>,
) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut hangups, sources) = (signal(SignalKind::hangup())?, Arc::new(sources));
    actix_web::rt::spawn(async move {
        while hangups.recv().await.is_some() {
            if let Err(cause) = super::packs::reload(&play, Arc::clone(&sources)).await {
                tracing::error!(%cause, "the packs were not reloaded");
            }
            if let Some(folder) = site.clone()
                && let Err(cause) = super::site::reload(&play, folder).await
            {
                tracing::error!(%cause, "the site was not reloaded");
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn reload_on_hangup(_: Arc<Play>, _: Sources, _: Option<PathBuf>) -> io::Result<()> {
    Ok(())
}
