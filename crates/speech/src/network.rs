//! The acoustic model. xtask/train/network.py trains the same layers.
//!
//! Inside, it works on times of two steps each. Floats are only ever added, multiplied, divided
//! and rooted, in a fixed order, so the width of the CPU's vectors makes no difference.

use multiversion::multiversion;

use crate::dense::{ONE, UNBOUNDED, fixed, store_rectified};
use crate::features::{BANDS, Features};
use crate::kernel::{Kernel, PANEL, ROWS};
use crate::step::{OUTPUTS, Outputs};
use crate::weights::{Block, CHANNELS, FORMANT, HIDDEN, PATCH, SUMMARY, TAPS, WEIGHTS, WIDTH};

/// Times of zeros at each end, for the taps to reach into.
const EDGE: usize = TAPS / 2;

type Row = [f32; WIDTH];
/// One time's patches from low to high, with a patch of zeros at each end.
type Patches = [[i16; CHANNELS]; BANDS / 2 + 2];

/// For each of an even number of steps, a score for every state of every phoneme, and the speed.
pub fn outputs(Features { bands, colour }: &Features, kernel: Kernel) -> Vec<Outputs> {
    let (times, shares) = (bands.len() / 2, loudness_shares(bands));
    let colour = WEIGHTS.colour.apply_to_one(kernel, colour);
    let mut rows = formants(&patches(bands, kernel), &colour, kernel);
    rows[EDGE + times..].fill([0.0; WIDTH]);
    let mut mixed = vec![[0; WIDTH]; times.next_multiple_of(ROWS)];
    for block in &WEIGHTS.blocks {
        mix_times(block, &rows[..times + 2 * EDGE], &mut mixed);
        let gains = gains(block, &mixed, &shares, kernel);
        mix_channels(block, &mixed, &gains, &mut rows[EDGE..], kernel);
        rows[EDGE + times..].fill([0.0; WIDTH]);
    }
    let mut scores = states(&rows[EDGE..][..mixed.len()], kernel);
    scores.truncate(bands.len());
    scores
}

/// How much each time counts in a summary: silence next to nothing, however long it lasts.
fn loudness_shares(bands: &[[f32; BANDS]]) -> Vec<f32> {
    let weight = |time: &[[f32; BANDS]]| {
        let loudness = time.as_flattened().iter().sum::<f32>() / (2 * BANDS) as f32;
        let above_silence = (loudness + 1.5).max(0.01);
        above_silence * above_silence
    };
    let weights: Vec<f32> = bands.chunks_exact(2).map(weight).collect();
    let total: f32 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}

/// The first convolution. Its result has a time of zeros before it, and enough after it.
#[multiversion(targets("x86_64+avx2"))]
fn patches(features: &[[f32; BANDS]], kernel: Kernel) -> Vec<Patches> {
    let times = features.len() / 2;
    let mut padded = vec![[0; BANDS + 2]; features.len() + PATCH[0] - 2];
    for (to, from) in padded[2..].iter_mut().zip(features) {
        to[1..].iter_mut().zip(from).for_each(|(to, &from)| *to = fixed(from, UNBOUNDED));
    }
    let mut result = vec![[[0; CHANNELS]; BANDS / 2 + 2]; times.next_multiple_of(ROWS) + 2];
    let mut inputs = [[[[0; PATCH[1]]; PATCH[0]]; BANDS / 2]; ROWS];
    for start in (0..times).step_by(ROWS) {
        for (time, inputs) in (start..times).zip(&mut inputs) {
            for (band, patch) in inputs.iter_mut().enumerate() {
                for (to, step) in patch.iter_mut().zip(&padded[2 * time..]) {
                    to.copy_from_slice(&step[2 * band..][..PATCH[1]]);
                }
            }
        }
        let inputs = inputs.as_flattened().as_flattened().as_flattened();
        WEIGHTS.patches.apply(
            kernel,
            inputs,
            #[inline(always)]
            |row, first, outputs| {
                let (time, band) = (start + row / (BANDS / 2), row % (BANDS / 2));
                store_rectified(outputs, &mut result[time + 1][band + 1][first..]);
            },
        );
    }
    result[times + 1..].fill([[0; CHANNELS]; BANDS / 2 + 2]);
    result
}

/// The second convolution, and the layer that gathers all its bands into one row a time.
#[multiversion(targets("x86_64+avx2"))]
fn formants(patches: &[Patches], colour: &Row, kernel: Kernel) -> Vec<Row> {
    let times = patches.len() - 2;
    let mut rows = vec![[0.0; WIDTH]; times + 2 * EDGE];
    let mut inputs = [[[[0; CHANNELS]; FORMANT[1]]; FORMANT[0]]; ROWS * BANDS / 4];
    let mut formants = [[0; CHANNELS]; ROWS * BANDS / 4];
    for start in (0..times).step_by(ROWS) {
        for (row, input) in inputs.iter_mut().enumerate() {
            let (time, band) = (start + row / (BANDS / 4), row % (BANDS / 4));
            for (to, patches) in input.iter_mut().zip(&patches[time..]) {
                to.copy_from_slice(&patches[2 * band..][..FORMANT[1]]);
            }
        }
        let inputs = inputs.as_flattened().as_flattened().as_flattened();
        WEIGHTS.formants.apply(
            kernel,
            inputs,
            #[inline(always)]
            |row, first, outputs| {
                store_rectified(outputs, &mut formants[row][first..]);
            },
        );
        WEIGHTS.gather.apply(
            kernel,
            formants.as_flattened(),
            #[inline(always)]
            |row, first, outputs| {
                let row = &mut rows[EDGE + start + row][first..][..PANEL];
                for ((to, output), colour) in row.iter_mut().zip(outputs).zip(&colour[first..]) {
                    *to = output + colour;
                }
            },
        );
    }
    rows
}

