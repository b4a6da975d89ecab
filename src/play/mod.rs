//! The use cases: games and challenges. Nothing here knows of HTTP.

mod challenges;
mod game;
mod games;
mod records;
mod revisions;
mod share;
mod tally;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use crate::clock::{Clock, Moment};
use crate::metrics::Metrics;
use crate::pack::{Pack, Shelf};
use crate::refusal::Refusal;
use crate::rules::{RuleChanges, Rules};
use crate::secret::{Credential, ServerKey};
use crate::store::{Metered, Store};

pub use challenges::Challenge;
pub use game::{Game, Status};
pub use tally::Tally;
pub use upkeep::is_claimed;

use revisions::Revisions;

type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Settings {
    /// How long a game lives after its last change.
    pub game_ttl: Duration,
    pub operator_key: Option<Credential>,
}

/// Who is asking.
pub struct Caller {
    /// Called just before a record is made for them, which it may refuse.
    pub charge_record: Box<dyn Fn() -> Result<()>>,
}

/// The game that a request asks for.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    pub pack: String,
    pub preset: Option<String>,
    pub rules: RuleChanges,
}

pub struct Play {
    pub metrics: Arc<Metrics>,
    store: Metered,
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
        let metrics = Arc::new(Metrics::default());
        Self {
            store: Metered { store, metrics: Arc::clone(&metrics) },
            metrics,
            clock,
            key,
            revisions: Revisions::new(shelf),
            settings,
        }
    }

    pub fn now(&self) -> Moment {
        self.clock.now()
    }

    pub fn is_operator_key(&self, offered: &[u8]) -> bool {
        self.settings.operator_key.as_ref().is_some_and(|key| key.matches(offered))
    }

    fn resolve(&self, choice: &Choice) -> Result<(Arc<Pack>, u8, Rules)> {
        let pack =
            Arc::clone(self.shelf().get(&choice.pack).map_err(|refusal| refusal.at("/pack"))?);
        let preset = pack.find_preset(choice.preset.as_deref())?;
        let rules = pack.rules(preset, &choice.rules)?;
        Ok((pack, preset, rules))
    }
}
