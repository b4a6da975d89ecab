//! GIF: a header, then frames and extensions, whose data comes in blocks of up to 255 bytes.

use super::bytes::take;

const FRAME: u8 = 0x2c;
const EXTENSION: u8 = 0x21;
const END: u8 = 0x3b;

/// The first bytes of each extension that is kept: a frame's delay and transparency, the number of
/// loops (in two spellings), and the colour profile.
const KEPT: [&[u8]; 4] =
    [b"!\xf9", b"!\xff\x0bNETSCAPE2.0", b"!\xff\x0bANIMEXTS1.0", b"!\xff\x0bICCRGBG1012"];

pub fn clean(mut rest: &[u8]) -> Vec<u8> {
    let header_length = 13 + palette_length(rest.get(10));
    let mut cleaned = take(&mut rest, header_length).to_vec();
    while let Some(&kind) = rest.first() {
        let blocks_start = match kind {
            FRAME => 11 + palette_length(rest.get(9)),
            EXTENSION => 2,
            // Browsers take any other byte for the end.
            _ => return [&cleaned[..], &[END]].concat(),
        };
        let length = blocks_end(rest, blocks_start);
        let part = take(&mut rest, length);
        if kind == FRAME || KEPT.iter().any(|start| part.starts_with(start)) {
            cleaned.extend(part);
        }
    }
    cleaned
}

fn palette_length(flags: Option<&u8>) -> usize {
    flags.filter(|&flags| flags & 0x80 != 0).map_or(0, |flags| 3 * (2 << (flags & 7)))
}

/// Each block begins with its length, and an empty one is the last.
fn blocks_end(part: &[u8], mut at: usize) -> usize {
    while let Some(&length @ 1..) = part.get(at) {
        at += 1 + usize::from(length);
    }
    at + 1
}
