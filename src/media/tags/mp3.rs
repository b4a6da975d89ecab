//! MP3: a row of frames. Tags are no part of the format, and lie before, after or between them.

use std::iter;

use memchr::memmem;

use super::bytes::{little_endian, take};

/// One frame's header can turn up in other data by chance, but not this many frames in a row.
const FEWEST_FRAMES: usize = 3;
const ID3V1_LENGTH: usize = 128;
const APE_MARK: &[u8] = b"APETAGEX";
const APE_FOOTER_LENGTH: usize = 32;

/// In kbit/s, for the indexes 1 to 14: MPEG-1's layers II and III, and both of MPEG-2.
const BITRATES: [[usize; 14]; 3] = [
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

pub fn is_mp3(file: &[u8]) -> bool {
    let padding = file.iter().take_while(|&&byte| byte == 0).count();
    id3v2_length(&file[padding..]).is_some()
        || frame_length(&file[padding..]).is_some()
        || file.starts_with(APE_MARK)
        || last_tag_length(file).is_some()
}

pub fn after_leading_tags(mut rest: &[u8]) -> &[u8] {
    while let Some(length) = id3v2_length(rest) {
        take(&mut rest, length);
    }
    rest
}

/// Keeps only whole frames. A sound whose frames are of another kind, such as bare AAC, loses the
/// tags at its end.
pub fn clean(mut sound: &[u8]) -> Vec<u8> {
    // Tags at the end go first, or a last frame that is cut short would take them for its own data.
    while let Some(length) = last_tag_length(sound) {
        sound = &sound[..sound.len() - length];
    }
    let (mut rest, mut cleaned) = (sound, Vec::new());
    while !rest.is_empty() {
        if frames(rest).nth(FEWEST_FRAMES - 1).is_some() {
            let length = frames(rest).map(<[u8]>::len).sum();
            cleaned.extend(take(&mut rest, length));
        } else {
            let length = id3v2_length(rest).unwrap_or(1);
            take(&mut rest, length);
        }
    }
    if cleaned.is_empty() { sound.to_vec() } else { cleaned }
}

/// The whole frames in a row with which `rest` begins.
fn frames(mut rest: &[u8]) -> impl Iterator<Item = &[u8]> {
    iter::from_fn(move || rest.split_off(..frame_length(rest)?))
}

/// `None` unless `frame` begins with the header of a frame in layer II or III.
fn frame_length(frame: &[u8]) -> Option<usize> {
    let &[0xff, format @ 0xe0..=0xff, rates, ..] = frame else { return None };
    let (version, layer) = (format >> 3 & 3, 4 - (format >> 1 & 3));
    // MPEG-2 halves the sample rates of MPEG-1, and MPEG-2.5 halves them again.
    let halvings = [Some(2), None, Some(1), Some(0)][usize::from(version)]?;
    let (bitrates, samples) = match (halvings, layer) {
        (0, 2) => (BITRATES[0], 1152),
        (0, 3) => (BITRATES[1], 1152),
        (_, 2) => (BITRATES[2], 1152),
        (_, 3) => (BITRATES[2], 576),
        _ => return None,
    };
    let bitrate = bitrates.get(usize::from(rates >> 4).checked_sub(1)?)? * 1000;
    let sample_rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
    let padding = usize::from(rates >> 1 & 1);
    Some(samples / 8 * bitrate / sample_rate + padding)
}

fn id3v2_length(tag: &[u8]) -> Option<usize> {
    let [b'I', b'D', b'3', 2..=4, _, flags, size @ ..] = tag.get(..10)? else { return None };
    let footer = if flags & 0x10 != 0 { 10 } else { 0 };
    Some(10 + seven_bits_each(size)? + footer)
}

fn seven_bits_each(bytes: &[u8]) -> Option<usize> {
    bytes.is_ascii().then(|| bytes.iter().fold(0, |number, &byte| number << 7 | usize::from(byte)))
}

/// The length of the tag that ends `sound`: APE, Lyrics3, ID3v2, or ID3v1 with or without its
/// extension.
fn last_tag_length(sound: &[u8]) -> Option<usize> {
    let last = |count: usize| sound.get(sound.len().checked_sub(count)?..);
    let marked = |count: usize, mark: &[u8]| last(count).filter(|it| it.starts_with(mark));
    let length = if let Some(footer) = marked(APE_FOOTER_LENGTH, APE_MARK) {
        let header = if footer[23] & 0x80 != 0 { APE_FOOTER_LENGTH } else { 0 };
        little_endian(&footer[12..16]).max(APE_FOOTER_LENGTH).saturating_add(header)
    } else if sound.ends_with(b"LYRICS200") || sound.ends_with(b"LYRICSEND") {
        sound.len() - memmem::rfind(sound, b"LYRICSBEGIN")?
    } else if let Some(footer) = marked(10, b"3DI\x04") {
        20 + seven_bits_each(&footer[6..])?
    } else {
        let plain = marked(ID3V1_LENGTH, b"TAG")?;
        marked(227 + ID3V1_LENGTH, b"TAG+").unwrap_or(plain).len()
    };
    (length <= sound.len()).then_some(length)
}
