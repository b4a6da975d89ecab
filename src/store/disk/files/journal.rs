//! A journal is batches of writes, one after another, and then zeros.

use std::ops::Range;

use bytes::Buf;
use xxhash_rust::xxh3::xxh3_64;

const START: u8 = 1;
const WRITE: u8 = 2;
const END: u8 = 3;
/// Ends each batch, and is all that the file `version` holds.
pub const MAGIC: &[u8] = b"FJL\x03";

pub enum Piece<'a> {
    Batch(WrittenBatch<'a>),
    /// Bytes that are no whole batch.
    Unreadable(Range<usize>),
}

pub struct WrittenBatch<'a> {
    pub offset: usize,
    /// fjall's checksum does not cover it.
    pub seqno: u64,
    pub writes: Vec<Write<'a>>,
}

pub struct Write<'a> {
    pub key: &'a [u8],
    pub is_removal: bool,
    pub stored: &'a [u8],
    /// The value's length, if `stored` is compressed.
    unpacked_length: Option<usize>,
}

impl Write<'_> {
    pub fn value(&self) -> Option<Vec<u8>> {
        match self.unpacked_length {
            Some(length) => lz4_flex::decompress(self.stored, length).ok(),
            None => Some(self.stored.to_vec()),
        }
    }
}

/// After bytes that it cannot read, it goes on at the next whole batch.
pub fn pieces(journal: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    const ZEROS: [u8; 4096] = [0; 4096];
    let padding = journal.rchunks_exact(ZEROS.len()).take_while(|page| *page == ZEROS).count();
    let written = &journal[..journal.len() - padding * ZEROS.len()];
    let end = written.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut at = 0;
    std::iter::from_fn(move || {
        let (start, mut rest) = (at, journal.get(at..end).filter(|rest| !rest.is_empty())?);
        if let Some(batch) = read_batch(&mut rest, start) {
            at = end - rest.len();
            return Some(Piece::Batch(batch));
        }
        let is_a_start = |&next: &usize| read_batch(&mut &journal[next..end], next).is_some();
        at = (start + 1..end).find(is_a_start).unwrap_or(end);
        Some(Piece::Unreadable(start..at))
    })
}

fn read_batch<'a>(bytes: &mut &'a [u8], offset: usize) -> Option<WrittenBatch<'a>> {
    *bytes = bytes.strip_prefix(&[START])?;
    let (count, seqno) = (bytes.try_get_u32_le().ok()?, bytes.try_get_u64_le().ok()?);
    let body = *bytes;
    let writes = (0..count).map(|_| read_write(bytes)).collect::<Option<_>>()?;
    let body = &body[..body.len() - bytes.len()];
    *bytes = bytes.strip_prefix(&[END])?;
    let checksum = bytes.try_get_u64_le().ok()?;
    *bytes = bytes.strip_prefix(MAGIC)?;
    (checksum == xxh3_64(body)).then_some(WrittenBatch { offset, seqno, writes })
}

fn read_write<'a>(bytes: &mut &'a [u8]) -> Option<Write<'a>> {
    let &[WRITE, kind, compression] = bytes.split_off(..3)? else { return None };
    let (_keyspace, key_length) = (bytes.try_get_u64_le().ok()?, bytes.try_get_u16_le().ok()?);
    let (length, stored_length) = (bytes.try_get_u32_le().ok()?, bytes.try_get_u32_le().ok()?);
    Some(Write {
        key: bytes.split_off(..key_length.into())?,
        is_removal: kind != 0,
        stored: bytes.split_off(..stored_length as usize)?,
        unpacked_length: (compression != 0).then_some(length as usize),
    })
}
