//! Bytes to text, in whatever encoding they were saved.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::import::options::Options;
use crate::import::report::{Report, list_some};
use crate::pack::Place;
use crate::text::quoted;

/// How much of a file the detector reads.
const SAMPLE_BYTES: usize = 256 * 1024;

pub fn decode(
    bytes: &[u8],
    options: &Options,
    report: &mut Report,
) -> Result<String, (Place, String)> {
    let marked = Encoding::for_bom(bytes);
    let body = &bytes[marked.map_or(0, |(_, length)| length)..];
    let known = marked
        .map(|(encoding, _)| encoding)
        .or(options.encoding)
        .or_else(|| unmarked_unicode(body));
    let encoding = known.unwrap_or_else(|| detect(body, &options.language));

    let (text, has_errors) = encoding.decode_without_bom_handling(body);
    // DOS programs end a file with Ctrl-Z, and some pad it with NULs.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return Err((
            Place::File,
            "this is not text, JSON or a workbook. Save it as CSV in UTF-8, or as .xlsx.".into(),
        ));
    }
    if has_errors {
        let before = text.split('\u{fffd}').next().unwrap_or_default();
        let message = format!(
            "this is not {}, as the rest of the file is. Save it as UTF-8, or name its --encoding.",
            encoding.name()
        );
        return Err((Place::after(before), message));
    }
    if known.is_none() {
        let mut words: Vec<&str> = text
            .split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_ascii())
            .take(50)
            .collect();
        words.dedup();
        let sample = list_some(words.into_iter().take(4).map(quoted));
        report.say(format!("  It is not UTF-8, and looks like {}: {sample}. If that is wrong, name its --encoding.", encoding.name()));
    }
    Ok(text.to_owned())
}

fn unmarked_unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    // Separators, digits and line ends give UTF-16 a zero in every other byte, in any language.
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros =
        |start: usize| sample.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > 4 * even + 1 => return Some(UTF_16LE),
        (even, odd) if even > 4 * odd + 1 => return Some(UTF_16BE),
        _ => {}
    }
    // UTF-8 with a few stray bytes is a damaged file, and a code page would garble all the rest.
    let (mut wide, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        wide += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    (wide >= broken).then_some(UTF_8)
}

fn detect(bytes: &[u8], language: &str) -> &'static Encoding {
    let start = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(64);
    let sample = &bytes[start..bytes.len().min(start + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, start + sample.len() == bytes.len());
    detector.guess(country_of(language).map(str::as_bytes), Utf8Detection::Deny)
}

/// The detector takes its hint as a top-level domain.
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
