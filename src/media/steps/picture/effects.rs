//! From a file to one step of it, for each effect.

use fast_image_resize::{FilterType, ResizeAlg};
use image::{Rgba, RgbaImage};

use super::decode::decode;
use super::frame::{self, HEIGHT, WIDTH};
use super::subject::{Subject, bounds};
use super::svg;
use super::tiles::cover_all_but;
use super::zoom::window;
use crate::media::steps::error::Unfit;
use crate::media::steps::portion::{Cut, Step};
use crate::media::tags::is_svg;

/// How many dots wide a blurred frame is, at the first step and at the last.
const BLURRED_WIDTHS: [f64; 2] = [6.0, 40.0];
const INK: [u8; 3] = [0x1c, 0x20, 0x28];
/// A picture counts as opaque unless one pixel in this many is transparent. Fewer are only rounded
/// corners, and make no shape.
const OPAQUE_UNDER_ONE_IN: usize = 200;

fn open(file: &[u8]) -> Result<RgbaImage, Unfit> {
    if is_svg(file) { svg::draw(file) } else { decode(file) }
}

/// Without its transparent margins.
fn trimmed(picture: RgbaImage) -> Result<RgbaImage, Unfit> {
    let area = bounds(&picture, Subject::is_visible).ok_or(Unfit::Blank)?;
    Ok(frame::crop(picture, area))
}

pub fn zoom(file: &[u8], step: Step, seed: u64) -> Result<Cut, Unfit> {
    let picture = open(file)?;
    let subject = Subject::of(&picture);
    let picture = match bounds(&picture, |pixel| subject.has(pixel)) {
        Some(area) => frame::crop(picture, area),
        None => trimmed(picture)?,
    };
    let (shown, scaling) = (window(&picture, step, seed)?, frame::scaling_for(&picture));
    frame::as_jpeg(frame::fit(&frame::crop(picture, shown), scaling)?)
}

/// The frame is shrunk to a few dots and spread out again, so the detail is gone, and not just mixed.
pub fn blur(file: &[u8], step: Step) -> Result<Cut, Unfit> {
    let picture = trimmed(open(file)?)?;
    // A small sprite must lose detail at the last step too.
    let own_width = f64::from(picture.width().max(picture.height() * WIDTH / HEIGHT));
    let last = BLURRED_WIDTHS[1].min(own_width / 2.0);
    let width = step.between(BLURRED_WIDTHS[0].min(last / 2.0), last).round().max(1.0) as u32;
    let framed = frame::flatten(frame::fit(&picture, frame::scaling_for(&picture))?);
    let [average, spread] = [FilterType::Box, FilterType::Gaussian].map(ResizeAlg::Convolution);
    let dots = frame::resize(&framed, width, (width * HEIGHT).div_ceil(WIDTH), average)?;
    frame::as_jpeg(frame::resize(&dots, WIDTH, HEIGHT, spread)?)
}

pub fn tiles(file: &[u8], step: Step, seed: u64) -> Result<Cut, Unfit> {
    let picture = open(file)?;
    let (subject, picture) = (Subject::of(&picture), trimmed(picture)?);
    let mut framed = frame::fit(&picture, frame::scaling_for(&picture))?;
    cover_all_but(&mut framed, &subject, step, seed);
    frame::as_jpeg(framed)
}

pub fn silhouette(file: &[u8]) -> Result<Cut, Unfit> {
    let (mut shape, [red, green, blue]) = (open(file)?, INK);
    // Half-transparent pixels would otherwise show the drawing inside the shape.
    for pixel in shape.pixels_mut() {
        *pixel = Rgba([0, 0, 0, if pixel[3] < 128 { 0 } else { 255 }]);
    }
    let transparent = shape.pixels().filter(|pixel| pixel[3] == 0).count();
    if transparent * OPAQUE_UNDER_ONE_IN < shape.pixels().len() {
        return Err(Unfit::NoTransparency);
    }
    let shape = trimmed(shape)?;
    let mut framed = frame::fit(&shape, frame::scaling_for(&shape))?;
    framed.pixels_mut().for_each(|pixel| *pixel = Rgba([red, green, blue, pixel[3]]));
    frame::as_png(&framed)
}
