//! Removes a channel's DC offset.
//!
//! A high-pass filter would thump at the start, shift phases and ring on into silence. Instead the
//! offset is estimated from the segments on both sides, and subtracted.

use std::collections::VecDeque;
use std::ops::Range;

use crate::segment::Level;

/// The segments on each side that an estimate uses.
pub const REACH: usize = 15;

/// The share of a voice's power that can show in a segment's mean, from its unfinished cycle.
const POWER_IN_MEAN: f64 = 1.0 / 16.0;

/// The levels of one channel, centred on the segment that is being cleaned.
pub struct Window(VecDeque<Level>);

impl Window {
    pub fn new() -> Window {
        Window(vec![Level::SILENT; 2 * REACH + 1].into())
    }

    /// Moves on by one segment; `level` is that of the segment `REACH` ahead.
    pub fn push(&mut self, level: Level) {
        self.0.pop_front();
        self.0.push_back(level);
    }

    /// Makes room to push a new level in place of the latest.
    pub fn undo_push(&mut self) {
        self.0.rotate_right(1);
    }

    /// Appends the centre segment's `samples` to `out`, without their offset.
    pub fn remove_offset(&self, samples: &[f32], out: &mut Vec<f32>) {
        let end = out.len() + samples.len();
        let sound = self.sound(samples);
        out.resize(out.len() + sound.start, 0.0);
        if !sound.is_empty() {
            let whole = sound.len() == samples.len();
            let sound = &samples[sound];
            let offset = self.offset(if whole { self.0[REACH] } else { Level::of(sound) });
            out.extend(sound.iter().map(|sample| sample - offset));
        }
        out.resize(end, 0.0);
    }

    /// The part of the centre segment that is not digital silence, which may reach in from either
    /// neighbour and need not share the sound's offset.
    fn sound(&self, samples: &[f32]) -> Range<usize> {
        if self.0[REACH].is_flat() {
            return 0..0;
        }
        let continues =
            |level: Level| move |sample: &&f32| level.is_flat() && **sample == level.mean;
        let start = samples.iter().take_while(continues(self.0[REACH - 1])).count();
        let after = samples[start..].iter().rev().take_while(continues(self.0[REACH + 1])).count();
        start..samples.len() - after
    }

    /// An average of the segments' means, each weighted by how far it can be trusted: the quieter
    /// and steadier the better, and hardly at all if it is from a take with another offset.
    fn offset(&self, centre: Level) -> f32 {
        let explained = f64::from(centre.power) * POWER_IN_MEAN + self.rumble(centre);
        let (mut sum, mut total) = (0.0, 0.0);
        let mut previous = None;
        for (index, &level) in self.0.iter().enumerate().filter(|(_, level)| !level.is_flat()) {
            let nearness = (REACH + 1 - index.abs_diff(REACH)) as f64;
            let unsteady = previous.replace(level).map_or(0.0, |previous| step(previous, level));
            let unexplained = (step(centre, level) - explained).max(0.0);
            let weight = nearness / (f64::from(level.power) + unsteady + unexplained);
            sum += weight * f64::from(level.mean);
            total += weight;
        }
        (sum / total) as f32
    }

    /// The largest `step` that a breath or a knock on the microphone could explain. These move the
    /// mean on both sides of the centre, where a join of two takes leaves one side steady.
    fn rumble(&self, centre: Level) -> f64 {
        let sides = [REACH - 2..REACH, REACH + 1..REACH + 3].map(|side| {
            let levels = self.0.range(side).filter(|level| !level.is_flat());
            levels.map(|&level| step(centre, level)).reduce(f64::max)
        });
        // From a steady level to a peak is half of the way from peak to peak.
        4.0 * sides.into_iter().flatten().reduce(f64::min).unwrap_or(0.0)
    }
}

/// The square of the distance between two means.
fn step(from: Level, to: Level) -> f64 {
    let distance = f64::from(to.mean - from.mean);
    distance * distance
}