#[multiversion(targets("x86_64+avx2"))]
fn mix_times(block: &Block, rows: &[Row], mixed: &mut [[i16; WIDTH]]) {
    const LANES: usize = 32;
    for (around, mixed) in rows.windows(TAPS).zip(mixed) {
        let mut row = [0.0; WIDTH];
        for (part, to) in row.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let first = part * LANES;
            let mut sums = [0.0; LANES];
            for lane in 0..LANES {
                sums[lane] = around[EDGE][first + lane] + block.bias[first + lane];
            }
            for (neighbour, taps) in around.iter().zip(&block.taps) {
                for lane in 0..LANES {
                    sums[lane] += neighbour[first + lane] * taps[first + lane];
                }
            }
            *to = sums;
        }
        standardise(row, mixed);
    }
}

/// A summary of the whole sound turns each channel's change up or down, which lets the block adapt
/// to the voice, the room and the language.
#[multiversion(targets("x86_64+avx2"))]
fn gains(block: &Block, mixed: &[[i16; WIDTH]], shares: &[f32], kernel: Kernel) -> Row {
    let mut means = [0.0; WIDTH];
    for (row, share) in mixed.iter().zip(shares) {
        for (mean, &value) in means.iter_mut().zip(row) {
            *mean += f32::from(value) * (share / ONE);
        }
    }
    let summary: [f32; SUMMARY] = block.summary.apply_to_one(kernel, &means);
    let gains: Row = block.gains.apply_to_one(kernel, &summary.map(|value| value.max(0.0)));
    gains.map(|gain| 1.0 + gain / (1.0 + gain.abs()))
}

#[multiversion(targets("x86_64+avx2"))]
fn mix_channels(
    block: &Block,
    mixed: &[[i16; WIDTH]],
    gains: &Row,
    rows: &mut [Row],
    kernel: Kernel,
) {
    let mut hidden = [[0; HIDDEN]; ROWS];
    for (mixed, rows) in mixed.chunks_exact(ROWS).zip(rows.chunks_exact_mut(ROWS)) {
        block.widen.apply(
            kernel,
            mixed.as_flattened(),
            #[inline(always)]
            |row, first, outputs| {
                store_rectified(outputs, &mut hidden[row][first..]);
            },
        );
        block.narrow.apply(
            kernel,
            hidden.as_flattened(),
            #[inline(always)]
            |row, first, outputs| {
                let (row, gains) = (&mut rows[row][first..][..PANEL], &gains[first..][..PANEL]);
                for ((to, change), gain) in row.iter_mut().zip(outputs).zip(gains) {
                    *to += change * gain;
                }
            },
        );
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn states(rows: &[Row], kernel: Kernel) -> Vec<Outputs> {
    let mut inputs = vec![[0; WIDTH]; rows.len()];
    for (&row, input) in rows.iter().zip(&mut inputs) {
        standardise(row, input);
    }
    let mut scores = vec![[0.0; OUTPUTS]; 2 * rows.len()];
    WEIGHTS.states.apply(
        kernel,
        inputs.as_flattened(),
        #[inline(always)]
        |row, first, outputs| {
            scores.as_flattened_mut()[2 * OUTPUTS * row + first..][..PANEL]
                .copy_from_slice(&outputs);
        },
    );
    scores
}

/// To a mean of 0 and a variance of 1.
#[inline(always)]
fn standardise(mut row: Row, to: &mut [i16; WIDTH]) {
    let average = mean(&row, |value| value);
    for value in &mut row {
        *value -= average;
    }
    let scale = 1.0 / (mean(&row, |value| value * value) + 1e-5).sqrt();
    for (to, value) in to.iter_mut().zip(row) {
        *to = fixed(value * scale, UNBOUNDED);
    }
}

#[inline(always)]
fn mean(row: &Row, of: impl Fn(f32) -> f32) -> f32 {
    let mut sums = [0.0; 8];
    for part in row.as_chunks::<8>().0 {
        for lane in 0..8 {
            sums[lane] += of(part[lane]);
        }
    }
    sums.iter().sum::<f32>() / WIDTH as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::{STEP, band_powers};

    /// The sound that xtask/train/export.py gives PyTorch.
    fn test_features() -> Features {
        let sample =
            |n: i64| ((n * (3000 + n) / 16 % 32768 - 16384) * n).div_euclid(5333) as f32 / 32768.0;
        Features::new(band_powers(&Vec::from_iter((0..5333).map(sample)), 34, STEP))
    }

    #[test]
    fn features_and_layers_agree_with_pytorch() {
        let witness = include_bytes!("../data/witness.bin").as_chunks().0;
        let ours = outputs(&test_features(), Kernel::fastest());
        assert_eq!(ours.as_flattened().len(), witness.len());
        for (ours, &theirs) in ours.as_flattened().iter().zip(witness) {
            assert!((ours - f32::from_le_bytes(theirs)).abs() < 0.05);
        }
    }

    /// The checksum was taken on x86-64 with AVX2, and changes when the model does.
    #[test]
    fn every_instruction_set_gives_the_same_bytes() {
        for kernel in Kernel::available() {
            let scores = outputs(&test_features(), kernel);
            let add =
                |sum: u64, score: &f32| sum.wrapping_mul(31).wrapping_add(score.to_bits().into());
            assert_eq!(
                scores.as_flattened().iter().fold(0, add),
                15554814999295478484,
                "{kernel:?}"
            );
        }
    }
}
