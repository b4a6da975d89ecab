//! How languages are written, where a tile is not simply one letter of a plain alphabet. The letters
//! are those of Unicode's CLDR 48, with Catalan l·l added.
//!
//! None of this is a default for a pack, since a pack that does not list its alphabet must keep its
//! meaning. An import therefore writes the letters into `pack.toml`.

use icu_properties::props::Script;

const APOSTROPHES: &str = "'’‘ʼʻ`´′";
/// The tatweel, which stretches a word, and the two joiners, which only shape its letters.
const ARABIC_SHAPING: &str = "ـ\u{200c}\u{200d}";
const ALEFS: (&str, &str) = ("أإآٱ", "ا");
/// From a hiragana to its katakana.
const KANA_OFFSET: u32 = 0x60;

#[derive(Default)]
pub struct Writing {
    /// In dictionary order, split by spaces.
    pub letters: &'static str,
    /// Characters, and the text that each of them is read as.
    read_as: &'static [(&'static str, &'static str)],
}

impl Writing {
    pub fn of(language: &str, script: Script) -> Option<Self> {
        let (letters, read_as): (_, &[_]) = match (language, script) {
            ("br", Script::Latin) => {
                ("a b ch c’h d e f g h i j k l m n ñ o p r s t u v w y z", &[(APOSTROPHES, "’")])
            }
            ("bs" | "cnr" | "hr" | "sr", Script::Latin) => (
                "a b c č ć d dž đ e f g h i j k l lj m n nj o p r s š t u v z ž",
                &[("ǆ", "dž"), ("ǉ", "lj"), ("ǌ", "nj")],
            ),
            ("ca", Script::Latin) => (
                "a b c ç d e f g h i j k l l·l m n o p q r s t u v w x y z",
                &[("ŀ", "l·"), (".•∙‧⋅", "·")],
            ),
            ("cy", Script::Latin) => {
                ("a b c ch d dd e f ff g ng h i j l ll m n o p ph r rh s t th u w y", &[])
            }
            ("uz", Script::Latin) => (
                "a b d e f g h i j k l m n o p q r s t u v x y z oʻ gʻ sh ch ʼ",
                &[(APOSTROPHES, "ʼ")],
            ),
            ("be", Script::Cyrillic) => (
                "а б в г д е ё ж з і й к л м н о п р с т у ў ф х ц ч ш ы ь э ю я ʼ",
                &[(APOSTROPHES, "ʼ")],
            ),
            ("uk", Script::Cyrillic) => (
                "а б в г ґ д е є ж з и і ї й к л м н о п р с т у ф х ц ч ш щ ь ю я ʼ",
                &[(APOSTROPHES, "ʼ")],
            ),
            ("ar", Script::Arabic) => (
                "ا ب ت ث ج ح خ د ذ ر ز س ش ص ض ط ظ ع غ ف ق ك ل م ن ه و ي ء ؤ ئ ة",
                &[ALEFS, ("ىی", "ي"), ("ک", "ك"), (ARABIC_SHAPING, "")],
            ),
            ("fa", Script::Arabic) => (
                "ا ب پ ت ث ج چ ح خ د ذ ر ز ژ س ش ص ض ط ظ ع غ ف ق ک گ ل م ن و ه ی",
                &[ALEFS, ("يى", "ی"), ("ك", "ک"), ("ةۀ", "ه"), (ARABIC_SHAPING, "")],
            ),
            ("ur", Script::Arabic) => (
                "ا ب پ ت ٹ ث ج چ ح خ د ڈ ذ ر ڑ ز ژ س ش ص ض ط ظ ع غ ف ق ک گ ل م ن و ہ ھ ء ی ے",
                &[ALEFS, ("يى", "ی"), ("ك", "ک"), ("ه", "ہ"), (ARABIC_SHAPING, "")],
            ),
            _ => return None,
        };
        Some(Self { letters, read_as })
    }

    pub fn read_as(&self) -> impl Iterator<Item = (char, String)> + use<> {
        let pairs =
            self.read_as.iter().flat_map(|&(typed, text)| typed.chars().map(move |c| (c, text)));
        pairs.map(|(c, text)| (c, text.to_owned())).filter(|(c, text)| *text != c.to_string())
    }
}

/// Reads each kana as its twin in `tiles`, which is hiragana or katakana.
pub fn kana_as(tiles: Script) -> impl Iterator<Item = (char, String)> {
    ('ぁ'..='ゖ').filter_map(move |hiragana| {
        let katakana = char::from_u32(u32::from(hiragana) + KANA_OFFSET)?;
        let (typed, tile) =
            if tiles == Script::Katakana { (hiragana, katakana) } else { (katakana, hiragana) };
        Some((typed, tile.to_string()))
    })
}
