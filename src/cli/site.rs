//! Reads the operator's site for a server: at the start, and on SIGHUP.

use std::path::Path;

use super::output::{Failure, report_faults};
use crate::pack::Folder;
use crate::play::Play;
use crate::site::{self, Inspected};

pub fn load(folder: &Path) -> Result<Inspected, Failure> {
    let read = site::inspect(&Folder::Disk(folder));
    read.map_err(|faults| report_faults(faults, "the server did not start"))
}

pub async fn serve(play: &Play, Inspected { site, warnings }: Inspected) {
    warnings.into_warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    play.sites.serve_folder(site).await;
}

pub fn warn_of_missing_packs(play: &Play) {
    for warning in play.sites.missing_packs(&play.sites.current().about) {
        tracing::warn!("{warning}");
    }
}

#[cfg(unix)]
pub async fn reload(play: &Play, folder: std::path::PathBuf) -> Result<(), Failure> {
    let read = tokio::task::spawn_blocking(move || site::inspect(&Folder::Disk(&folder))).await?;
    let inspected = read.map_err(|faults| {
        faults.lines().iter().for_each(|fault| tracing::error!(fault, "the site has a fault"));
        crate::text::counted(faults.count(), "fault")
    })?;
    serve(play, inspected).await;
    play.sites.follow().await.map_err(crate::refusal::Refusal::into_cause)?;
    warn_of_missing_packs(play);
    tracing::info!("reloaded the site");
    Ok(())
}
