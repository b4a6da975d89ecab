//! Tells a torn last write, which was never answered, from a damaged one, which was.
//!
//! Each batch carries a stamp. Once a batch is synced, and before it is answered, its stamp is also
//! put in the file `synced`. A database whose last stamp is older than that has lost something.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

pub const FILE: &str = "synced";

/// Each is fjall's next sequence number just before a batch was written. 0 is no batch.
#[derive(Clone, Copy, Default)]
pub struct Stamp {
    pub previous: u64,
    pub own: u64,
}

impl Stamp {
    pub fn to_bytes(self) -> Vec<u8> {
        [self.previous.to_be_bytes(), self.own.to_be_bytes()].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&[previous, own], []) = bytes.as_chunks() else { return None };
        Some(Self { previous: u64::from_be_bytes(previous), own: u64::from_be_bytes(own) })
    }
}

/// The file is not synced itself, which would double the cost of a write. So after a power cut it
/// may lag behind the database by some seconds, but it is never ahead.
pub struct SyncedFile(File);

fn with_checksum(stamp: [u8; 8]) -> Vec<u8> {
    [stamp, xxh3_64(&stamp).to_be_bytes()].concat()
}

/// What `SyncedFile` holds, where it is there and sound. The folder is left as it is.
pub fn last_answered(folder: &Path) -> Option<u64> {
    SyncedFile(File::open(folder.join(FILE)).ok()?).read().ok()?
}

impl SyncedFile {
    pub fn open(folder: &Path) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        options
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(folder.join(FILE))
            .map(Self)
    }

    /// `None` if the file is damaged.
    pub fn read(&self) -> io::Result<Option<u64>> {
        let mut bytes = Vec::new();
        (&self.0).take(64).read_to_end(&mut bytes)?;
        if bytes.iter().all(|&byte| byte == 0) {
            return Ok(Some(0));
        }
        Ok(bytes
            .first_chunk()
            .filter(|&&it| bytes == with_checksum(it))
            .map(|&it| u64::from_be_bytes(it)))
    }

    pub fn write(&self, stamp: u64) -> io::Result<()> {
        (&self.0).rewind()?;
        (&self.0).write_all(&with_checksum(stamp.to_be_bytes()))
    }
}
