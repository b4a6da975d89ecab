//! Which stretch of a sound a clip has.

use std::ops::Range;

use symphonia::core::packet::Packet;

use super::reader::SoundReader;
use super::{mp3, wav};
use crate::media::steps::error::Unfit;
use crate::media::steps::portion::Cut;

/// 46 dB under the loudest sample. A record's hiss is fainter.
const LOUDEST_SILENCE: f32 = 0.005;
const LONGEST_SILENCE_SECONDS: u32 = 60;
/// A packet is decoded with the help of those before it, so decoding begins this much earlier.
const RUN_UP_SECONDS: f64 = 0.5;
/// Players pass over a packet that cannot be decoded, and many sound files have a few.
const MAX_BAD_PACKETS: usize = 3;
/// Six minutes at 48 kHz, which make a WAV of 16 MB.
const MAX_SAMPLES: usize = 6 * 60 * 48_000;

/// What has been read of a stretch of sound.
#[derive(Default)]
struct Stretch {
    /// All channels mixed into one.
    samples: Vec<f32>,
    run_up: Vec<Packet>,
    packets: Vec<Packet>,
    /// The sound goes on after this stretch.
    has_more: bool,
}

pub fn clip(file: &[u8], start_millis: Option<u32>, millis: u32) -> Result<Cut, Unfit> {
    let start =
        start_millis.map_or_else(|| end_of_silence(file), |it| Ok(f64::from(it) / 1000.0))?;
    let (mut reader, mut stretch) = (SoundReader::open(file)?, Stretch::default());
    let seconds = f64::from(millis) / 1000.0;
    stretch.read(&mut reader, start..start + seconds)?;
    if stretch.samples.is_empty() {
        return Err(Unfit::EndsTooSoon);
    }
    let (bytes, media_type) = match reader.is_mp3 {
        true => (mp3::join(&stretch.run_up, &stretch.packets, reader.rate, seconds)?, "audio/mpeg"),
        false => (wav::encode(&stretch.samples, reader.rate)?, wav::MEDIA_TYPE),
    };
    Ok(Cut { bytes, media_type, has_run_out: !stretch.has_more })
}

pub fn whole_as_wav(file: &[u8]) -> Result<Cut, Unfit> {
    let (mut reader, mut stretch) = (SoundReader::open(file)?, Stretch::default());
    let seconds = MAX_SAMPLES as f64 / f64::from(reader.rate.max(48_000));
    // Only a sound's clips were checked when its pack was read. If it is damaged further on, the
    // WAV ends there, as a browser's playing would.
    _ = stretch.read(&mut reader, 0.0..seconds);
    let bytes = wav::encode(&stretch.samples, reader.rate)?;
    Ok(Cut { bytes, media_type: wav::MEDIA_TYPE, has_run_out: false })
}

/// The time of the first sample that can be heard, in seconds.
fn end_of_silence(file: &[u8]) -> Result<f64, Unfit> {
    let mut reader = SoundReader::open(file)?;
    while let Some((time, packet)) = reader.next()?
        && time.start < LONGEST_SILENCE_SECONDS.into()
    {
        let samples = reader.decode(&packet).unwrap_or_default();
        if let Some(at) = samples.iter().position(|sample| sample.abs() > LOUDEST_SILENCE) {
            return Ok(time.start + at as f64 / f64::from(reader.rate));
        }
    }
    Err(Unfit::Silent(LONGEST_SILENCE_SECONDS))
}

impl Stretch {
    /// `wanted` is in seconds.
    fn read(&mut self, reader: &mut SoundReader, wanted: Range<f64>) -> Result<(), Unfit> {
        let (rate, mut bad_packets) = (f64::from(reader.rate), 0);
        let length = ((wanted.end - wanted.start) * rate).round() as usize;
        while let Some((time, packet)) = reader.next()? {
            if self.samples.len() >= length {
                self.has_more = true;
                break;
            } else if time.end <= wanted.start - RUN_UP_SECONDS {
                continue;
            }
            let decoded = reader.decode(&packet);
            if time.end <= wanted.start {
                self.run_up.push(packet);
                continue;
            }
            bad_packets += usize::from(decoded.is_err());
            let samples =
                if bad_packets > MAX_BAD_PACKETS { decoded? } else { decoded.unwrap_or_default() };
            let too_early = ((wanted.start - time.start) * rate).round() as usize;
            self.samples.extend(samples.iter().skip(too_early).take(length - self.samples.len()));
            self.packets.push(packet);
        }
        Ok(())
    }
}
