//! Goes through a whole table, a page at a time.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tokio::sync::mpsc::channel;

use crate::clock::Moment;
use crate::format::{self, Storable};
use crate::play::{Records, unless_damaged};
use crate::refusal::{Refusal, Result};
use crate::store::{Exported, Id, Key, Part, Record, Sink, Store, Table};

const PROGRESS_EVERY: Duration = Duration::from_secs(5);

/// Visits every live record of `table`, a page of them at once. It logs damage, and passes over it.
pub async fn for_each(
    records: &Records,
    table: Table,
    visit: impl AsyncFn(Key, &Record) -> Result<()>,
) -> Result<()> {
    let (sender, mut pages) = channel(1);
    let export = async move {
        records.store.export(Part::Records(table), records.now(), &Sink(sender)).await
    };
    let visit_one = async |item: &Exported| match item {
        Exported::Record(key, record) => visit(*key, record).await.map(Some),
        Exported::Damaged(cause) => Err(Refusal::damage(cause)),
        Exported::Score(_) => Ok(None),
    };
    let visit_all = async move {
        let (mut done, mut reported_at) = (0, Instant::now());
        while let Some(page) = pages.recv().await {
            try_join_all(page.iter().map(async |item| unless_damaged(visit_one(item).await)))
                .await?;
            done += page.len();
            if reported_at.elapsed() >= PROGRESS_EVERY {
                tracing::info!(table = <&str>::from(table), done, "migrating");
                reported_at = Instant::now();
            }
        }
        Ok(())
    };
    let (exported, visited): (_, Result<()>) = tokio::join!(export, visit_all);
    visited.and(exported.map_err(Refusal::from))
}

/// Swaps each record of `table` for what `convert` makes of it, unless that is `None`.
pub async fn replace_each(
    records: &Records,
    table: Table,
    convert: impl AsyncFn(Id, &Record) -> Result<Option<Record>>,
) -> Result<()> {
    let replace = async |key: Key, seen: &Record| {
        let mut held = Some(seen.clone());
        // An old replica that is still running may change a record in between.
        while let Some(old) = &held
            && let Some(new) = convert(key.id, old).await?
            && !records.swap(key, Some(&old.bytes), Some(new), records.now()).await?
        {
            held = records.store.get(key, records.now()).await?;
        }
        Ok(())
    };
    for_each(records, table, replace).await
}

pub fn encoded(value: &impl Storable, expires_at: Moment) -> Result<Record> {
    Ok(Record { bytes: format::encode(value)?, expires_at })
}
