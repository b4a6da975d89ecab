//! Takes the tags off pictures and sounds.
//!
//! Each format's file lists the parts that are needed to show or play it, and drops every other
//! part. Pixels and samples are copied as they are, and never decoded. A file that is cut short
//! is cleaned as far as it goes, since browsers show such a file too.

mod bytes;
mod error;
mod gif;
mod jpeg;
mod mp3;
mod mp4;
mod ogg;
mod orientation;
mod png;
mod riff;
mod svg;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use error::TagsStay;
pub use svg::{decode as svg_text, is_svg};

/// The first bytes of formats that have tags and that no pack takes. Such a file gets here only
/// under the wrong ending.
const OTHER_FORMATS: [(&[u8], &str); 6] = [
    (b"fLaC", "FLAC"),
    (b"\x1a\x45\xdf\xa3", "WebM"),
    (b"FORM\0", "AIFF"),
    (b"\x30\x26\xb2\x75", "WMA"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
];

/// The same picture or sound with no title, place, date, comment, cover or thumbnail. A picture
/// keeps its orientation, its colours and its animation.
///
/// The bytes tell the format, and bytes of no known format come back unchanged. Cleaning a file
/// again changes nothing, unless the file is damaged.
pub fn without_tags(file: &[u8]) -> Result<Cow<'_, [u8]>, TagsStay> {
    // Programs that tag MP3s put an ID3 tag in front of any other sound as well.
    let rest = mp3::after_leading_tags(file);
    if let Some((_, name)) = OTHER_FORMATS.iter().find(|(start, _)| rest.starts_with(start)) {
        return Err(TagsStay::OtherFormat(name));
    }
    let cleaned = match rest {
        [0x89, b'P', b'N', b'G', b'\r', b'\n', 0x1a, b'\n', ..] => png::clean(rest),
        [0xff, 0xd8, 0xff, ..] => jpeg::clean(rest),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => gif::clean(rest),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => riff::clean_webp(rest),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => riff::clean_wav(rest),
        [b'O', b'g', b'g', b'S', 0, ..] => ogg::clean(rest)?,
        [0, _, _, _, b'f', b't', b'y', b'p', ..] => mp4::clean(rest)?,
        _ if svg::is_svg(rest) => svg::clean(rest, without_tags)?,
        _ if mp3::is_mp3(file) => mp3::clean(rest),
        _ => return Ok(Cow::Borrowed(file)),
    };
    match cleaned {
        same if same == file => Ok(Cow::Borrowed(file)),
        nothing if nothing.is_empty() => Err(TagsStay::Damaged("sound")),
        cleaned => Ok(Cow::Owned(cleaned)),
    }
}
