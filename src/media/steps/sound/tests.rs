//! Each file in `tests/media/ladders` was made with ffmpeg. It has a second of silence, and then five
//! seconds of which the first is a tone of 400 Hz, the next of 800 Hz, and so on.

use std::f32::consts::TAU;
use std::path::Path;

use super::reader::SoundReader;
use super::{clip, wav, whole_as_wav};
use crate::media::Unfit;

fn sample(path: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/media").join(path)).unwrap()
}

fn ladders() -> Vec<(&'static str, Vec<u8>)> {
    let tone = |at: u32| 0.5 * (TAU * (at / 8000 * 400) as f32 * (at % 8000) as f32 / 8000.0).sin();
    let wav = wav::encode(&Vec::from_iter((0..48_000).map(tone)), 8000).unwrap();
    let names = ["stereo.mp3", "mono.mp3", "vorbis.ogg", "aac.m4a"];
    let files = names.map(|name| (name, sample(&format!("ladders/{name}"))));
    files.into_iter().chain([("wav", wav)]).collect()
}

/// For each rung of the ladder, with silence as rung 0, how many seconds of it a file plays.
fn seconds_by_rung(file: &[u8]) -> [f64; 6] {
    let (mut reader, mut samples) = (SoundReader::open(file).unwrap(), Vec::new());
    while let Some((_, packet)) = reader.next().unwrap() {
        samples.extend(reader.decode(&packet).unwrap());
    }
    let mut seconds = [0.0; 6];
    for hundredth in samples.chunks(reader.rate as usize / 100) {
        let rises = hundredth.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        let is_heard = hundredth.iter().any(|sample| sample.abs() > 0.1);
        seconds[if is_heard { ((rises + 2) / 4).min(5) } else { 0 }] += 0.01;
    }
    seconds
}

#[track_caller]
fn assert_plays(name: &str, file: &[u8], wanted: [f64; 6]) {
    let played = seconds_by_rung(file);
    let [total, total_wanted] = [played, wanted].map(|it| it.iter().sum::<f64>());
    let is_near = played.iter().zip(wanted).skip(1).all(|(it, wanted)| (it - wanted).abs() <= 0.1);
    assert!(is_near && (total - total_wanted).abs() <= 0.1, "{name}: {played:.2?}");
}

#[test]
fn a_clip_has_the_first_seconds_after_the_silence_and_no_more() {
    for (name, file) in ladders() {
        let short = clip(&file, None, 1000).unwrap();
        assert_plays(name, &short.bytes, [0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
        let long = clip(&file, None, 3500).unwrap();
        assert_plays(name, &long.bytes, [0.0, 1.0, 1.0, 1.0, 0.5, 0.0]);
        let media_type = if name.ends_with("mp3") { "audio/mpeg" } else { "audio/wav" };
        assert_eq!((long.media_type, long.has_run_out), (media_type, false), "{name}");
    }
}

#[test]
fn a_clip_begins_at_its_start() {
    for (name, file) in ladders() {
        let middle = clip(&file, Some(2500), 2000).unwrap();
        assert_plays(name, &middle.bytes, [0.0, 0.0, 0.5, 1.0, 0.5, 0.0]);
        let last = clip(&file, Some(5000), 4000).unwrap();
        assert_plays(name, &last.bytes, [0.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
        assert!(last.has_run_out, "{name}");
        assert_eq!(clip(&file, Some(9000), 1000).err(), Some(Unfit::EndsTooSoon), "{name}");
    }
}

#[test]
fn a_whole_ogg_becomes_a_wav() {
    let whole = whole_as_wav(&sample("ladders/vorbis.ogg")).unwrap();
    assert!(whole.bytes.starts_with(b"RIFF"));
    assert_plays("whole", &whole.bytes, [1.0; 6]);
}

#[test]
fn opus_silence_and_noise_are_refused_by_their_cause() {
    let refusal = |file: &[u8]| clip(file, None, 1000).err().unwrap();
    assert_eq!(refusal(&sample("clean/opus.ogg")), Unfit::Opus);
    assert_eq!(refusal(&wav::encode(&[0.0; 8000], 8000).unwrap()), Unfit::Silent(60));
    assert!(matches!(refusal(b"not a sound"), Unfit::Damaged(_)));
}
