//! From phones to how far the mouth is open.

use cuebake_pronounce::Phone;
use cuebake_speech::{Hearing, STEPS_A_SECOND, Segment};

use super::articulation::{blend, closes_lips, is_vowel};
use crate::Options;

/// How much wider a vowel opens for each decibel above the recording's usual vowel.
const EFFORT: f32 = 0.015;
/// In steps: the standard deviation of the blend between neighbours.
const BLUR: f32 = 1.9;
/// Of the whole range, in one step.
const LIP_SPEED: f32 = 1.0 / 6.0;
/// In steps. A shorter silence is the hush inside a t or a k.
const SHORTEST_PAUSE: usize = 8;

/// One value a frame.
pub fn openness(
    phones: &[Segment],
    hearing: &Hearing,
    frames: usize,
    options: &Options,
) -> Vec<f32> {
    let mut steps = blur(&targets(phones, hearing));
    close_lips(&mut steps, phones);
    let steps_a_frame = STEPS_A_SECOND as f64 / options.fps.value();
    let lead = options.lead * STEPS_A_SECOND as f64;
    let sample =
        |frame: usize| interpolate(&steps, (frame as f64 + 0.5) * steps_a_frame + lead - 0.5);
    let mut curve: Vec<f32> = (0..frames).map(sample).collect();
    // At a low frame rate, a closure could fall between the middles of two frames.
    for segment in phones.iter().filter(|segment| closes_lips(segment.phone)) {
        let middle = (segment.steps.start + segment.steps.end) as f64 / 2.0 - lead;
        curve[((middle / steps_a_frame) as usize).min(frames - 1)] = 0.0;
    }
    curve
}

/// For each step, where the mouth would be if it could move at once.
fn targets(phones: &[Segment], hearing: &Hearing) -> Vec<f32> {
    let level = |segment: &Segment| {
        segment.steps.clone().map(|step| hearing.level(step)).fold(1e-9, f32::max)
    };
    let mut vowels: Vec<f32> = phones.iter().filter(|s| is_vowel(s.phone)).map(level).collect();
    vowels.sort_by(f32::total_cmp);
    let usual = vowels.get(vowels.len() / 2).copied().unwrap_or(1.0);
    let mut targets = Vec::with_capacity(hearing.steps());
    for segment in phones {
        let decibels =
            if is_vowel(segment.phone) { 20.0 * libm::log10f(level(segment) / usual) } else { 0.0 };
        let effort = (1.0 + EFFORT * decibels).clamp(0.75, 1.15);
        targets.extend(segment.steps.clone().map(|step| {
            let mut opening = 0.0;
            blend(segment, step, hearing, |pose, share| opening += share * pose.opening);
            (opening * effort).min(1.0)
        }));
    }
    targets
}

/// Lets each sound run into its neighbours.
fn blur(targets: &[f32]) -> Vec<f32> {
    const REACH: usize = 6;
    let bell =
        |index: usize| libm::expf(-0.5 * (index.abs_diff(REACH).pow(2) as f32) / (BLUR * BLUR));
    let weights: [f32; 2 * REACH + 1] = std::array::from_fn(bell);
    let total: f32 = weights.iter().sum();
    let padded = [&[targets[0]; REACH], targets, &[targets[targets.len() - 1]; REACH]].concat();
    let mean = |around: &[f32]| {
        around.iter().zip(weights).map(|(target, weight)| target * weight).sum::<f32>() / total
    };
    padded.windows(weights.len()).map(mean).collect()
}

/// Blurring must not part lips that meet. They close, and open again, no faster than lips can.
fn close_lips(steps: &mut [f32], phones: &[Segment]) {
    let mut limits = vec![1.0; steps.len()];
    let is_shut = |s: &&Segment| {
        closes_lips(s.phone) || s.phone == Phone::SIL && s.steps.len() >= SHORTEST_PAUSE
    };
    phones.iter().filter(is_shut).for_each(|segment| limits[segment.steps.clone()].fill(0.0));
    let ramp = |last: f32, limit: &mut f32| {
        *limit = limit.min(last + LIP_SPEED);
        *limit
    };
    limits.iter_mut().fold(1.0, ramp);
    limits.iter_mut().rev().fold(1.0, ramp);
    steps.iter_mut().zip(limits).for_each(|(value, limit)| *value = value.min(limit));
}

fn interpolate(values: &[f32], position: f64) -> f32 {
    let at = |index: usize| values[index.min(values.len() - 1)];
    let (index, share) = (position as usize, position.max(0.0).fract() as f32);
    at(index) * (1.0 - share) + at(index + 1) * share
}
