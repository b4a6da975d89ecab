//! Makes readable colours of any accent.

use csscolorparser::Color;

/// What WCAG asks of text.
const READABLE: f32 = 4.5;
const LIGHTNESS_STEP: f32 = 1.0 / 256.0;

/// The page's `--page`, `--card` and `--raised`, on which the accent is text.
const LIGHT_SURFACES: [u32; 3] = [0xf4f3fb, 0xffffff, 0xe6e5f3];
const DARK_SURFACES: [u32; 3] = [0x0f1220, 0x191d31, 0x282e4a];

/// One theme's colours, each as `#rrggbb`.
pub struct Palette {
    pub accent: String,
    pub on_accent: String,
    pub glow: String,
}

impl Palette {
    /// For the light theme, and for the dark.
    pub fn pair(accent: &str) -> Option<[Self; 2]> {
        let accent = csscolorparser::parse(accent).ok()?;
        let [hue, saturation, ..] = accent.to_hsla();
        let glow =
            |share, lightness| hex(&Color::from_hsla(hue, saturation * share, lightness, 1.0));
        // Contrast is mutual, so a surface is readable on the accent too.
        let light = Self {
            accent: hex(&readable(&accent, LIGHT_SURFACES, -LIGHTNESS_STEP)),
            on_accent: hex(&rgb(LIGHT_SURFACES[1])),
            glow: glow(1.0, 0.91),
        };
        let dark = Self {
            accent: hex(&readable(&accent, DARK_SURFACES, LIGHTNESS_STEP)),
            on_accent: hex(&rgb(DARK_SURFACES[0])),
            glow: glow(0.6, 0.2),
        };
        Some([light, dark])
    }
}

pub fn page_colour(is_dark: bool) -> String {
    hex(&rgb(if is_dark { DARK_SURFACES[0] } else { LIGHT_SURFACES[0] }))
}

/// As `#rrggbb`, if `text` is an opaque colour.
pub fn parse(text: &str) -> Option<String> {
    csscolorparser::parse(text).ok().filter(|colour| colour.a == 1.0).map(|it| hex(&it.clamp()))
}

/// The nearest colour of the same hue, going by `step` towards black or white.
fn readable(accent: &Color, surfaces: [u32; 3], step: f32) -> Color {
    let [hue, saturation, mut lightness, _] = accent.to_hsla();
    loop {
        let [r, g, b, a] = Color::from_hsla(hue, saturation, lightness, 1.0).to_rgba8();
        let shown = Color::from_rgba8(r, g, b, a);
        if surfaces.iter().all(|&surface| contrast(&shown, &rgb(surface)) >= READABLE) {
            return shown;
        }
        lightness = (lightness + step).clamp(0.0, 1.0);
    }
}

fn contrast(one: &Color, other: &Color) -> f32 {
    let [one, other] = [one, other].map(|colour| {
        let [r, g, b, _] = colour.to_linear_rgba();
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    });
    one.max(other) / one.min(other)
}

fn rgb(colour: u32) -> Color {
    let [_, r, g, b] = colour.to_be_bytes();
    Color::from_rgba8(r, g, b, u8::MAX)
}

fn hex(colour: &Color) -> String {
    colour.to_css_hex().to_string()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn colour(text: &str) -> Color {
        csscolorparser::parse(text).unwrap()
    }

    /// Its light and its dark colour, as the page's own stylesheet has them.
    fn surface(name: &str) -> Vec<Color> {
        let sheet = include_str!("../../web/site/src/styles/base.css");
        let (_, rest) = sheet.split_once(&format!("--{name}: light-dark(")).unwrap();
        rest.split_once(')').unwrap().0.split(", ").map(colour).collect()
    }

    #[test]
    fn contrast_is_wcags() {
        for (text, ratio) in [("#000", 21.0), ("#767676", 4.54), ("#f00", 4.0), ("#00f", 8.59)] {
            assert!((contrast(&colour(text), &colour("#fff")) - ratio).abs() < 0.01, "{text}");
        }
    }

    #[test]
    fn a_readable_accent_is_left_as_it_is() {
        assert_eq!(Palette::pair("#5b45d6").unwrap()[0].accent, "#5b45d6");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(2000) })]

        #[test]
        fn any_accent_is_readable_in_both_themes_and_keeps_its_hue(
            [r, g, b] in prop::array::uniform3(prop_oneof![Just(0), Just(255), any::<u8>()]),
        ) {
            let given = Color::from_rgba8(r, g, b, 255);
            for (theme, palette) in Palette::pair(&hex(&given)).unwrap().iter().enumerate() {
                let accent = colour(&palette.accent);
                for name in ["page", "card", "raised"] {
                    prop_assert!(contrast(&accent, &surface(name)[theme]) >= 4.5, "on --{}", name);
                }
                prop_assert!(contrast(&accent, &colour(&palette.on_accent)) >= 4.5);
                // Rounding to whole numbers turns the hue, and the more so the greyer the colour.
                let spread = accent.r.max(accent.g).max(accent.b) - accent.r.min(accent.g).min(accent.b);
                let turn = (accent.to_hsla()[0] - given.to_hsla()[0]).abs();
                prop_assert!(spread == 0.0 || turn.min(360.0 - turn) <= 0.5 / spread);
            }
        }
    }
}
