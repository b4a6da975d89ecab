//! A backup of the running store.

use std::sync::Arc;

use futures_util::Stream;
use futures_util::stream::try_unfold;
use tokio::sync::mpsc::{Receiver, channel};
use tokio::task::JoinHandle;

use crate::format::backup::BackupWriter;
use crate::play::packs::Library;
use crate::play::storage::Records;
use crate::refusal::{Refusal, Result};
use crate::secret::ServerKey;
use crate::store::{Exported, Part, Sink, Store, Stored, Table};

/// A server writes what a record relies on before the record itself, so a backup reads in the opposite
/// order: games before their players, players before their places and history, and revisions and their
/// files last. Thus nothing in a backup lacks what it needs.
const ORDER: [Part; 14] = [
    Part::Records(Table::Rooms),
    Part::Records(Table::Results),
    Part::Records(Table::Games),
    Part::Records(Table::Challenges),
    Part::Records(Table::Dailies),
    Part::Records(Table::Rotations),
    Part::Records(Table::Players),
    Part::Records(Table::Owners),
    Part::Records(Table::Histories),
    Part::Leaderboards,
    Part::Records(Table::Totals),
    Part::Records(Table::Uploads),
    Part::Records(Table::Revisions),
    Part::Records(Table::Files),
];

#[derive(Clone)]
pub struct Backups {
    pub(in crate::play) records: Records,
    pub(in crate::play) library: Arc<Library>,
    pub(in crate::play) key: Arc<ServerKey>,
}

/// A backup on its way.
struct Copying {
    pages: Receiver<Vec<Exported>>,
    export: JoinHandle<Stored<()>>,
    writer: BackupWriter,
}

impl Backups {
    /// For the operator alone. If the store fails on the way, the stream ends in an error and without its checksum.
    pub async fn start(&self) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
        self.records.confirm_claim().await?;
        // A store that takes no writes can still be backed up, and deletes nothing meanwhile.
        _ = self.library.hold_uploads().await;
        let (records, (sender, pages)) = (self.records.clone(), channel(1));
        let export = tokio::spawn(async move {
            let sink = Sink(sender);
            for part in ORDER {
                records.store.export(part, records.now(), &sink).await?;
            }
            Ok(())
        });
        tracing::info!("a backup has begun");
        let copying = Copying { pages, export, writer: BackupWriter::new(&self.key) };
        Ok(try_unfold(Some(copying), async |copying| match copying {
            Some(copying) => copying.next().await.map(Some),
            None => Ok(None),
        }))
    }
}

impl Copying {
    /// Some bytes, and what is left to do after them.
    async fn next(mut self) -> Result<(Vec<u8>, Option<Self>)> {
        while let Some(page) = self.pages.recv().await {
            for item in &page {
                if let Exported::Damaged(cause) = item {
                    tracing::error!(cause, "the backup leaves out a record");
                }
            }
            if !page.is_empty() {
                return Ok((self.writer.add(&page).map_err(Refusal::internal)?, Some(self)));
            }
        }
        let exported = self.export.await.map_err(Refusal::internal)?;
        exported.inspect_err(|cause| tracing::error!(%cause, "a backup has failed"))?;
        tracing::info!("a backup is complete");
        Ok((self.writer.finish(), None))
    }
}
