//! All that a store holds, in a form that any store can take back.

use tokio::sync::mpsc;

use super::error::{StoreError, Stored, Unavailable};
use super::model::{Key, NewScore, Record, Table};

/// How many records or scores a store reads at a time.
pub(super) const PAGE: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Records(Table),
    Leaderboards,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Exported {
    Record(Key, Record),
    Score(NewScore),
    /// Something that could not be read, and why.
    Damaged(String),
}

/// Takes one page at a time, so that a slow reader slows the export and fills no memory.
#[derive(Clone)]
pub struct Sink(pub mpsc::Sender<Vec<Exported>>);

impl Sink {
    pub async fn send(&self, page: Vec<Exported>) -> Stored<()> {
        self.0.send(page).await.map_err(Self::closed)
    }

    pub fn blocking_send(&self, page: Vec<Exported>) -> Stored<()> {
        self.0.blocking_send(page).map_err(Self::closed)
    }

    fn closed<E>(_: E) -> StoreError {
        Unavailable("nothing reads the export".into())
    }
}

impl Part {
    pub(super) fn page(self) -> usize {
        if matches!(self, Self::Records(table) if table.is_large()) { 1 } else { PAGE }
    }
}

impl Exported {
    pub(super) fn of_record(key: Key, read: Stored<Option<Record>>) -> Stored<Option<Self>> {
        match read {
            Err(cause) if cause.is_damage() => Ok(Some(Self::Damaged(cause.to_string()))),
            read => Ok(read?.map(|record| Self::Record(key, record))),
        }
    }
}
