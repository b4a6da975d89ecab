//! An MP3, Ogg Vorbis, M4A or WAV, packet by packet.

use std::io::Cursor;
use std::ops::{Range, RangeInclusive};

use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use crate::media::steps::error::Unfit;

/// In samples a second.
const RATES: RangeInclusive<u32> = 4000..=192_000;

pub struct SoundReader<'a> {
    format: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    /// The timestamp at which the sound begins, and the seconds from one timestamp to the next.
    first_tick: i64,
    tick: f64,
    /// In samples a second.
    pub rate: u32,
    pub is_mp3: bool,
}

impl<'a> SoundReader<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, Unfit> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Hint::new(), source, Default::default(), Default::default())
            .map_err(Unfit::damaged)?;
        let no_sound = || Unfit::damaged("it holds no sound");
        let track = format.first_track(TrackType::Audio).ok_or_else(no_sound)?;
        let codec = track.codec_params.as_ref().and_then(|it| it.audio()).ok_or_else(no_sound)?;
        if codec.codec == CODEC_ID_OPUS {
            return Err(Unfit::Opus);
        }
        // With `gapless`, a packet's samples would no longer begin at its timestamp.
        let mut options = AudioDecoderOptions::default();
        options.gapless = false;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &options)
            .map_err(|cause| Unfit::OtherCodec(cause.to_string()))?;
        let rate = decoder.codec_params().sample_rate.filter(|rate| RATES.contains(rate));
        let rate =
            rate.ok_or_else(|| Unfit::OtherCodec("its sample rate is unusual".to_owned()))?;
        let (numerator, denominator) =
            track.time_base.map_or((1, rate), |base| (base.numer.get(), base.denom.get()));
        let (first_tick, is_mp3) = (track.start_ts.get().max(0), codec.codec == CODEC_ID_MP3);
        let (track, tick) = (track.id, f64::from(numerator) / f64::from(denominator));
        Ok(Self { format, decoder, track, first_tick, tick, rate, is_mp3 })
    }

    /// The next packet, with the seconds that it covers.
    pub fn next(&mut self) -> Result<Option<(Range<f64>, Packet)>, Unfit> {
        loop {
            match self.format.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Ok(Some(packet)) => {
                    let start = packet.pts.get().saturating_sub(self.first_tick) as f64 * self.tick;
                    let ticks = packet.trim_start.get() as f64 + packet.dur.get() as f64;
                    return Ok(Some((start..start + ticks * self.tick, packet)));
                }
                // In an Ogg, another sound follows the first.
                Ok(None) | Err(Error::ResetRequired) => return Ok(None),
                Err(cause) => return Err(Unfit::damaged(cause)),
            }
        }
    }

    /// The samples of `packet`, from -1 to 1, with all channels mixed into one.
    pub fn decode(&mut self, packet: &Packet) -> Result<Vec<f32>, Unfit> {
        let decoded = self.decoder.decode(packet).map_err(Unfit::damaged)?;
        let (channels, mut interleaved) = (decoded.num_planes().max(1), Vec::<f32>::new());
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let mixed = |moment: &[f32]| moment.iter().sum::<f32>() / channels as f32;
        Ok(interleaved.chunks_exact(channels).map(mixed).collect())
    }
}
