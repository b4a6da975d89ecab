//! WebP and WAV, which are both RIFF: chunks of a kind, a length and data, padded to an even length.

use std::iter;

use super::bytes::{little_endian, take};
use super::orientation::orientation_only;

const PIXELS: [&[u8]; 3] = [b"VP8 ", b"VP8L", b"ALPH"];
/// An animation's frame gives its place and duration in so many bytes, and then has chunks.
const FRAME_HEADER: usize = 16;
/// Flags in the chunk `VP8X`.
const HAS_EXIF: u8 = 0x08;
const HAS_XMP: u8 = 0x04;

type Chunk<'a> = (&'a [u8], &'a [u8]);

pub fn clean_webp(file: &[u8]) -> Vec<u8> {
    let exif = chunks_of_file(file).find(|(kind, _)| kind == b"EXIF");
    let exif = exif.and_then(|(_, data)| orientation_only(data));
    let mut body = b"WEBP".to_vec();
    for (kind, mut data) in chunks_of_file(file) {
        match (kind, data) {
            (b"VP8X", [flags, size @ ..]) => {
                let flags = flags & !(HAS_EXIF | HAS_XMP) | exif.as_ref().map_or(0, |_| HAS_EXIF);
                body.extend(encode((kind, &[&[flags], size].concat())));
            }
            (b"ANMF", _) => {
                let mut frame = take(&mut data, FRAME_HEADER).to_vec();
                frame.extend(only(&PIXELS, chunks(data)));
                body.extend(encode((kind, &frame)));
            }
            (b"ICCP" | b"ANIM", _) => body.extend(encode((kind, data))),
            _ => body.extend(only(&PIXELS, iter::once((kind, data)))),
        }
    }
    body.extend(exif.iter().flat_map(|exif| encode((b"EXIF", exif))));
    encode((b"RIFF", &body))
}

pub fn clean_wav(file: &[u8]) -> Vec<u8> {
    let mut chunks = Vec::from_iter(chunks_of_file(file));
    // A recorder that was stopped short has counted none of its samples, which follow all the same.
    if let Some((b"data", samples @ [])) = chunks.last_mut() {
        *samples = file.get(8 + little_endian(&file[4..8])..).unwrap_or_default();
    }
    let sound = only(&[b"fmt ", b"fact", b"data"], chunks.into_iter());
    encode((b"RIFF", &[b"WAVE", &sound[..]].concat()))
}

/// The file is itself one chunk, whose data begins with the format's name.
fn chunks_of_file(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    chunks(file).take(1).flat_map(|(_, data)| chunks(data.get(4..).unwrap_or_default()))
}

fn chunks(mut rest: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    iter::from_fn(move || {
        let (kind, length) = rest.split_off(..8)?.split_at(4);
        let data = take(&mut rest, little_endian(length));
        take(&mut rest, data.len() % 2);
        Some((kind, data))
    })
}

fn only<'a>(kinds: &[&[u8]], chunks: impl Iterator<Item = Chunk<'a>>) -> Vec<u8> {
    chunks.filter(|(kind, _)| kinds.contains(kind)).map(encode).collect::<Vec<_>>().concat()
}

fn encode((kind, data): Chunk) -> Vec<u8> {
    [kind, &(data.len() as u32).to_le_bytes(), data, &[0][..data.len() % 2]].concat()
}
