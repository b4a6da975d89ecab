//! A track, whose samples lie elsewhere in the file, in chunks.

use super::boxes::{DAMAGED, Mp4Box};
use super::erasures::Erasures;
use crate::media::tags::error::TagsStay;

/// What a track holds, such as `soun` or `text`.
pub fn handler<'a>(track: &Mp4Box<'a>) -> Option<&'a [u8; 4]> {
    track.child(b"mdia").and_then(|it| it.child(b"hdlr")).ok()?.body.get(8..)?.first_chunk()
}

/// Erases `track` and its samples.
pub fn erase(track: &Mp4Box, erasures: &mut Erasures) -> Result<(), TagsStay> {
    let tables = track.child(b"mdia")?.child(b"minf")?.child(b"stbl")?;
    let starts = tables.child(b"stco").or_else(|_| tables.child(b"co64"))?;
    let (start_width, mut starts) = (if starts.kind == b"co64" { 8 } else { 4 }, starts.fields());
    let mut sizes = tables.child(b"stsz")?.fields();
    let (common_size, _count) = (sizes.number(4)?, sizes.number(4)?);
    let mut runs = runs(&tables.child(b"stsc")?)?.into_iter().peekable();
    let mut samples = None;
    for chunk in 1..=starts.number(4)? {
        samples = runs.next_if(|run| run.first_chunk == chunk).map(|run| run.samples).or(samples);
        let (start, samples) = (starts.number(start_width)?, samples.ok_or(DAMAGED)?);
        let mut length = common_size.saturating_mul(samples);
        for _ in 0..if common_size == 0 { samples } else { 0 } {
            length = length.saturating_add(sizes.number(4)?);
        }
        erasures.zero(start..start.saturating_add(length));
    }
    erasures.free(track);
    Ok(())
}

/// Chunks in a row that each hold the same number of samples.
struct ChunkRun {
    first_chunk: usize,
    samples: usize,
}

fn runs(table: &Mp4Box) -> Result<Vec<ChunkRun>, TagsStay> {
    let mut fields = table.fields();
    let count = fields.number(4)?;
    let run = |_| {
        let (first_chunk, samples, _codec) =
            (fields.number(4)?, fields.number(4)?, fields.number(4)?);
        Ok(ChunkRun { first_chunk, samples })
    };
    (0..count).map(run).collect()
}
