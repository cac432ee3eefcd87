//! Builds WAV files.

pub fn chunk(id: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [id, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

pub fn format(tag: u16, channels: u16, rate: u32, bits: u16) -> Vec<u8> {
    let block = channels * (bits / 8);
    let mut body = [tag, channels].map(u16::to_le_bytes).concat();
    body.extend([rate, rate.wrapping_mul(block.into())].map(u32::to_le_bytes).concat());
    body.extend([block, bits].map(u16::to_le_bytes).concat());
    chunk(b"fmt ", &body)
}

pub fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE".to_vec(), chunks.concat()].concat())
}

/// A file of 32-bit floats.
pub fn floats(rate: u32, channels: &[&[f32]]) -> Vec<u8> {
    let frames = (0..channels[0].len()).flat_map(|at| channels.iter().map(move |plane| plane[at]));
    let data: Vec<u8> = frames.flat_map(f32::to_le_bytes).collect();
    file(&[format(3, channels.len() as u16, rate, 32), chunk(b"data", &data)])
}
