//! A grid of tiles over a frame, of which each step turns one over.

use image::math::Rect;
use image::{Rgba, RgbaImage};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::frame::{HEIGHT, WIDTH, points};
use super::subject::Subject;
use crate::media::steps::portion::Step;

const TILE: Rgba<u8> = Rgba([0x4b, 0x55, 0x68, 0xff]);
const TILE_EDGE: Rgba<u8> = Rgba([0x35, 0x3d, 0x4d, 0xff]);
const EDGE_PIXELS: u32 = 2;
const MAX_TILES_ACROSS: u32 = 12;
/// A tile is worth a turn where at least this share of it is picture.
const LEAST_FILL: f64 = 0.15;
/// A tile shows the subject where at least this share of it is not background.
const LEAST_SUBJECT: f64 = 0.03;

pub fn cover_all_but(frame: &mut RgbaImage, subject: &Subject, step: Step, seed: u64) {
    let is_filled = |tile: &Rect| share(frame, *tile, Subject::is_visible) >= LEAST_FILL;
    // The coarsest grid in which a fifth of the picture outlasts the last step.
    let has_enough =
        |&across: &u32| 4 * grid(across).filter(is_filled).count() >= 5 * usize::from(step.of);
    let across = (2..MAX_TILES_ACROSS).find(has_enough).unwrap_or(MAX_TILES_ACROSS);

    let with_subject = |tile: Rect| (tile, share(frame, tile, |pixel| subject.has(pixel)));
    let mut order: Vec<(Rect, f64)> = grid(across).map(with_subject).collect();
    order.sort_by_cached_key(|(tile, of_subject)| {
        let chance = xxh3_64_with_seed(&(tile.y * WIDTH + tile.x).to_le_bytes(), seed);
        (!is_filled(tile), *of_subject < LEAST_SUBJECT, chance)
    });
    // A small subject could be all in view before the last step, so its fullest tile goes last.
    let showing = order.iter().filter(|(_, of_subject)| *of_subject >= LEAST_SUBJECT).count();
    if (1..=usize::from(step.of)).contains(&showing) {
        let fullest = (0..order.len()).max_by(|&a, &b| order[a].1.total_cmp(&order[b].1));
        order[fullest.unwrap_or(0)..].rotate_left(1);
    }
    order.into_iter().skip(step.number.into()).for_each(|(tile, _)| cover(frame, tile));
}

/// As many tiles down as `across`.
fn grid(across: u32) -> impl Iterator<Item = Rect> {
    (0..across * across).map(move |at| {
        let span = |nth: u32, whole: u32| (nth * whole / across, (nth + 1) * whole / across);
        let ((x, right), (y, bottom)) = (span(at % across, WIDTH), span(at / across, HEIGHT));
        Rect { x, y, width: right - x, height: bottom - y }
    })
}

/// The share of the pixels in `tile` that pass `test`, from 0 to 1.
fn share(frame: &RgbaImage, tile: Rect, test: impl Fn(&Rgba<u8>) -> bool) -> f64 {
    points(tile).filter(|&at| test(&frame[at])).count() as f64 / f64::from(tile.width * tile.height)
}

fn cover(frame: &mut RgbaImage, tile: Rect) {
    let is_inside = |at: u32, from: u32, length: u32| {
        (from + EDGE_PIXELS..from + length - EDGE_PIXELS).contains(&at)
    };
    for (x, y) in points(tile) {
        let is_face = is_inside(x, tile.x, tile.width) && is_inside(y, tile.y, tile.height);
        frame[(x, y)] = if is_face { TILE } else { TILE_EDGE };
    }
}
