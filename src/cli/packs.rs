//! Reads the operator's packs for a server: at the start, and on SIGHUP, which reloads the site too.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::output::{Failure, report_faults};
use crate::pack::{PackSet, Sources};
use crate::play::Play;

pub fn load(sources: &Sources) -> Result<PackSet, Failure> {
    let (packs, faults) = sources.load(&PackSet::default());
    faults.or(packs).map_err(|faults| report_faults(faults, "the server did not start"))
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
            if let Err(cause) = reload(&play, Arc::clone(&sources)).await {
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

#[cfg(unix)]
async fn reload(play: &Play, sources: Arc<Sources>) -> Result<(), Failure> {
    let previous = play.packs.current();
    let (packs, faults) = tokio::task::spawn_blocking(move || sources.load(&previous)).await?;
    for fault in faults.lines() {
        tracing::error!(fault, "a pack has a fault, and its new files are not served");
    }
    play.packs.replace(packs).await.map_err(crate::refusal::Refusal::into_cause)?;
    let packs = play.packs.current().ids().len();
    tracing::info!(packs, faults = faults.count(), "reloaded the packs");
    Ok(())
}

#[cfg(not(unix))]
pub fn reload_on_hangup(_: Arc<Play>, _: Sources, _: Option<PathBuf>) -> io::Result<()> {
    Ok(())
}
