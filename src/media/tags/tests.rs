//! The files in `tests/media/tagged` were made with ffmpeg, ImageMagick, cwebp, avifenc and
//! exiftool. Those in `tests/media/clean` are what must come of them: exiftool finds none of the
//! tags there, and they decode to the same pixels and samples.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use memchr::memmem;

use super::{TagsStay, without_tags};

fn sample(folder: &str, name: &str) -> Vec<u8> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/media");
    std::fs::read(samples.join(folder).join(name)).unwrap()
}

const SAMPLES: [&str; 13] = [
    "chapters.m4a",
    "fragments.m4a",
    "moving.avif",
    "moving.gif",
    "moving.png",
    "moving.webp",
    "opus.ogg",
    "photo.jpg",
    "song.mp3",
    "still.avif",
    "still.png",
    "still.webp",
    "vorbis.ogg",
];

fn holds(file: &[u8], part: impl AsRef<[u8]>) -> bool {
    memmem::find(file, part.as_ref()).is_some()
}

fn cleaned(file: impl AsRef<[u8]>) -> Vec<u8> {
    let once = without_tags(file.as_ref()).unwrap().into_owned();
    assert!(matches!(without_tags(&once), Ok(Cow::Borrowed(_))), "cleaning again changed it");
    once
}

fn cleaned_svg(file: impl AsRef<[u8]>) -> String {
    String::from_utf8(cleaned(file)).unwrap()
}

/// A file's digest is in its pack's revision and in its URL, so the very bytes matter.
#[test]
fn every_format_loses_its_tags() {
    for name in SAMPLES {
        let (tagged, clean) = (sample("tagged", name), sample("clean", name));
        assert!(holds(&tagged, "Eiffel") && !holds(&clean, "Eiffel"), "{name}");
        assert!(cleaned(tagged) == clean, "{name}");
    }
}

#[test]
fn a_picture_keeps_its_orientation_its_colours_and_its_loops() {
    let turned_right = b"\x01\x12\0\x03\0\0\0\x01\0\x06";
    let kept: [(&str, &[&[u8]]); 7] = [
        ("photo.jpg", &[turned_right, b"Swapped"]),
        ("still.png", &[turned_right, b"iCCP", b"gAMA"]),
        ("still.webp", &[turned_right, b"Swapped", b"ALPH"]),
        ("still.avif", &[b"irot\x01", b"Swapped", b"auxl"]),
        ("moving.gif", &[b"NETSCAPE2.0", b"ICCRGBG1012"]),
        ("moving.png", &[b"acTL\0\0\0\x02\0\0\0\x03", b"fdAT"]),
        ("moving.webp", &[b"ANIM", b"ANMF"]),
    ];
    for (name, parts) in kept {
        let file = cleaned(sample("tagged", name));
        assert!(parts.iter().all(|part| holds(&file, part)), "{name}");
    }
}

#[test]
fn a_tag_before_or_after_any_format_goes() {
    let in_front = b"ID3\x03\0\0\0\0\0\x11TIT2\0\0\0\x07\0\0\0Eiffel";
    let behind = format!("{:\0<128}", "TAGEiffel");
    for name in SAMPLES {
        let file = [in_front, &sample("tagged", name)[..], behind.as_bytes()].concat();
        assert!(cleaned(file) == sample("clean", name), "{name}");
    }
}

#[test]
fn an_mp3_loses_the_tags_between_its_parts_and_within_a_last_frame_that_is_cut() {
    let (tagged, clean) = (sample("tagged", "song.mp3"), sample("clean", "song.mp3"));
    assert!(cleaned(tagged.repeat(2)) == clean.repeat(2));
    let cut = [&clean[..clean.len() - 40], format!("{:\0<128}", "TAGEiffel").as_bytes()].concat();
    assert!(cleaned(cut) == clean[..clean.len() - 72]);
}

#[test]
fn an_ogg_loses_tags_that_fill_many_pages() {
    let page = |flags: u8, lengths: &[u8], data: &[u8]| {
        [b"OggS\0", &[flags][..], &[0; 20], &[lengths.len() as u8], lengths, data].concat()
    };
    let (head, sound) = (page(2, &[8], b"OpusHead"), page(4, &[5], b"sound"));
    let long = [page(0, &[255], &[b'x'; 255]), page(1, &[255], &[b'x'; 255]), page(1, &[1], b"x")];
    assert_eq!(
        cleaned([&head[..], &long.concat(), &sound].concat()),
        cleaned([head, page(0, &[1], b"x"), sound].concat())
    );
}

#[test]
fn a_wav_loses_its_tags() {
    assert_eq!(
        cleaned(b"RIFF\x26\0\0\0WAVEfmt \x02\0\0\0abLIST\x06\0\0\0Eiffeldata\x02\0\0\0cd"),
        b"RIFF\x18\0\0\0WAVEfmt \x02\0\0\0abdata\x02\0\0\0cd"
    );
}

