//! An SVG as pixels. It reads no other file, and refuses what the library would leave out in silence.

use std::sync::{Arc, OnceLock};

use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use roxmltree::{Document, Node, ParsingOptions};

use super::decode::decode;
use super::svg_drawing_cost::require_quick_to_draw;
use super::svg_reading_cost::{href, require_quick_to_read};
use crate::media::steps::error::Unfit;
use crate::media::tags::svg_text;
use crate::text::excerpt;

/// In pixels. A zoom's first step shows a sixth of it.
const LONGEST_SIDE: f32 = 1536.0;

pub fn draw(file: &[u8]) -> Result<RgbaImage, Unfit> {
    let tree = parse(svg_text(file).0.trim_start())?;
    let scale = LONGEST_SIDE / tree.size().width().max(tree.size().height());
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|it| (it * scale).round().max(1.0) as u32);
    let to_pixels = Transform::from_scale(scale, scale);
    require_quick_to_draw(&tree, to_pixels, [width, height])?;

    let mut canvas = Pixmap::new(width, height).ok_or(Unfit::Blank)?;
    resvg::render(&tree, to_pixels, &mut canvas.as_mut());
    let pixel = |x: u32, y: u32| {
        let colour = canvas.pixels()[(y * width + x) as usize].demultiply();
        Rgba([colour.red(), colour.green(), colour.blue(), colour.alpha()])
    };
    Ok(RgbaImage::from_fn(width, height, pixel))
}

fn parse(text: &str) -> Result<Tree, Unfit> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(Unfit::damaged)?;
    document.descendants().try_for_each(require_drawable)?;
    require_quick_to_read(&document)?;

    let first_fault = OnceLock::new();
    let embedded = |data: Arc<Vec<u8>>| {
        let kind = first_fault.get().is_none().then(|| embedded_picture(data))?;
        kind.map_err(|fault| first_fault.set(fault)).ok()
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| embedded(data)),
        // The library's default resolver would read the server's files.
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href });
    first_fault.into_inner().map_or(tree.map_err(Unfit::damaged), Err)
}

fn require_drawable(node: Node) -> Result<(), Unfit> {
    let name = node.tag_name().name();
    let has_words = || {
        node.descendants()
            .any(|it| it.is_text() && it.text().is_some_and(|it| !it.trim().is_empty()))
    };
    match href(node).filter(|it| !it.starts_with('#') && !it.starts_with("data:")) {
        Some(other) if name != "a" => Err(Unfit::LinksToFile(excerpt(other))),
        _ if name == "style" && node.text().is_some_and(|sheet| sheet.contains("@import")) => {
            Err(Unfit::LinksToFile("@import".to_owned()))
        }
        _ if matches!(name, "text" | "foreignObject") && has_words() => Err(Unfit::HasText),
        _ => Ok(()),
    }
}

/// An embedded picture is held to the same limits as a file of its own.
fn embedded_picture(data: Arc<Vec<u8>>) -> Result<ImageKind, Unfit> {
    let kind = match image::guess_format(&data) {
        Ok(image::ImageFormat::Png) => ImageKind::PNG,
        Ok(image::ImageFormat::Jpeg) => ImageKind::JPEG,
        Ok(image::ImageFormat::Gif) => ImageKind::GIF,
        Ok(image::ImageFormat::WebP) => ImageKind::WEBP,
        _ => return Err(Unfit::damaged("a picture in it is no PNG, JPEG, GIF or WebP")),
    };
    decode(&data).map(|_| kind(data))
}
