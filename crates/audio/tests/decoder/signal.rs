//! Sounds to test with, and ways to compare them.

use std::f64::consts::TAU;

/// The sweep in every file of `tests/data`.
pub fn chirp(rate: u32, len: usize) -> Vec<f32> {
    let times = (0..len).map(|index| index as f64 / f64::from(rate));
    times.map(|t| (0.5 * libm::sin(TAU * (300.0 * t + 600.0 * t * t))) as f32).collect()
}

/// Steady noise between `-peak` and `peak`.
pub fn noise(seed: u32, peak: f32, len: usize) -> Vec<f32> {
    let mut state = seed.wrapping_mul(0x9e37_79b9) | 1;
    let next = || {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        peak * (state as i32 as f32 / i32::MAX as f32)
    };
    std::iter::repeat_with(next).take(len).collect()
}

pub fn scaled(samples: &[f32], gain: f32, offset: f32) -> Vec<f32> {
    samples.iter().map(|sample| sample * gain + offset).collect()
}

pub fn rms(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

pub fn largest_difference(a: &[f32], b: &[f32]) -> f32 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

/// How many samples late `decoded` is, by cross-correlation.
pub fn shift(decoded: &[f32], original: &[f32]) -> isize {
    let likeness = |lag: isize| -> f32 {
        let (late, early) = (lag.max(0) as usize, (-lag).max(0) as usize);
        decoded.iter().skip(late).zip(original.iter().skip(early)).map(|(a, b)| a * b).sum()
    };
    let scores = (-1200..=1200).map(|lag| (likeness(lag), lag));
    scores.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}
