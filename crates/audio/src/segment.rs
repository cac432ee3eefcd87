//! A fiftieth of a second of every channel: the unit of all work after decoding.

pub const SEGMENTS_PER_SECOND: u32 = 50;

pub struct Segment {
    /// The samples of each channel.
    pub planes: Vec<Vec<f32>>,
    /// One for each plane.
    pub levels: Vec<Level>,
}

impl Segment {
    pub fn new(channels: usize) -> Segment {
        Segment { planes: vec![Vec::new(); channels], levels: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.planes[0].len()
    }

    pub fn measure(&mut self) {
        self.levels.clear();
        self.levels.extend(self.planes.iter().map(|plane| Level::of(plane)));
    }
}

#[derive(Clone, Copy)]
pub struct Level {
    pub mean: f32,
    /// The variance: the mean square without the offset. Zero if all samples are the same.
    pub power: f32,
}

impl Level {
    pub const SILENT: Level = Level { mean: 0.0, power: 0.0 };

    /// Digital silence, at any offset.
    pub fn is_flat(self) -> bool {
        self.power == 0.0
    }

    pub fn of(samples: &[f32]) -> Level {
        // Sums in a fixed number of lanes vectorise, and round the same way on every CPU.
        const LANES: usize = 16;
        let (mut sums, mut squares) = ([0.0; LANES], [0.0; LANES]);
        // Measuring from one of the samples keeps a large offset from drowning a quiet sound.
        let origin = samples[0];
        let (groups, rest) = samples.as_chunks::<LANES>();
        let mut last = [origin; LANES];
        last[..rest.len()].copy_from_slice(rest);
        for groups in [groups, &[last]] {
            for group in groups {
                for lane in 0..LANES {
                    let value = group[lane] - origin;
                    sums[lane] += value;
                    squares[lane] += value * value;
                }
            }
        }
        let [mean, square] = [sums, squares].map(|lanes| {
            lanes.iter().map(|&lane| f64::from(lane)).sum::<f64>() / samples.len() as f64
        });
        Level { mean: origin + mean as f32, power: (square - mean * mean).max(0.0) as f32 }
    }
}
