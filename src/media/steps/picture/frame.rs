//! The frame that every step fills: putting pixels in it, and saving it.

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{self, CompressionType, PngEncoder};
use image::math::Rect;
use image::{Rgba, RgbaImage, imageops};

use crate::media::steps::error::Unfit;
use crate::media::steps::portion::Cut;

pub const WIDTH: u32 = 640;
pub const HEIGHT: u32 = 480;
/// What lies behind a picture. Both black outlines and white shapes show on it.
const GROUND: [u8; 3] = [0xd5, 0xd9, 0xe0];
/// A picture whose sides are at most this long is taken for pixel art, and keeps its square pixels.
const LONGEST_SIDE_OF_A_SPRITE: u32 = 128;
const JPEG_QUALITY: u8 = 85;

pub fn crop(picture: RgbaImage, Rect { x, y, width, height }: Rect) -> RgbaImage {
    match picture.dimensions() == (width, height) {
        true => picture,
        false => imageops::crop_imm(&picture, x, y, width, height).to_image(),
    }
}

/// The coordinates of each pixel in a rectangle, row by row.
pub fn points(Rect { x, y, width, height }: Rect) -> impl Iterator<Item = (u32, u32)> + Clone {
    (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)))
}

pub fn scaling_for(picture: &RgbaImage) -> ResizeAlg {
    match picture.width().max(picture.height()) {
        ..=LONGEST_SIDE_OF_A_SPRITE => ResizeAlg::Nearest,
        _ => ResizeAlg::Convolution(FilterType::CatmullRom),
    }
}

pub fn resize(
    picture: &RgbaImage,
    width: u32,
    height: u32,
    scaling: ResizeAlg,
) -> Result<RgbaImage, Unfit> {
    let mut resized = RgbaImage::new(width, height);
    let from = ImageRef::new(picture.width(), picture.height(), picture, PixelType::U8x4);
    let to = Image::from_slice_u8(width, height, &mut resized, PixelType::U8x4);
    let (from, mut to) = (from.map_err(Unfit::damaged)?, to.map_err(Unfit::damaged)?);
    let options = ResizeOptions::new().resize_alg(scaling);
    Resizer::new().resize(&from, &mut to, &options).map_err(Unfit::damaged)?;
    Ok(resized)
}

/// All of `picture`, as large as it can be, in the middle of a transparent frame.
pub fn fit(picture: &RgbaImage, scaling: ResizeAlg) -> Result<RgbaImage, Unfit> {
    let [width, height] = [picture.width(), picture.height()].map(f64::from);
    let scale = (f64::from(WIDTH) / width).min(f64::from(HEIGHT) / height);
    let [width, height] = [width, height].map(|side| (side * scale).round().max(1.0) as u32);
    let (mut frame, scaled) =
        (RgbaImage::new(WIDTH, HEIGHT), resize(picture, width, height, scaling)?);
    imageops::replace(
        &mut frame,
        &scaled,
        ((WIDTH - width) / 2).into(),
        ((HEIGHT - height) / 2).into(),
    );
    Ok(frame)
}

/// `picture` laid over `GROUND`. Any colour that was hidden under transparency is gone.
pub fn flatten(mut picture: RgbaImage) -> RgbaImage {
    for Rgba([colour @ .., alpha]) in picture.pixels_mut().filter(|pixel| pixel[3] < 255) {
        let opacity = u32::from(std::mem::replace(alpha, 255));
        for (own, ground) in colour.iter_mut().zip(GROUND) {
            *own = ((u32::from(*own) * opacity + u32::from(ground) * (255 - opacity)) / 255) as u8;
        }
    }
    picture
}

pub fn as_jpeg(frame: RgbaImage) -> Result<Cut, Unfit> {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    encoder.encode_image(&flatten(frame)).map_err(Unfit::damaged)?;
    Ok(Cut { bytes, media_type: "image/jpeg", has_run_out: false })
}

pub fn as_png(frame: &RgbaImage) -> Result<Cut, Unfit> {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, png::FilterType::Sub);
    frame.write_with_encoder(encoder).map_err(Unfit::damaged)?;
    Ok(Cut { bytes, media_type: "image/png", has_run_out: false })
}
