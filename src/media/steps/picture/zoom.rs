//! Which part of a picture a step of a zoom shows.

use fast_image_resize::{FilterType, ResizeAlg};
use image::RgbaImage;
use image::math::Rect;

use super::frame::{self, HEIGHT, WIDTH};
use crate::media::steps::error::Unfit;
use crate::media::steps::portion::Step;

/// The share of the picture's area that the first step shows, and that the last does.
const SHARES: [f64; 2] = [0.025, 0.55];
/// Detail is looked for in a square copy with so many pixels to a side.
const SKETCH_SIDE: u32 = 96;
/// So many places across, and as many down, are tried for the first step.
const PLACES: u32 = 25;

/// Where a window lies: for each axis, from 0 at the picture's one edge to 1 at the other.
type WindowPlace = [f64; 2];

/// The part of `picture` that `step` shows. It contains the window of the step before.
pub fn window(picture: &RgbaImage, step: Step, seed: u64) -> Result<Rect, Unfit> {
    let size = [picture.width(), picture.height()];
    let first = window_size(size, SHARES[0]);
    let places = places_with_detail(picture, first)?;
    let start = placed(size, first, places[(seed % places.len() as u64) as usize]);
    let [width, height] = window_size(size, step.between(SHARES[0], SHARES[1]));
    let widened = |from: u32, first: u32, wider: u32, whole: u32| {
        from.saturating_sub(wider.saturating_sub(first) / 2).min(whole - wider)
    };
    let x = widened(start.x, start.width, width, size[0]);
    Ok(Rect { x, y: widened(start.y, start.height, height, size[1]), width, height })
}

/// The size of a window on `share` of a picture's area. The window has the frame's shape, unless
/// the picture is too narrow or too low for that.
fn window_size(whole: [u32; 2], share: f64) -> [u32; 2] {
    let [width, height] = whole.map(f64::from);
    let area = width * height * share;
    let as_wide_as_a_frame = (area * f64::from(WIDTH) / f64::from(HEIGHT)).sqrt();
    let across = as_wide_as_a_frame.min(width).max(area / height);
    [across, area / across].map(|side| side.round().max(1.0) as u32)
}

fn placed(whole: [u32; 2], [width, height]: [u32; 2], place: WindowPlace) -> Rect {
    let offset = |room: u32, share: f64| (f64::from(room) * share).round() as u32;
    let (x, y) = (offset(whole[0] - width, place[0]), offset(whole[1] - height, place[1]));
    Rect { x, y, width, height }
}

/// The places at which a window of `size` shows the most. It is never empty.
fn places_with_detail(picture: &RgbaImage, size: [u32; 2]) -> Result<Vec<WindowPlace>, Unfit> {
    let average = ResizeAlg::Convolution(FilterType::Box);
    let sketch = frame::flatten(frame::resize(picture, SKETCH_SIDE, SKETCH_SIDE, average)?);
    let in_sketch = |side: u32, whole: u32| (side * SKETCH_SIDE / whole).max(2);
    let size = [in_sketch(size[0], picture.width()), in_sketch(size[1], picture.height())];
    let scored = (0..PLACES * PLACES).map(|at| {
        let place = [at % PLACES, at / PLACES].map(|it| f64::from(it) / f64::from(PLACES - 1));
        (detail(&sketch, placed([SKETCH_SIDE; 2], size, place)), place)
    });
    let mut scored: Vec<(u32, WindowPlace)> = scored.collect();
    scored.sort_by_key(|&(detail, _)| std::cmp::Reverse(detail));
    // A photo keeps its busiest third of places. A striped flag keeps only the places where two
    // stripes meet.
    let (most, busier_third) = (scored[0].0, scored.len() / 3);
    let busy = scored.into_iter().take(busier_third).filter(|&(detail, _)| 4 * detail >= most);
    Ok(busy.map(|(_, place)| place).collect())
}

/// How far the colours in `area` are from their mean. A sliver of a shape at its edge counts little.
fn detail(sketch: &RgbaImage, area: Rect) -> u32 {
    let spread = |channel: usize| -> u32 {
        let values = frame::points(area).map(|at| u32::from(sketch[at][channel]));
        let mean = values.clone().sum::<u32>() / (area.width * area.height);
        values.map(|value| value.abs_diff(mean)).sum()
    };
    (0..3).map(spread).sum()
}
