//! A draft's files for the readers of packs, sites and tables, which block and know of no store.

use std::io::{self, ErrorKind};
use std::sync::{Arc, OnceLock};

use tokio::sync::{mpsc, oneshot};

use crate::draft::DraftFiles;
use crate::pack::{Bundle, Names, inside_path, over_limit};
use crate::play::packs::Files;
use crate::refusal::{Refusal, Result};
use crate::shelf::StoredFile;

type Wanted = (StoredFile, oneshot::Sender<Result<Option<Vec<u8>>>>);

pub struct DraftBundle {
    pub files: DraftFiles,
    names: Names,
    /// Asks a task on the thread that made the bundle to read a file, since a Redis connection belongs
    /// to its thread.
    reader: mpsc::UnboundedSender<Wanted>,
    outage: OnceLock<Refusal>,
}

impl DraftBundle {
    pub fn new(files: DraftFiles, store: Files) -> Arc<Self> {
        let (reader, mut wanted) = mpsc::unbounded_channel::<Wanted>();
        tokio::spawn(async move {
            while let Some((file, answer)) = wanted.recv().await {
                _ = answer.send(store.read(file).await);
            }
        });
        Arc::new(Self {
            names: files.keys().cloned().collect(),
            files,
            reader,
            outage: OnceLock::new(),
        })
    }

    /// Runs `work` on a thread where it may block. If the store fails meanwhile, the result is that
    /// failure, so that no file is blamed for it.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(Arc<dyn Bundle>) -> T + Send + 'static,
    ) -> Result<T> {
        let bundle = Arc::clone(self);
        let done =
            tokio::task::spawn_blocking(move || work(bundle)).await.map_err(Refusal::internal)?;
        self.outage.get().cloned().map_or(Ok(done), Err)
    }
}

impl Bundle for DraftBundle {
    fn find(&self, typed: &str) -> Option<&str> {
        self.names.find(&inside_path(typed)?)
    }

    fn paths(&self) -> Vec<&str> {
        self.files.keys().map(String::as_str).collect()
    }

    fn read(&self, path: &str, limit: u64) -> io::Result<Vec<u8>> {
        let file =
            self.find(path).and_then(|path| self.files.get(path)).ok_or(ErrorKind::NotFound)?;
        if u64::from(file.stored.size) > limit {
            return Err(over_limit(limit));
        } else if self.outage.get().is_some() {
            return Err(ErrorKind::Interrupted.into());
        }
        let (answer, answered) = oneshot::channel();
        _ = self.reader.send((file.stored, answer));
        match answered.blocking_recv().map_err(io::Error::other)? {
            Ok(Some(bytes)) => Ok(bytes),
            Err(refusal) if !refusal.is_damage => {
                Err(io::Error::other(self.outage.get_or_init(|| refusal).clone()))
            }
            _ => Err(io::Error::other("the store has lost it, so add it again")),
        }
    }

    fn known_without_tags(&self, path: &str) -> Option<([u8; 32], u32)> {
        self.files
            .get(path)
            .filter(|file| file.is_cleaned)
            .map(|file| (file.digest, file.stored.size))
    }
}
