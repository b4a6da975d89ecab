//! The one thread that writes. It takes every change that is waiting, syncs once, and only then
//! answers them.

use tokio::sync::mpsc::Receiver;

use super::batch::Batch;
use super::keys;
use super::shared::Disk;
use crate::store::error::Stored;

const MAX_BATCH: usize = 1024;

/// Tells a change's caller whether its batch was synced.
pub type Answer = Box<dyn FnOnce(Stored<()>) + Send>;
pub type QueuedChange = Box<dyn FnOnce(&mut Batch) -> Answer + Send>;

pub fn run(disk: &Disk, mut queue: Receiver<QueuedChange>) {
    let (mut changes, mut first_reminder) = (Vec::new(), vec![keys::REMINDER]);
    while queue.blocking_recv_many(&mut changes, MAX_BATCH) > 0 {
        let mut answers = Vec::with_capacity(changes.len());
        let synced = disk.with_engine(|engine| {
            let start = std::mem::replace(&mut first_reminder, vec![keys::REMINDER]);
            let mut batch = Batch::new(engine, disk, start);
            answers.extend(changes.drain(..).map(|change| change(&mut batch)));
            batch.commit()?;
            batch.moved.into_iter().for_each(|moved| disk.places.note(moved));
            first_reminder = batch.first_reminder;
            Ok(())
        });
        if let Err(cause) = &synced {
            disk.note_fault(cause);
        }
        // The callers of changes that were never applied see their channels close.
        changes.clear();
        answers.into_iter().for_each(|answer| answer(synced.clone()));
    }
}
