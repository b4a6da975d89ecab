//! Runs the steps in order. The store's claim says how many are done, and keeps older releases out.
//!
//! Each step changes only records that are still in an old layout, or adds what they lack, one swap at
//! a time. So a step is safe to cut short, to repeat, and to run on several replicas at once, even
//! while one of them serves.

use strum::VariantArray;

use super::{dailies, histories, packs, records, zone};
use crate::format::claim::{self, Claim};
use crate::play::{Play, Storage, is_empty, replace_claim};
use crate::refusal::{Refusal, Result};
use crate::store::{FORMAT_VERSION, Store};

/// The claim counts these, so a new one goes at the end.
#[derive(Clone, Copy, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
enum Step {
    Records,
    Dailies,
    Packs,
    Histories,
    Zone,
}

/// Brings the store up to this format version. One that is up to date costs a single read.
pub async fn migrate(Play { storage, .. }: &Play) -> Result<()> {
    let Storage { records, key, .. } = storage;
    let store = &*records.store;
    loop {
        // A claim that cannot be read is reported later, when the server tries to claim the store.
        let Ok(found) = store.get(claim::KEY, records.now()).await else { return Ok(()) };
        let found = found.map(|record| record.bytes);
        let (version, steps_done) = match found.as_ref().map(|bytes| claim::decode(bytes, key)) {
            Some(Ok(Claim::Outdated { version, steps_done })) => (version, steps_done),
            // Version 1 went on with no claim once Redis had been emptied.
            None if !is_empty(store, records.now()).await.unwrap_or(true) => (1, 0),
            _ => return Ok(()),
        };
        let as_it_stands = Claim::Outdated { version, steps_done };
        let next = if found.as_ref() != Some(&claim::encode(as_it_stands, key)) {
            require_scanning(storage).await?;
            tracing::info!("bringing the store from format version {version} to {FORMAT_VERSION}");
            as_it_stands
        } else if let Some(&step) = Step::VARIANTS.get(usize::from(steps_done)) {
            let (number, all) = (steps_done + 1, Step::VARIANTS.len());
            tracing::info!("migration step {number} of {all}: {step}");
            run(step, storage).await?;
            Claim::Outdated { version, steps_done: number }
        } else {
            tracing::info!("the store is up to date");
            Claim::Serving(rand::random())
        };
        replace_claim(store, key, found.as_deref(), next, records.now()).await?;
    }
}

async fn run(step: Step, storage: &Storage) -> Result<()> {
    match step {
        Step::Records => records::rewrite_all(storage).await,
        Step::Dailies => dailies::rewrite_all(storage).await,
        Step::Packs => packs::shelve_all(storage).await,
        Step::Histories => histories::write_all(storage).await,
        Step::Zone => zone::record_if_none(storage).await,
    }
}

/// Checked before anything is written, so that the old release can still use a store that is refused.
async fn require_scanning(Storage { records, .. }: &Storage) -> Result<()> {
    is_empty(&*records.store, records.now()).await.map(drop).map_err(|cause| {
        Refusal::internal(format_args!(
            "the first start after an upgrade reads every record, and cannot: {cause}. If Redis \
             limits its user's commands, allow SCAN for this one start"
        ))
    })
}
