//! Reads the operator's packs for a server: at the start, and on SIGHUP.

use super::output::{Failure, report_faults};
use crate::pack::{PackSet, Sources};

pub fn load(sources: &Sources) -> Result<PackSet, Failure> {
    let (packs, faults) = sources.load(&PackSet::default());
    faults.or(packs).map_err(|faults| report_faults(faults, "the server did not start"))
}

#[cfg(unix)]
pub async fn reload(
    play: &crate::play::Play,
    sources: std::sync::Arc<Sources>,
) -> Result<(), Failure> {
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
