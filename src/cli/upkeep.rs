//! What a server does between requests.

use std::sync::Arc;
use std::time::Duration;

use crate::play::Play;
use crate::refusal::Result;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

/// Each job has a loop of its own, so that a long one holds up no other.
pub async fn keep_up(play: Arc<Play>) {
    let sweep = async || {
        // The allocator gives freed memory back only while it is in use, and so never when idle.
        mimalloc::collect(false);
        Ok(play.upkeep.sweep().await?)
    };
    let renew = async || {
        // A Redis that restarts empty has forgotten whose it is.
        play.upkeep.claim_store().await?;
        play.upkeep.keep_packs().await
    };
    let upgrade = async {
        if let Err(refusal) = play.dailies.secrets.upgrade_all().await {
            tracing::warn!(cause = refusal.into_cause(), "could not look for dailies to upgrade");
        }
    };
    tokio::join!(
        repeat(SECOND, "the store cannot be used", sweep),
        repeat(SECOND, "the list of uploaded packs cannot be read", async || play
            .uploads
            .follow()
            .await),
        repeat(MINUTE, "the store cannot be used", renew),
        upgrade,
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
