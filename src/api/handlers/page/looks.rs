//! The files that are made from a site's settings: its colours, and its manifest.

use serde_json::json;

use super::built;
use crate::site::{File, Palette, Site, Theme, page_colour};

/// The theme is beside the page's own stylesheets, since a link in a CSS variable is resolved from
/// the sheet that uses the variable.
pub const THEME_PATH: &str = "web/theme.css";
pub const MANIFEST_PATH: &str = "manifest.webmanifest";

pub fn name(site: &Site) -> &str {
    site.about.name.as_deref().unwrap_or("guessd")
}

/// A link from the server's root.
pub fn icon(site: &Site) -> Option<String> {
    let own = site.about.icon.as_ref().or(site.about.logo.as_ref());
    own.map(|path| site.link(path)).or_else(built::icon)
}

/// `None` where the page's own colours stay.
pub fn theme(site: &Site) -> Option<File> {
    let mut variables = String::new();
    if let Some([light, dark]) = site.about.accent.as_deref().and_then(Palette::pair) {
        for (name, light, dark) in [
            ("accent", light.accent, dark.accent),
            ("on-accent", light.on_accent, dark.on_accent),
            ("glow", light.glow, dark.glow),
        ] {
            variables += &format!("  --{name}: light-dark({light}, {dark});\n");
        }
    }
    if let Some(path) = &site.about.background {
        variables += &format!("  --background-image: url(\"../{}\");\n", site.link(path));
    }
    (!variables.is_empty()).then(|| File::new(format!(":root {{\n{variables}}}\n").into()))
}

/// What a phone needs to install the page.
pub fn manifest(site: &Site) -> String {
    let (about, page) = (&site.about, page_colour(site.about.theme != Theme::Light));
    let icons = Vec::from_iter(icon(site).map(|link| json!({"src": link, "sizes": "any"})));
    let manifest = json!({
        "name": name(site),
        "description": about.tagline.as_deref().unwrap_or_default(),
        "lang": about.language.as_deref().unwrap_or("en"),
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": about.accent.as_ref().unwrap_or(&page),
        "background_color": page,
        "icons": icons,
    });
    manifest.to_string()
}
