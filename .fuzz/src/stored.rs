//! What the targets that damage stored bytes share.

use std::io::Cursor;
use std::sync::Arc;

use guessd::internals::{Clock, DAY, MemoryStore, Moment, Play, ServerKey, Settings, Signup};
use tempfile::TempDir;

use crate::PACKS;

/// The day on which the fixtures were written.
pub const NOW: Moment = Moment(1_798_200_000_000);
/// The stores of the format versions, from the first.
pub const FIXTURES: [&[u8]; 3] = [
    include_bytes!("../../tests/fixtures/format-1.zip"),
    include_bytes!("../../tests/fixtures/format-2.zip"),
    include_bytes!("../../tests/fixtures/format-3.zip"),
];

pub struct Stopped;

impl Clock for Stopped {
    fn now(&self) -> Moment {
        NOW
    }
}

/// The key of the fixtures.
pub fn key() -> ServerKey {
    ServerKey::new(b"a secret key for tests, of over 32 bytes")
}

pub fn unzip(fixture: &[u8]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    zip::ZipArchive::new(Cursor::new(fixture)).unwrap().extract(&folder).unwrap();
    folder
}

pub fn play_on(store: Arc<MemoryStore>) -> Play {
    let settings = Settings {
        game_ttl: DAY,
        operator_key: None,
        signup: Signup::Open,
        jwt: None,
        backup_share: 0,
        daily_zone: None,
    };
    Play::new(store, Arc::new(Stopped), key(), PACKS.clone(), settings)
}

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(work)
}

/// Each four bytes of `edits` are a position in two, a byte, and whether to set, put in or take out
/// a byte there, or to cut off the rest.
pub fn damage(bytes: &mut Vec<u8>, edits: &[u8]) {
    for &[high, low, byte, how] in edits.as_chunks().0 {
        let Some(at) = usize::from(u16::from_be_bytes([high, low])).checked_rem(bytes.len()) else {
            return;
        };
        match how % 8 {
            0 => bytes.insert(at, byte),
            1 => drop(bytes.remove(at)),
            2 => bytes.truncate(at),
            _ => bytes[at] = byte,
        }
    }
}
