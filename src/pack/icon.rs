//! A preset's `icon`: a short text, or the path of a picture in the pack's folder.

use unicode_segmentation::UnicodeSegmentation;

use super::fields::Fields;
use super::kinds::catalog::files::add_file;
use super::media::Media;
use crate::rules::{ClueType, Content, FileType, Icon};
use crate::text::{is_blank, is_plain_line, quoted};

const MAX_GRAPHEMES: usize = 4;
/// One grapheme can hold any number of marks. The longest emoji has 35 bytes.
const MAX_BYTES: usize = 160;

pub fn read(preset: &mut Fields, content: &Content, media: &mut Media) -> Option<Icon> {
    let text = preset.text("icon")?;
    let is_path = text.contains(['/', '\\']) || FileType::of_path(&text).is_some();
    let icon = if is_path { picture(&text, content, media) } else { short_text(text) };
    let icon = icon.map_err(|message| preset.fault("icon", message)).ok()?;
    if let Some(warning) = icon.picture().and_then(|file| media.why_tags_stay(&file)) {
        preset.warn("icon", warning);
    }
    Some(icon)
}

fn short_text(text: String) -> Result<Icon, String> {
    let is_short = text.len() <= MAX_BYTES && text.graphemes(true).count() <= MAX_GRAPHEMES;
    if is_short && is_plain_line(&text) && !is_blank(&text) {
        return Ok(Icon::Text(text));
    }
    Err(format!(
        "{} is no icon. Use up to {MAX_GRAPHEMES} visible characters, such as an emoji, or the path \
         of a png, jpg, webp, avif, gif or svg file in the pack's folder.",
        quoted(&text)
    ))
}

fn picture(path: &str, content: &Content, media: &mut Media) -> Result<Icon, String> {
    let file = add_file(Some(media), ClueType::Image, path)?;
    if let Content::Catalog(catalog) = content
        && catalog.files().iter().any(|own| !own.is_public && own.file.digest == file.digest)
    {
        let advice = "Anyone can fetch an icon, so use another picture";
        return Err(format!("{} is also an entry's clue. {advice}.", quoted(path)));
    }
    Ok(Icon::Picture(file))
}
