//! Finds a pack's revision in the store, whether it has been rewritten yet or not.

use super::read;
use crate::format::ids;
use crate::play::Records;
use crate::refusal::{Refusal, Result};
use crate::rules::{Pack, Revision};
use crate::store::{Key, Store, Table};

pub fn key_of(name: Revision) -> Key {
    Key { table: Table::Revisions, id: ids::revision(name) }
}

pub async fn stored_pack(records: &Records, name: Revision) -> Result<Pack> {
    let lost = || Refusal::damage(format_args!("the store has lost pack revision {name}"));
    let record = records.store.get(key_of(name), records.now()).await?.ok_or_else(lost)?;
    read::pack(name, &record.bytes)
}
