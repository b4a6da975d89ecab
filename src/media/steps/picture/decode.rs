//! A PNG, JPEG, WebP or GIF as pixels. An animation gives its first frame.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::media::steps::error::Unfit;

/// Room for a phone's photo of 24 megapixels. Each pixel takes up to 12 bytes while it is decoded.
const MAX_PIXELS: u64 = 25_000_000;
const END_OF_JPEG: [u8; 2] = [0xff, 0xd9];

/// The picture, turned the right way up. One with too many pixels is refused before it is decoded.
pub fn decode(file: &[u8]) -> Result<RgbaImage, Unfit> {
    if file.get(4..8) == Some(b"ftyp") {
        return Err(Unfit::Avif);
    }
    let reader =
        ImageReader::new(Cursor::new(file)).with_guessed_format().map_err(Unfit::damaged)?;
    // The decoder would fill the missing rows with grey, and report nothing.
    if reader.format() == Some(ImageFormat::Jpeg) && !file.ends_with(&END_OF_JPEG) {
        return Err(Unfit::damaged("its end is missing"));
    }
    let mut decoder = reader.into_decoder().map_err(Unfit::damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Unfit::TooManyPixels { width, height, most: MAX_PIXELS });
    }
    let orientation = decoder.orientation().map_err(Unfit::damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(Unfit::damaged)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}
