//! The outline of a sound, for the graph, in the same small space whatever its length.

const MOST_SLICES: usize = 16_384;
const LANES: usize = 8;

pub struct Waveform {
    /// The lowest and highest sample of each slice.
    pub slices: Vec<[f32; 2]>,
    pub slice_samples: usize,
    /// How many more samples the last slice takes.
    room: usize,
}

impl Waveform {
    pub fn new(rate: u32) -> Self {
        Self { slices: Vec::new(), slice_samples: rate as usize / 1000, room: 0 }
    }

    pub fn push(&mut self, mut samples: &[f32]) {
        while !samples.is_empty() {
            if self.room == 0 {
                if self.slices.len() == MOST_SLICES {
                    let pairs = self.slices.as_chunks().0.iter();
                    self.slices = pairs.map(|&[first, second]| cover(first, second)).collect();
                    self.slice_samples *= 2;
                }
                self.slices.push([0.0; 2]);
                self.room = self.slice_samples;
            }
            let (part, rest) = samples.split_at(self.room.min(samples.len()));
            if let Some(last) = self.slices.last_mut() {
                *last = cover(*last, extremes(part));
            }
            self.room -= part.len();
            samples = rest;
        }
    }
}

fn cover(a: [f32; 2], b: [f32; 2]) -> [f32; 2] {
    [lower(a[0], b[0]), higher(a[1], b[1])]
}

fn extremes(samples: &[f32]) -> [f32; 2] {
    let (vectors, rest) = samples.as_chunks::<LANES>();
    let (mut low, mut high) = ([0.0; LANES], [0.0; LANES]);
    for vector in vectors {
        low = std::array::from_fn(|lane| lower(low[lane], vector[lane]));
        high = std::array::from_fn(|lane| higher(high[lane], vector[lane]));
    }
    let low = low.iter().chain(rest).copied().fold(0.0, lower);
    [low, high.iter().chain(rest).copied().fold(0.0, higher)]
}

// Samples are never NaN, and without that case each of these is one vector instruction.
fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_sound_keeps_its_peak_in_place_in_bounded_space() {
        let mut samples = vec![0.1; 8000 * 100];
        samples[8000 * 70] = -0.9;
        let mut waveform = Waveform::new(8000);
        samples.chunks(777).for_each(|block| waveform.push(block));
        assert!(waveform.slices.len() <= MOST_SLICES);
        let peak = waveform.slices.iter().position(|&slice| slice == [-0.9, 0.1]);
        assert_eq!(peak, Some(8000 * 70 / waveform.slice_samples));
    }
}
