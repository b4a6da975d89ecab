//! What a server does between requests.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::play::Play;
use crate::refusal::Result;

const SECOND: Duration = Duration::from_secs(1);
/// Seldom, since a hosted Redis bills each command. Whatever cannot wait is announced.
const PACKS_KEPT_EVERY: Duration = Duration::from_secs(15 * 60);
const PACKS_RETRIED_AFTER: Duration = Duration::from_secs(5);
const JWT_KEYS_READ_EVERY: Duration = Duration::from_secs(60 * 60);
const JWT_KEYS_RETRIED_AFTER: Duration = Duration::from_secs(60);
const ACTIVITY_WRITTEN_EVERY: Duration = Duration::from_secs(10);
/// A server that is only tried for a moment needs no backup.
const FIRST_BACKUP_AFTER: Duration = Duration::from_secs(60);
const BACKUP_LOOKED_FOR_EVERY: Duration = Duration::from_secs(60 * 60);

/// Each job has a loop of its own, so that a long one holds up no other.
pub async fn keep_up(play: Arc<Play>) {
    tokio::join!(
        sweep(&play),
        keep_packs(&play),
        clear_out_packs(&play),
        refresh_jwt_keys(&play),
        write_activity(&play),
        back_up(&play)
    );
}

async fn sweep(play: &Play) {
    let mut failures = Failures::new("the store cannot be used");
    loop {
        sleep(SECOND).await;
        failures.note(play.upkeep.sweep().await.map_err(Into::into));
    }
}

async fn keep_packs(play: &Play) {
    let mut failures = Failures::new("the store does not have all of the packs");
    loop {
        let keep = async {
            // A Redis that restarts empty has forgotten whose it is.
            play.upkeep.claim_store().await?;
            play.upkeep.keep_packs().await
        };
        failures.note(keep.await);
        let wait = if failures.is_failing { PACKS_RETRIED_AFTER } else { PACKS_KEPT_EVERY };
        _ = timeout(wait, play.upkeep.packs_need_keeping()).await;
    }
}

async fn clear_out_packs(play: &Play) {
    let mut failures = Failures::new("unused revisions of packs cannot be deleted");
    loop {
        failures.note(play.upkeep.clear_out_packs().await);
        sleep(PACKS_KEPT_EVERY).await;
    }
}

async fn refresh_jwt_keys(play: &Play) {
    let mut failures = Failures::new("the keys of --jwt-keys cannot be read");
    loop {
        failures.note(play.credentials.refresh_jwt_keys().await);
        sleep(if failures.is_failing { JWT_KEYS_RETRIED_AFTER } else { JWT_KEYS_READ_EVERY }).await;
    }
}

async fn write_activity(play: &Play) {
    let mut failures = Failures::new("the counts of players and games may have missed some");
    loop {
        sleep(ACTIVITY_WRITTEN_EVERY).await;
        failures.note(play.activity.write().await);
    }
}

async fn back_up(play: &Play) {
    let mut failures = Failures::new("the daily backup cannot be made");
    sleep(FIRST_BACKUP_AFTER).await;
    loop {
        failures.note(play.daily_backups.make_if_due().await);
        sleep(BACKUP_LOOKED_FOR_EVERY).await;
    }
}

/// Logs only the first of failures in a row.
struct Failures {
    trouble: &'static str,
    is_failing: bool,
}

impl Failures {
    fn new(trouble: &'static str) -> Self {
        Self { trouble, is_failing: false }
    }

    fn note(&mut self, outcome: Result<()>) {
        let was_failing = std::mem::replace(&mut self.is_failing, outcome.is_err());
        if let (Err(refusal), false) = (outcome, was_failing) {
            tracing::error!(cause = refusal.into_cause(), "{}", self.trouble);
        }
    }
}
