//! How everyone has done at each daily, with or without a player, in one small record a day.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use futures_util::future::join_all;

use crate::clock::Moment;
use crate::game::{Day, Ending};
use crate::play::storage::{Decision, Loaded, Records};
use crate::player::Tally;
use crate::refusal::Result;
use crate::store::Id;

pub struct Turnout {
    records: Records,
    /// Games that end during one write go together in the next, so that they do not fight over
    /// their day's record.
    unwritten: Mutex<HashMap<Id, Tally>>,
    writing: tokio::sync::Mutex<()>,
}

impl Turnout {
    pub(in crate::play) fn new(records: Records) -> Self {
        Self { records, unwritten: Mutex::default(), writing: Default::default() }
    }

    pub async fn of(&self, day: Day) -> Result<Tally> {
        self.records.load_or_default(day.id).await
    }

    /// A write that fails may have landed, so it is not tried again, and its games may go uncounted.
    pub(in crate::play) async fn count(&self, day: Day, ending: Ending) {
        let unwritten = || self.unwritten.lock().unwrap_or_else(PoisonError::into_inner);
        unwritten().entry(day.id).or_default().count(ending.won_in());
        let _alone = self.writing.lock().await;
        let days = std::mem::take(&mut *unwritten());
        for written in join_all(days.iter().map(|(&id, more)| self.add(id, more))).await {
            if let Err(refusal) = written {
                tracing::warn!(cause = refusal.cause, "a daily's count may have missed a game");
            }
        }
    }

    async fn add(&self, id: Id, more: &Tally) -> Result<()> {
        let decide = async |loaded: Option<Loaded<Tally>>, _| {
            let mut tally = loaded.map(|loaded| loaded.value).unwrap_or_default();
            tally.add(more);
            Decision::write(&tally, Moment::NEVER, ())
        };
        // A full store lets games in play finish, so it must count them too.
        self.records.past_cap().update(id, decide).await
    }
}
