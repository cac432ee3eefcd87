//! Makes floating-point samples safe to square and sum.

use crate::clock::duration;
use crate::{Error, Warning};

/// 120 dB above full scale, which leaves room for files that store 16-bit values as floats.
pub const CEILING: f32 = 1_048_576.0;

/// Squares of anything smaller come near the subnormal numbers, which are slow to compute with.
const FLOOR: f32 = 1e-15;

#[derive(Default)]
pub struct Scrub {
    samples: u64,
    not_finite: u64,
    first_frame: Option<u64>,
}

impl Scrub {
    /// Cleans one channel's samples, which begin at frame `start` of the recording.
    pub fn clean(&mut self, samples: &mut [f32], start: u64) {
        self.samples += samples.len() as u64;
        let not_finite: u32 = samples.iter().map(|sample| u32::from(!sample.is_finite())).sum();
        if not_finite > 0 {
            self.not_finite += u64::from(not_finite);
            let first = start + samples.iter().take_while(|s| s.is_finite()).count() as u64;
            self.first_frame = Some(self.first_frame.map_or(first, |known| known.min(first)));
        }
        for sample in samples {
            let usable = (FLOOR..f32::INFINITY).contains(&sample.abs());
            *sample = if usable { sample.clamp(-CEILING, CEILING) } else { 0.0 };
        }
    }

    /// Once the recording has ended: fails if nothing in it was a number.
    pub fn finish(&self) -> Result<(), Error> {
        if self.not_finite > 0 && self.not_finite == self.samples {
            return Err(Error::AllNotFinite);
        }
        Ok(())
    }

    pub fn warning(&self, rate: u32) -> Option<Warning> {
        let first = duration(self.first_frame?, rate);
        Some(Warning::NotFinite { count: self.not_finite, first })
    }
}
