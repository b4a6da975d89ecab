//! M4A and AVIF, which are both made of MP4's nested boxes.
//!
//! Tables all over such a file give positions in it, so nothing may move. A box that is not needed
//! is filled with zeros and renamed `free`, which every reader passes over.

mod boxes;
mod erasures;
mod items;
mod tracks;

use super::error::TagsStay;
use boxes::{DAMAGED, Mp4Box};
use erasures::Erasures;

const PICTURE_BRANDS: [&[u8; 4]; 4] = [b"avif", b"avis", b"mif1", b"msf1"];

struct Cleaner {
    is_picture: bool,
    is_fragmented: bool,
    erasures: Erasures,
}

pub fn clean(file: &[u8]) -> Result<Vec<u8>, TagsStay> {
    let cleaned = erase_tags(file)?;
    // A damaged table may place a tag on top of a box that is needed.
    (erase_tags(&cleaned)? == cleaned).then_some(cleaned).ok_or(DAMAGED)
}

fn erase_tags(file: &[u8]) -> Result<Vec<u8>, TagsStay> {
    let boxes = Mp4Box::all_in(file);
    let first = |kind: &[u8; 4]| boxes.iter().find(|it| it.kind == kind);
    let (brands, _) = first(b"ftyp").ok_or(DAMAGED)?.body.as_chunks();
    let mut cleaner = Cleaner {
        is_picture: brands.iter().any(|brand| PICTURE_BRANDS.contains(&brand)),
        is_fragmented: first(b"moof").is_some(),
        erasures: Erasures::default(),
    };
    let is_sound = |track: &Mp4Box| tracks::handler(track) == Some(b"soun");
    match cleaner.is_picture {
        true => _ = first(b"meta").or(first(b"moov")).ok_or(DAMAGED)?,
        false if first(b"moov").ok_or(DAMAGED)?.children(0)?.iter().any(is_sound) => {}
        false => return Err(TagsStay::OtherFormat("MP4 video")),
    }
    boxes.iter().try_for_each(|it| cleaner.visit(b"file", it))?;
    // Bytes after the last box are dropped, since they may be an MP3's tag.
    let end = boxes.last().map_or(0, |last| last.range_from(0).end);
    Ok(cleaner.erasures.applied_to(&file[..end]))
}

impl Cleaner {
    fn visit(&mut self, parent: &[u8; 4], this: &Mp4Box) -> Result<(), TagsStay> {
        match (parent, this.kind) {
            (b"moov", b"trak") if !self.needs_track(this) => match self.is_fragmented {
                true => return Err(TagsStay::FragmentedTracks),
                false => tracks::erase(this, &mut self.erasures)?,
            },
            (b"file", b"moov" | b"moof") | (b"moov", b"trak") | (b"trak", b"mdia") => {
                this.children(0)?.iter().try_for_each(|child| self.visit(this.kind, child))?;
            }
            (b"file" | b"trak", b"meta") if self.is_picture => {
                items::erase_tags(this, &mut self.erasures)?;
            }
            // Each begins with the times at which it was made and changed.
            (_, b"mvhd" | b"tkhd" | b"mdhd") => {
                let times_end = if this.version() == 1 { 20 } else { 12 };
                self.erasures.zero(this.range_of(4..times_end));
            }
            // A handler box ends with the track's name.
            (_, b"hdlr") if !self.is_picture => self.erasures.zero(this.range_from(24)),
            // In a picture this ties the transparency to the colours. In a sound it names chapters.
            (_, b"tref") if self.is_picture => {}
            (b"file", b"ftyp" | b"mdat" | b"styp" | b"sidx" | b"ssix" | b"mfra")
            | (b"moov", b"mvex" | b"iods")
            | (b"trak", b"edts")
            | (b"mdia", b"hdlr" | b"minf")
            | (b"moof", b"mfhd" | b"traf") => {}
            _ => self.erasures.free(this),
        }
        Ok(())
    }

    /// A sound's other tracks hold its chapters' titles, its cover or a video.
    fn needs_track(&self, track: &Mp4Box) -> bool {
        match tracks::handler(track) {
            Some(b"pict" | b"auxv" | b"vide") => self.is_picture,
            Some(b"soun") => !self.is_picture,
            _ => false,
        }
    }
}
