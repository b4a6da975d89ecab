//! Reading the operator's packs: at the start, on SIGHUP, and for `guessd check`.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::output::{Failure, print};
use crate::pack::{self, Checked, Faults, PackSet, Sources};
use crate::play::Play;
use crate::rules::Pack;
use crate::text::counted;

/// Prints each fault on a line of its own, and leaves their count for the last line.
pub fn report(faults: Faults, outcome: &str) -> Failure {
    eprintln!("{faults}");
    format!("{}; {outcome}", counted(faults.count(), "fault")).into()
}

pub fn load(sources: &Sources) -> Result<PackSet, Failure> {
    let (packs, faults) = sources.load(&PackSet::default());
    faults.or(packs).map_err(|faults| report(faults, "the server did not start"))
}

pub fn check(path: &Path) -> Result<(), Failure> {
    let Checked { packs, faults, warnings } = pack::check(path);
    for pack in &packs {
        print(&format!("{}: no faults; {}\n", pack.about.id, summary(pack)))?;
    }
    warnings.iter().try_for_each(|warning| print(&format!("{warning}\n")))?;
    faults.or(()).map_err(|faults| report(faults, "a server would not start with these files"))
}

fn summary(pack: &Pack) -> String {
    let presets = pack.about.presets.iter();
    let sizes = presets.map(|preset| {
        format!("secrets in {}: {}", preset.id, pack.puzzle(preset.rules.clone()).secret_count())
    });
    format!(
        "a {} pack at revision {}; {}",
        pack.kind.name(),
        pack.revision,
        sizes.collect::<Vec<_>>().join(", ")
    )
}

#[cfg(unix)]
pub fn reload_on_hangup(play: Arc<Play>, sources: Sources) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut hangups, sources) = (signal(SignalKind::hangup())?, Arc::new(sources));
    actix_web::rt::spawn(async move {
        while hangups.recv().await.is_some() {
            if let Err(cause) = reload(&play, Arc::clone(&sources)).await {
                tracing::error!(%cause, "the packs were not reloaded");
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
pub fn reload_on_hangup(_: Arc<Play>, _: Sources) -> io::Result<()> {
    Ok(())
}
