//! The use cases: games, challenges, dailies and players. Nothing here knows of HTTP.
//!
//! A future is as large as its largest step, and is copied as it is passed on. So the steps that
//! few requests take are boxed.

mod advice;
mod boards;
mod calendar;
mod caller;
mod challenges;
mod dailies;
mod game;
mod game_record;
mod games;
mod identify;
mod player;
mod players;
mod queue;
mod records;
mod revisions;
mod settle;
mod share;
mod stats;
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
use crate::solver::Adviser;
use crate::store::{Metered, Store};

pub use caller::{Caller, Identity};
pub use challenges::Challenge;
pub use dailies::When;
pub use game::{Game, Status};
pub use players::Player;
pub use tally::Tally;
pub use upkeep::is_claimed;

use queue::Queue;
use revisions::Revisions;

type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Settings {
    /// How long a game lives after its last change.
    pub game_ttl: Duration,
    pub operator_key: Option<Credential>,
    pub signup: Signup,
    /// The one zone whose dates all dailies follow.
    pub daily_zone: Option<jiff::tz::TimeZone>,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Signup {
    /// Anyone makes players
    Open,
    /// Only the operator makes players, and a daily that is not final needs one
    Operator,
}

fn random_id() -> uuid::Uuid {
    uuid::Builder::from_random_bytes(rand::random()).into_uuid()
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
    adviser: Arc<Adviser>,
    queue: Queue,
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
            adviser: Arc::default(),
            queue: Queue::default(),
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
