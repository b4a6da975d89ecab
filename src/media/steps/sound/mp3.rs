//! Some frames of an MP3 as a file of their own. Nothing is encoded again, so no quality is lost.
//!
//! A frame is a header, side information, and room for sound data. Its own data may begin in the room
//! of earlier frames, and its side information first says how many bytes earlier.

use symphonia::core::packet::Packet;

use crate::media::steps::error::Unfit;

const HEADER_BYTES: usize = 4;
const CHECKSUM_BYTES: usize = 2;
/// In the header's second byte.
const IS_MPEG_1: u8 = 0x08;
const HAS_NO_CHECKSUM: u8 = 0x01;
/// In the header's third byte.
const HIGHEST_BITRATE: u8 = 0xe0;
const SAMPLE_RATE: u8 = 0x0c;
/// In the header's fourth byte.
const MONO: u8 = 0xc0;
/// Begins the frame from which players take a file's length. Its flags say that the number of
/// frames follows, and then the number of bytes.
const XING: &[u8] = b"Xing\0\0\0\x03";

struct Frame<'a> {
    header: [u8; HEADER_BYTES],
    side_information: &'a [u8],
    room: &'a [u8],
}

/// The first `seconds` of `packets`, to the nearest frame. `run_up` are the packets before them.
pub fn join(
    run_up: &[Packet],
    packets: &[Packet],
    rate: u32,
    seconds: f64,
) -> Result<Vec<u8>, Unfit> {
    let first = packets.first().and_then(Frame::of).ok_or(Unfit::EndsTooSoon)?;
    let earlier: Vec<u8> =
        run_up.iter().filter_map(Frame::of).flat_map(|it| it.room).copied().collect();
    // A silent frame carries the data with which the first one begins, and no other.
    let borrowed = &earlier[earlier.len().saturating_sub(first.borrowed_bytes())..];
    let mut frames = first.silent_twin(rate);
    frames.splice(frames.len() - borrowed.len().., borrowed.iter().copied());
    let count = ((seconds * f64::from(rate)) as usize / first.samples()).clamp(1, packets.len());
    frames.extend(packets[..count].iter().flat_map(|packet| &packet.data));

    let mut file = first.silent_twin(rate);
    let totals = [count + 1, file.len() + frames.len()].map(|it| (it as u32).to_be_bytes());
    let (tag, at) =
        ([XING, totals.as_flattened()].concat(), HEADER_BYTES + first.side_information.len());
    file[at..at + tag.len()].copy_from_slice(&tag);
    Ok([file, frames].concat())
}

impl<'a> Frame<'a> {
    fn of(packet: &'a Packet) -> Option<Self> {
        let (&header, rest) = packet.data.split_first_chunk::<HEADER_BYTES>()?;
        let rest =
            if header[1] & HAS_NO_CHECKSUM == 0 { rest.get(CHECKSUM_BYTES..)? } else { rest };
        let side_bytes = match (header[1] & IS_MPEG_1 != 0, header[3] & MONO == MONO) {
            (true, false) => 32,
            (true, true) | (false, false) => 17,
            (false, true) => 9,
        };
        let (side_information, room) = rest.split_at_checked(side_bytes)?;
        Some(Self { header, side_information, room })
    }

    fn is_mpeg_1(&self) -> bool {
        self.header[1] & IS_MPEG_1 != 0
    }

    fn samples(&self) -> usize {
        if self.is_mpeg_1() { 1152 } else { 576 }
    }

    /// How many bytes of this frame's data lie in earlier frames. The field has nine bits in
    /// MPEG-1, and eight otherwise.
    fn borrowed_bytes(&self) -> usize {
        let bits = u16::from_be_bytes([self.side_information[0], self.side_information[1]]);
        usize::from(bits >> if self.is_mpeg_1() { 7 } else { 8 })
    }

    /// A frame of the same kind, with no sound and more room than any frame can borrow.
    fn silent_twin(&self, rate: u32) -> Vec<u8> {
        let [sync, version, rates, channels] = self.header;
        let bitrate = if self.is_mpeg_1() { 320_000 } else { 160_000 };
        let mut frame =
            vec![sync, version | HAS_NO_CHECKSUM, HIGHEST_BITRATE | rates & SAMPLE_RATE, channels];
        frame.resize(self.samples() / 8 * bitrate / rate as usize, 0);
        frame
    }
}
