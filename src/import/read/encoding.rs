//! Bytes to text, in whatever encoding they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::import::options::Options;
use crate::import::report::{Report, list_some};
use crate::pack::{Faults, Place};
use crate::text::quoted;

/// A BOM outranks `--encoding`, which outranks a guess. A guessed code page is reported with a
/// sample, since it may be wrong: one stray byte makes UTF-8 look like a code page.
pub fn decode(
    bytes: &[u8],
    file: &str,
    options: &Options,
    report: &mut Report,
) -> Result<String, Faults> {
    let encoding = options.encoding.or_else(|| utf16_without_bom(bytes));
    let encoding = encoding.unwrap_or_else(|| guess(bytes, options.language()));
    let (text, encoding, has_errors) = encoding.decode(bytes);
    let name = encoding.name();
    // DOS programs end a file with Ctrl-Z, and some pad it with NULs.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        let message = "this is not text, JSON or a workbook. Save it as CSV in UTF-8, or as .xlsx.";
        return Err(Faults::one(file, Place::File, message));
    }
    if has_errors {
        let before = text.split('\u{fffd}').next().unwrap_or_default();
        let message = format!(
            "this is not {name}, as the rest of the file is. Save it as UTF-8, or name its --encoding."
        );
        return Err(Faults::one(file, Place::after(before), message));
    }
    if options.encoding.is_none() && ![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding) {
        let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
        let mut words: Vec<&str> = words.filter(|word| !word.is_ascii()).take(50).collect();
        words.dedup();
        let sample = list_some(words.into_iter().take(4).map(quoted));
        report.say(format!("  It is not UTF-8, and looks like {name}: {sample}. If that is wrong, name its --encoding."));
    }
    Ok(text.to_owned())
}

/// The detector never guesses UTF-16. Separators, digits and line ends give it away in any
/// language, by a zero in every other byte.
fn utf16_without_bom(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros = |start| bytes.iter().take(4096).skip(start).step_by(2).filter(|&&b| b == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even + 1 => Some(UTF_16LE),
        (even, odd) if even > 4 * odd + 1 => Some(UTF_16BE),
        _ => None,
    }
}

fn guess(bytes: &[u8], language: &str) -> &'static Encoding {
    // The detector would say the same, but takes seconds over a large file.
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(country_of(language).map(str::as_bytes), Utf8Detection::Allow)
}

/// A short file needs a hint, which the detector takes as a top-level domain.
fn country_of(language: &str) -> Option<&str> {
    Some(match language.split('-').next()? {
        "cs" => "cz",
        "da" => "dk",
        "el" => "gr",
        "et" => "ee",
        "he" => "il",
        "ja" => "jp",
        "ko" => "kr",
        "nb" | "nn" => "no",
        "sl" => "si",
        "sv" => "se",
        "uk" => "ua",
        "vi" => "vn",
        same @ ("bg" | "de" | "es" | "fi" | "fr" | "hr" | "hu" | "is" | "it" | "lt" | "lv"
        | "mk" | "nl" | "no" | "pl" | "pt" | "ro" | "ru" | "sk" | "th" | "tr") => same,
        _ => return None,
    })
}
