//! The files of open clues. A step of a clue that grows is made when it is first asked for, and then
//! kept for all the games that share it.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use moka::future::Cache;
use tokio::sync::Semaphore;

use crate::game::{ClueFile, View};
use crate::media::{self, Portion};
use crate::play::caller::Caller;
use crate::play::packs::{OpenFile, PackMedia, TypedFile};
use crate::play::queue::{Queue, QueueTurn, thread_count};
use crate::refusal::{Refusal, Result};
use crate::rules::MediaFile;

/// In requests. By default an address can then have 200 steps made at once, and 10 a second.
const PRICE_OF_A_STEP: u32 = 100;
const BYTES_CACHED: u64 = 64 * 1024 * 1024;
const CACHED_FOR: Duration = Duration::from_secs(60 * 60);

#[derive(Clone)]
struct MadeStep {
    bytes: Bytes,
    media_type: &'static str,
}

pub struct ClueFiles {
    media: PackMedia,
    steps: Cache<(MediaFile, Portion), MadeStep>,
    queue: Queue,
    /// Each permit is for one whole file in memory.
    sources: Arc<Semaphore>,
}

impl ClueFiles {
    pub(in crate::play) fn new(media: PackMedia) -> Self {
        let steps = Cache::builder().weigher(|_, step: &MadeStep| step.bytes.len() as u32);
        Self {
            media,
            steps: steps.max_capacity(BYTES_CACHED).time_to_idle(CACHED_FOR).build(),
            queue: Queue::new("maker of clues"),
            sources: Arc::new(Semaphore::new(thread_count() + 1)),
        }
    }

    /// The `ClueFile` must come from `game`, which has checked that the caller may have it.
    pub async fn open(
        &self,
        caller: &Caller,
        game: &View,
        ClueFile { file, portion }: ClueFile,
    ) -> Result<TypedFile> {
        let Some(portion) = portion else {
            let media_type = file.file_type.media_type();
            return Ok(TypedFile { file: self.media.clue(&game.pack, file).await?, media_type });
        };
        let name = (file, portion);
        let MadeStep { bytes, media_type } = match self.steps.get(&name).await {
            Some(step) => step,
            None => {
                // The turn and the price come first, so that nobody waits for a step behind another
                // client's backlog, or shares that client's refusal.
                let turn = caller.wait_in(&self.queue, game.id).await?;
                if !self.steps.contains_key(&name) {
                    caller.pay_requests(PRICE_OF_A_STEP)?;
                }
                let made =
                    self.steps.try_get_with(name, self.make(turn, game, file, portion)).await;
                made.map_err(Arc::unwrap_or_clone)?
            }
        };
        Ok(TypedFile { file: OpenFile::in_memory(bytes), media_type })
    }

    async fn make(
        &self,
        turn: QueueTurn,
        game: &View,
        file: MediaFile,
        portion: Portion,
    ) -> Result<MadeStep> {
        let room = Arc::clone(&self.sources).acquire_owned().await.map_err(Refusal::internal)?;
        let source = self.media.clue(&game.pack, file).await?.read_all().await?;
        let job = move || {
            let _room = room;
            let unfit =
                |why| Refusal::damage(format_args!("a clue's file has no step, since {why}"));
            let mut cut = media::cut(&source, portion).map_err(unfit)?;
            cut.bytes.shrink_to_fit();
            Ok(MadeStep { bytes: cut.bytes.into(), media_type: cut.media_type })
        };
        self.queue.run(turn, job).await
    }

    /// Frees the steps that are no longer asked for.
    pub(in crate::play) async fn sweep(&self) {
        self.steps.run_pending_tasks().await;
    }
}
