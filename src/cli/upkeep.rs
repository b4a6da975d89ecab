//! What a server does between requests.

use std::sync::Arc;
use std::time::Duration;

use crate::play::Play;
use crate::refusal::Result;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

/// Brings what version 1 stored up to date, beside requests. It waits up to a second for the players:
/// enough for a small store, and for one that is upgraded already, where that takes a single read.
/// It does not wait for the dailies, which take a scan at every start.
pub async fn upgrade(play: Arc<Play>) {
    let report = |outcome: Result<()>| {
        if let Err(refusal) = outcome {
            let cause = refusal.into_cause();
            tracing::warn!(cause, "could not upgrade all records; the next start tries again");
        }
    };
    let with_dailies = Arc::clone(&play);
    actix_web::rt::spawn(async move { report(with_dailies.dailies.secrets.upgrade_all().await) });
    let players = actix_web::rt::spawn(async move { report(play.upgrade.run().await) });
    _ = tokio::time::timeout(SECOND, players).await;
}

/// Each job has a loop of its own, so that a long one holds up no other.
pub async fn keep_up(play: Arc<Play>) {
    let sweep = async || Ok(play.upkeep.sweep().await?);
    let renew = async || {
        // A Redis that restarts empty has forgotten whose it is.
        play.upkeep.claim_store().await?;
        play.upkeep.keep_packs().await
    };
    tokio::join!(
        repeat(SECOND, "the store cannot be used", sweep),
        repeat(SECOND, "the list of uploaded packs cannot be read", async || play
            .uploads
            .follow()
            .await),
        repeat(MINUTE, "the store cannot be used", renew),
    );
}

/// Logs only the first of failures in a row.
async fn repeat(every: Duration, trouble: &str, job: impl AsyncFn() -> Result<()>) {
    let mut was_failing = false;
    loop {
        tokio::time::sleep(every).await;
        let failure = job().await.err();
        let is_news = !std::mem::replace(&mut was_failing, failure.is_some());
        if let Some(refusal) = failure.filter(|_| is_news) {
            tracing::error!(cause = refusal.into_cause(), "{trouble}");
        }
    }
}
