//! A backup file: `MAGIC`, the format version, and the key's fingerprint; each item after its length
//! in four big-endian bytes; `END`, and the SHA-256 of all before it.
//!
//! Where the server made its secret key itself, that key is the first item.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Take};

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::backup_item::BackupItem;
use crate::secret::ServerKey;
use crate::store::{Exported, FORMAT_VERSION, Id};

const MAGIC: &[u8; 14] = b"guessd backup\n";
const END: &[u8; 8] = b"the end\n";
const HEAD_BYTES: u64 = 14 + 1 + 32;
const TAIL_BYTES: u64 = 8 + 32;

#[derive(Debug, thiserror::Error)]
pub enum BackupError {
    #[error("it is not a guessd backup; if a request for one was refused, it holds the reason")]
    NotABackup,
    #[error("it is cut short, so its download did not finish")]
    Cut,
    #[error("it is damaged: it fails its checksum")]
    Damaged,
    #[error(
        "it has format version {0}, and this guessd reads up to {FORMAT_VERSION}; upgrade guessd"
    )]
    Newer(u8),
    #[error("it was made with another secret key; set GUESSD_SECRET_KEY to that one")]
    WrongKey,
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Gives a backup's bytes piece by piece.
pub struct BackupWriter {
    hasher: Sha256,
    unsent: Vec<u8>,
}

impl BackupWriter {
    pub fn new(key: &ServerKey) -> Self {
        let mut unsent = [&MAGIC[..], &[FORMAT_VERSION], &key.fingerprint()].concat();
        if let Some(material) = key.own_material() {
            append(&mut unsent, &BackupItem::SecretKey { material })
                .expect("a key is a short text");
        }
        Self { hasher: Sha256::new(), unsent }
    }

    pub fn add(&mut self, items: &[Exported]) -> io::Result<Vec<u8>> {
        let mut bytes = std::mem::take(&mut self.unsent);
        items.iter().try_for_each(|item| append(&mut bytes, &item.into()))?;
        self.hasher.update(&bytes);
        Ok(bytes)
    }

    pub fn finish(self) -> Vec<u8> {
        let checksum = self.hasher.chain_update(&self.unsent).chain_update(END).finalize();
        [&self.unsent[..], END, &checksum].concat()
    }
}

fn append(bytes: &mut Vec<u8>, item: &BackupItem) -> io::Result<()> {
    let item = postcard::to_stdvec(item).map_err(io::Error::other)?;
    bytes.extend(u32::try_from(item.len()).map_err(io::Error::other)?.to_be_bytes());
    bytes.extend(item);
    Ok(())
}

/// The items of a backup that has been read through once, and found whole.
pub struct BackupReader<R> {
    /// The first 16 bytes of the backup's checksum.
    pub id: Id,
    /// The format version of the store that it was taken from.
    pub version: u8,
    /// The secret key, if the backup carries it.
    pub key: Option<ServerKey>,
    fingerprint: Vec<u8>,
    items: Take<BufReader<R>>,
    /// The first item, once it is known not to be the key.
    read_ahead: Option<Vec<u8>>,
    /// Hashes the file a second time as its items are read, in case it has changed since `check`.
    hasher: Sha256,
}

impl<R: Read + Seek> BackupReader<R> {
    /// Refuses a backup that was not made with `key`.
    pub fn open(file: R, key: &ServerKey) -> Result<Self, BackupError> {
        let backup = Self::check(file)?;
        backup.require_key(key).and(Ok(backup))
    }

    /// Reads the whole file, and refuses one that is cut short, damaged or too new. It needs no key.
    pub fn check(file: R) -> Result<Self, BackupError> {
        let (mut file, mut head) = (BufReader::with_capacity(1 << 18, file), Vec::new());
        file.rewind()?;
        file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        if head.is_empty() || !head.iter().zip(MAGIC).all(|(found, wanted)| found == wanted) {
            return Err(BackupError::NotABackup);
        }
        let length = file.seek(SeekFrom::End(0))?;
        let item_bytes = length.checked_sub(HEAD_BYTES + TAIL_BYTES).ok_or(BackupError::Cut)?;

        file.rewind()?;
        let (mut checked, mut hasher, mut tail) =
            (file.take(HEAD_BYTES + item_bytes), Sha256::new(), Vec::new());
        while let chunk @ [_, ..] = checked.fill_buf()? {
            let count = chunk.len();
            hasher.update(chunk);
            checked.consume(count);
        }
        let mut file = checked.into_inner();
        file.by_ref().take(TAIL_BYTES).read_to_end(&mut tail)?;
        let checksum = hasher.chain_update(END).finalize();
        match (tail.starts_with(END), tail.ends_with(&checksum)) {
            (true, true) => {}
            (false, false) => return Err(BackupError::Cut),
            _ => return Err(BackupError::Damaged),
        }
        let (version, fingerprint) = (head[MAGIC.len()], head[MAGIC.len() + 1..].to_vec());
        if version > FORMAT_VERSION {
            return Err(BackupError::Newer(version));
        }

        file.seek(SeekFrom::Start(HEAD_BYTES))?;
        let mut backup = Self {
            id: std::array::from_fn(|at| checksum[at]),
            version,
            key: None,
            fingerprint,
            items: file.take(item_bytes),
            read_ahead: None,
            hasher: Sha256::new_with_prefix(head),
        };
        let first = backup.next_bytes()?;
        match first.as_deref().map(postcard::from_bytes) {
            Some(Ok(BackupItem::SecretKey { material })) => {
                backup.key = Some(ServerKey::own(material.into()));
            }
            _ => backup.read_ahead = first,
        }
        Ok(backup)
    }

    pub fn require_key(&self, key: &ServerKey) -> Result<(), BackupError> {
        let is_same: bool = self.fingerprint.ct_eq(&key.fingerprint()).into();
        if is_same { Ok(()) } else { Err(BackupError::WrongKey) }
    }

    pub fn bytes_left(&self) -> u64 {
        self.items.limit() + self.read_ahead.as_ref().map_or(0, |bytes| bytes.len() as u64)
    }

    pub fn next_item(&mut self) -> Result<Option<Exported>, BackupError> {
        let Some(bytes) = self.next_bytes()? else { return Ok(None) };
        let item = postcard::from_bytes(&bytes).ok().and_then(BackupItem::into_exported);
        item.map(Some).ok_or(BackupError::Damaged)
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, BackupError> {
        if let Some(bytes) = self.read_ahead.take() {
            return Ok(Some(bytes));
        }
        if self.items.limit() == 0 {
            let is_unchanged =
                self.hasher.clone().chain_update(END).finalize().starts_with(&self.id);
            return if is_unchanged { Ok(None) } else { Err(BackupError::Damaged) };
        }
        let (mut length, mut bytes) = ([0; 4], Vec::new());
        self.items.read_exact(&mut length)?;
        self.items.by_ref().take(u32::from_be_bytes(length).into()).read_to_end(&mut bytes)?;
        self.hasher.update(length);
        self.hasher.update(&bytes);
        Ok(Some(bytes))
    }
}
