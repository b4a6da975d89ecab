//! A picture or a sound is stored in parts, so that serving it holds little of it in memory. A part
//! is the version, the whole file's size in four big-endian bytes, and then its own bytes.

use crate::store::FORMAT_VERSION;

/// The size of every part but a file's last.
pub const PART_BYTES: u32 = 256 * 1024;

pub struct FilePart<'a> {
    pub file_size: u32,
    pub bytes: &'a [u8],
}

pub fn encode(FilePart { file_size, bytes }: FilePart) -> Box<[u8]> {
    [&[FORMAT_VERSION][..], &file_size.to_be_bytes(), bytes].concat().into()
}

pub fn decode(record: &[u8]) -> Option<FilePart<'_>> {
    let (size, bytes) = record.strip_prefix(&[FORMAT_VERSION])?.split_first_chunk()?;
    Some(FilePart { file_size: u32::from_be_bytes(*size), bytes })
}
