//! The header of an MP3 or MP2 frame.

/// The four bytes that start a frame.
#[derive(Clone, Copy)]
pub struct Header {
    /// MPEG version, layer, sample rate and channel count, which stay the same throughout a recording.
    pub kind: [u8; 2],
    pub len: usize,
    pub samples: u64,
}

impl Header {
    /// Layer 1 is left out: it is extinct, and a UTF-16 text file starts like it.
    pub fn parse(bytes: &[u8]) -> Option<Header> {
        const LAYER_2: [usize; 14] =
            [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384];
        const LAYER_3: [usize; 14] =
            [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320];
        const LOW_RATES: [usize; 14] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160];

        let &[0xff, format @ 0xe0..=0xff, rates, mode] = bytes.first_chunk()? else { return None };
        let divisor = match format >> 3 & 3 {
            3 => 1,
            2 => 2,
            0 => 4,
            _ => return None,
        };
        let (kilobits, samples) = match (format >> 1 & 3, divisor) {
            (1, 1) => (LAYER_3, 1152),
            (1, _) => (LOW_RATES, 576),
            (2, 1) => (LAYER_2, 1152),
            (2, _) => (LOW_RATES, 1152),
            _ => return None,
        };
        let bit_rate = kilobits.get(usize::from(rates >> 4).checked_sub(1)?)? * 1000;
        let rate = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? / divisor;
        let len = samples / 8 * bit_rate / rate + usize::from(rates >> 1 & 1);
        let is_mono = u8::from(mode >> 6 == 3);
        Some(Header { kind: [format & 0x1e, rates & 0x0c | is_mono], len, samples: samples as u64 })
    }
}

/// Where the first frame starts, after padding or damage.
pub fn first_frame(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| run_of_frames(&bytes[at..]).is_some())
}

/// One header turns up by chance in any data; three that lead to each other do not.
pub fn run_of_frames(bytes: &[u8]) -> Option<Header> {
    let first = Header::parse(bytes)?;
    let second = Header::parse(bytes.get(first.len..)?)?;
    let third = Header::parse(bytes.get(first.len + second.len..)?)?;
    (first.kind == second.kind && first.kind == third.kind).then_some(first)
}
