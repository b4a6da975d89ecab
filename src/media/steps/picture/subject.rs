//! Which pixels show something, and which are blank background.

use image::math::Rect;
use image::{Rgba, RgbaImage};

/// A pixel that is fainter than this shows nothing.
const LEAST_ALPHA: u8 = 32;
/// Two colours count as one if no channel differs by more than this, which allows for JPEG's noise.
const SAME_COLOUR_WITHIN: u8 = 24;

/// Whatever is neither transparent nor the picture's background.
pub struct Subject {
    /// The colour of nine tenths of the picture's edge, if there is one.
    background: Option<Rgba<u8>>,
}

fn looks_like(one: &Rgba<u8>, other: &Rgba<u8>) -> bool {
    one.0.iter().zip(other.0).all(|(one, other)| one.abs_diff(other) <= SAME_COLOUR_WITHIN)
}

impl Subject {
    pub fn of(picture: &RgbaImage) -> Self {
        let (width, height) = picture.dimensions();
        let across = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let edge = across.chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
        let corner = picture[(0, 0)];
        let alike = edge.clone().filter(|&at| looks_like(&picture[at], &corner)).count();
        Self { background: (10 * alike >= 9 * edge.count()).then_some(corner) }
    }

    pub fn is_visible(pixel: &Rgba<u8>) -> bool {
        pixel[3] >= LEAST_ALPHA
    }

    pub fn has(&self, pixel: &Rgba<u8>) -> bool {
        Self::is_visible(pixel) && !self.background.is_some_and(|it| looks_like(pixel, &it))
    }
}

/// The smallest rectangle around the pixels that pass `test`.
pub fn bounds(picture: &RgbaImage, test: impl Fn(&Rgba<u8>) -> bool) -> Option<Rect> {
    let rows = (0..).zip(picture.rows()).filter_map(|(y, mut row)| {
        let left = row.clone().position(&test)? as u32;
        Some([left, y, row.rposition(&test)? as u32, y])
    });
    let [x, y, right, bottom] = rows.reduce(|[left, top, right, _], [from, _, to, y]| {
        [left.min(from), top, right.max(to), y]
    })?;
    Some(Rect { x, y, width: right - x + 1, height: bottom - y + 1 })
}