#[test]
fn an_svg_loses_what_names_it_and_keeps_what_draws_it() {
    let tagged = r##"<?xml version="1.0"?><!-- Eiffel --><?editor Eiffel?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor" id="eiffel" e:name="Eiffel.svg"
 aria-label="Eiffel"><title>Eiffel</title><desc>Eiffel</desc><metadata><a href="#eiffel"/></metadata>
<e:view>Eiffel</e:view><style>.tall { fill: url(#sky) }</style><linearGradient id="sky"/>
<path id="étage" class="wide tall" data-name="Eiffel"/><use href="#%C3%A9tage" class="eiffel"/>
<set id="first"/><set begin="first.end"/><text xml:space="preserve">Paris</text></svg>"##;
    let clean = r##"<?xml version="1.0"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:e="urn:editor">
<style>.tall { fill: url(#sky) }</style><linearGradient id="sky"/>
<path id="étage" class="wide tall"/><use href="#%C3%A9tage"/>
<set id="first"/><set begin="first.end"/><text xml:space="preserve">Paris</text></svg>"##;
    assert_eq!(cleaned_svg(tagged), clean);
    let styled = "<svg><style>[data-lit] { fill: red }</style><path data-lit='1'/></svg>";
    assert_eq!(cleaned_svg(styled), styled);
}

#[test]
fn an_svg_is_read_in_any_encoding_and_with_entities() {
    let text = |encoding: &str| {
        format!("<?xml version='1.0' encoding='{encoding}'?><svg><title>é</title>é</svg>")
    };
    let latin1: Vec<u8> = text("ISO-8859-1").chars().map(|c| c as u8).collect();
    let utf16 = format!("\u{feff}{}", text("UTF-16"));
    let utf16 = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!([latin1, utf16].map(cleaned_svg), ["<svg>é</svg>"; 2]);
    assert_eq!(
        cleaned_svg("<!DOCTYPE svg [<!ENTITY t '<title>x</title>'>]><svg>&t;&t;</svg>"),
        "<!DOCTYPE svg [<!ENTITY t ''>]><svg>&t;&t;</svg>"
    );
}

#[test]
fn a_wav_whose_lengths_were_never_filled_in_keeps_its_samples() {
    let wav = |lengths: [u8; 2]| {
        let [file, data] = lengths.map(|it| [it, 0, 0, 0]);
        [&b"RIFF"[..], &file, b"WAVEfmt \x02\0\0\0..data", &data, b"loud"].concat()
    };
    assert_eq!(without_tags(&wav([22, 0])).unwrap(), wav([26, 4]));
}

#[test]
fn an_svg_that_is_spelled_out_in_another_loses_its_tags() {
    let inner = "%3Csvg%3E%3Ctitle%3EZorblat%3C/title%3E%3Cg/%3E%3C/svg%3E";
    assert_eq!(
        cleaned_svg(format!(r#"<svg><image href="data:image/svg+xml,{inner}"/></svg>"#)),
        r#"<svg><image href="data:image/svg+xml,%3Csvg%3E%3Cg%2F%3E%3C%2Fsvg%3E"/></svg>"#
    );
}

#[test]
fn a_photo_in_an_svg_loses_its_tags() {
    let svg = |folder: &str, gap: &str| {
        let mut data = STANDARD.encode(sample(folder, "photo.jpg"));
        data.insert_str(76, gap);
        format!("<svg><image href=\"data:image/jpeg;base64,{data}\"/></svg>")
    };
    assert_eq!(cleaned_svg(svg("tagged", "&#10;\n")), svg("clean", ""));
}

#[test]
fn bytes_of_no_known_format_stay_as_they_are() {
    for file in ["", "icon-0", "<svg>shape-0</svg>", "ID3 is a tag", "<p>text", "\0\0\0\0"] {
        assert_eq!(without_tags(file.as_bytes()), Ok(Cow::Borrowed(file.as_bytes())));
    }
}

#[test]
fn a_file_whose_tags_must_stay_says_why() {
    let why = |file: &[u8]| without_tags(file).unwrap_err();
    assert_eq!(why(b"ID3\x04\0\0\0\0\0\0fLaC"), TagsStay::OtherFormat("FLAC"));
    assert_eq!(why(&sample("tagged", "chapters.m4a")[..2000]), TagsStay::Damaged("MP4 or AVIF"));
    assert_eq!(why(&sample("tagged", "fragments-and-chapters.m4a")), TagsStay::FragmentedTracks);
    assert_eq!(why(&sample("tagged", "flac.ogg")), TagsStay::OtherCodec);
    assert!(matches!(why(b"<svg><title>Eiffel</svg>"), TagsStay::Malformed(_)));
}

#[test]
fn a_file_that_is_cut_or_changed_anywhere_is_cleaned_for_good_or_refused() {
    for name in SAMPLES {
        let file = sample("tagged", name);
        for at in 0..file.len().min(1500) {
            let changed = |byte: u8| [&file[..at], &[byte], &file[at + 1..]].concat();
            for damaged in [file[..at].to_vec(), changed(0), changed(0xff)] {
                if let Ok(once) = without_tags(&damaged) {
                    assert!(without_tags(&once).is_ok_and(|twice| twice == once), "{name}: {at}");
                }
            }
        }
    }
}
