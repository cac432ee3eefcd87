//! The sound as it was analysed, in a form that every browser plays.

use cuebake_speech::{Passband, Resampler};

pub const MOST_MINUTES: usize = 60;
const RATE: u32 = 22_050;
const HEADER: usize = 44;
/// Samples above this are taken to lie on the ceiling.
const CEILING: f32 = 0.98;
/// A normalised take touches the ceiling a few times. A clipped one stays there, for this share of its samples.
const CLIPPED_SHARE: f64 = 0.0005;
/// -50 dB.
const SILENCE: f32 = 0.003;

pub struct Playback {
    resampler: Resampler,
    wav: Vec<u8>,
    samples: u64,
    on_ceiling: u64,
    peak: f32,
}

impl Playback {
    pub fn new(rate: u32) -> Self {
        let lower = f64::from(rate.min(RATE));
        let resampler =
            Resampler::new(rate, RATE, Passband { cutoff: 0.46 * lower, seconds: 24.0 / lower });
        Self { resampler, wav: vec![0; HEADER], samples: 0, on_ceiling: 0, peak: 0.0 }
    }

    pub fn push(&mut self, samples: &[f32]) {
        self.samples += samples.len() as u64;
        self.on_ceiling += samples.iter().filter(|sample| sample.abs() > CEILING).count() as u64;
        self.peak = samples.iter().fold(self.peak, |peak, sample| peak.max(sample.abs()));
        if !self.is_too_long() {
            self.wav.extend(self.resampler.push(samples).iter().flat_map(|&it| sixteen_bits(it)));
        }
    }

    pub fn finish(&mut self) {
        self.wav.extend(self.resampler.finish().iter().flat_map(|&it| sixteen_bits(it)));
        let size = (self.wav.len() - HEADER) as u32;
        let format = [16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16].map(u32::to_le_bytes);
        let header = [
            b"RIFF",
            &(size + 36).to_le_bytes()[..],
            b"WAVEfmt ",
            format.as_flattened(),
            b"data",
            &size.to_le_bytes(),
        ];
        self.wav[..HEADER].copy_from_slice(&header.concat());
    }

    /// `None` if it is over the limit.
    pub fn wav(&self) -> Option<&[u8]> {
        (!self.is_too_long()).then_some(&self.wav)
    }

    pub fn is_clipped(&self) -> bool {
        self.on_ceiling > 10 && self.on_ceiling as f64 > CLIPPED_SHARE * self.samples as f64
    }

    pub fn is_silent(&self) -> bool {
        self.peak < SILENCE
    }

    fn is_too_long(&self) -> bool {
        self.wav.len() > HEADER + 2 * RATE as usize * (60 * MOST_MINUTES + 1)
    }
}

fn sixteen_bits(sample: f32) -> [u8; 2] {
    ((sample * 32768.0).round() as i16).to_le_bytes()
}
