//! The use cases: games and challenges. Nothing here knows of HTTP.

mod challenges;
mod game;
mod games;
mod records;
mod revisions;
mod share;
mod tally;

use std::sync::Arc;
use std::time::Duration;

use crate::clock::{Clock, Moment};
use crate::pack::{Pack, Shelf};
use crate::refusal::Refusal;
use crate::rules::{RuleChanges, Rules};
use crate::secret::ServerKey;
use crate::store::Store;

pub use challenges::Challenge;
pub use game::{Game, Status};
pub use tally::Tally;

use revisions::Revisions;

type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Settings {
    /// How long a game lives after its last change.
    pub game_ttl: Duration,
}

/// The game that a request asks for.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub pack: String,
    pub preset: Option<String>,
    pub rules: RuleChanges,
}

pub struct Play {
    store: Arc<dyn Store>,
    clock: Arc<dyn Clock>,
    key: ServerKey,
    revisions: Revisions,
    settings: Settings,
}

impl Play {
    pub fn new(
        store: Arc<dyn Store>,
        clock: Arc<dyn Clock>,
        key: ServerKey,
        shelf: Shelf,
        settings: Settings,
    ) -> Self {
        Self { store, clock, key, revisions: Revisions::new(shelf), settings }
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    /// Frees what has expired. Call it about once a second.
    pub async fn sweep(&self) -> Result<()> {
        self.revisions.forget_stale_leases(self.now());
        Ok(self.store.sweep(self.now()).await?)
    }

    /// Whether the store answers.
    pub async fn check_ready(&self) -> Result<()> {
        self.load::<game::GameRecord>([0; 16]).await.map(drop)
    }

    fn resolve(&self, choice: &Choice) -> Result<(Arc<Pack>, u8, Rules)> {
        let pack =
            Arc::clone(self.shelf().get(&choice.pack).map_err(|refusal| refusal.at("/pack"))?);
        let preset = pack.find_preset(choice.preset.as_deref())?;
        let rules = pack.rules(preset, &choice.rules)?;
        Ok((pack, preset, rules))
    }
}
