//! Ogg, with Vorbis or Opus. Its pages carry packets, which are cut into segments of up to 255 bytes.
//! A stream's second packet holds its tags and must be there, so an empty one takes its place.

use std::collections::HashMap;
use std::ops::Range;

use crc::{Algorithm, CRC_32_CKSUM, Crc};
use memchr::memmem;

use super::error::TagsStay;

const MARK: &[u8] = b"OggS\0";
/// The fields of a page's header. The number of its segments follows them.
const FLAGS: usize = 5;
const STREAM: Range<usize> = 14..18;
const PAGE_NUMBER: Range<usize> = 18..22;
const CHECKSUM: Range<usize> = 22..26;
const CONTINUES_A_PACKET: u8 = 1;
const BEGINS_A_STREAM: u8 = 2;

const CRC: Crc<u32> = Crc::<u32>::new(&Algorithm { xorout: 0, ..CRC_32_CKSUM });

/// For each codec: the start of its first packet, and a packet of tags that is empty.
const CODECS: [(&[u8], &[u8]); 2] = [
    (b"\x01vorbis", b"\x03vorbis\0\0\0\0\0\0\0\0\x01"),
    (b"OpusHead", b"OpusTags\0\0\0\0\0\0\0\0"),
];

struct Page<'a> {
    header: Vec<u8>,
    segments: Vec<&'a [u8]>,
}

struct Stream {
    no_tags: &'static [u8],
    packets_read: usize,
    pages_written: u32,
}

pub fn clean(mut rest: &[u8]) -> Result<Vec<u8>, TagsStay> {
    let (mut streams, mut cleaned) = (HashMap::new(), Vec::new());
    while let Some(mut page) = Page::take(&mut rest) {
        let id = page.header[STREAM].to_vec();
        if page.header[FLAGS] & BEGINS_A_STREAM != 0 {
            streams.insert(id.clone(), Stream::begun_by(&page)?);
        }
        let stream = streams.get_mut(&id).ok_or(TagsStay::Damaged("Ogg"))?;
        let was_empty = page.segments.is_empty();
        stream.remove_tags(&mut page);
        if was_empty || !page.segments.is_empty() {
            cleaned.extend(page.encode(stream.pages_written));
            stream.pages_written += 1;
        }
    }
    Ok(cleaned)
}

impl Stream {
    fn begun_by(page: &Page) -> Result<Self, TagsStay> {
        let first = page.segments.first().ok_or(TagsStay::Damaged("Ogg"))?;
        let codec = CODECS.iter().find(|(start, _)| first.starts_with(start));
        let &(_, no_tags) = codec.ok_or(TagsStay::OtherCodec)?;
        Ok(Self { no_tags, packets_read: 0, pages_written: 0 })
    }

    /// Tags with a cover fill many pages. All but the last of those are left with no segment.
    fn remove_tags(&mut self, page: &mut Page) {
        if self.packets_read == 1 {
            page.header[FLAGS] &= !CONTINUES_A_PACKET;
        }
        page.segments.retain_mut(|segment| {
            let (is_of_tags, ends_packet) = (self.packets_read == 1, segment.len() < 255);
            self.packets_read += usize::from(ends_packet);
            if is_of_tags {
                *segment = self.no_tags;
            }
            !is_of_tags || ends_packet
        });
    }
}

impl<'a> Page<'a> {
    /// The next whole page. As in a player, whatever lies before it is passed over.
    fn take(rest: &mut &'a [u8]) -> Option<Self> {
        *rest = &rest[memmem::find(rest, MARK)?..];
        let header = rest.split_off(..CHECKSUM.end)?.to_vec();
        let count = *rest.split_off_first()?;
        let lengths = rest.split_off(..count.into())?;
        let segments = lengths.iter().map(|&length| rest.split_off(..length.into()));
        Some(Self { header, segments: segments.collect::<Option<_>>()? })
    }

    fn encode(self, number: u32) -> Vec<u8> {
        let mut page = self.header;
        page.push(self.segments.len() as u8);
        page.extend(self.segments.iter().map(|segment| segment.len() as u8));
        page.extend(self.segments.concat());
        page[PAGE_NUMBER].copy_from_slice(&number.to_le_bytes());
        page[CHECKSUM].fill(0);
        let checksum = CRC.checksum(&page);
        page[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
        page
    }
}
