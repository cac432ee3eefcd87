//! Removes a channel's DC offset.
//!
//! A high-pass filter would thump at the start, shift phases and ring on into silence. Instead the
//! offset is estimated from the segments on both sides, and subtracted.

use std::collections::VecDeque;

use crate::segment::Level;

/// The segments on each side that an estimate uses.
pub const REACH: usize = 15;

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

    /// Appends the centre segment's `samples` to `out`, without their offset.
    pub fn remove_offset(&self, samples: &[f32], out: &mut Vec<f32>) {
        let start = out.len();
        if self.0[REACH].is_flat() {
            out.resize(start + samples.len(), 0.0);
            return;
        }
        let offset = self.offset();
        out.extend(samples.iter().map(|sample| sample - offset));

        // Digital silence next door reaches into this segment, and has an offset of its own.
        let out = &mut out[start..];
        let (before, after) = (self.0[REACH - 1], self.0[REACH + 1]);
        if before.is_flat() {
            let silent = samples.iter().take_while(|&&sample| sample == before.mean).count();
            out[..silent].fill(0.0);
        }
        if after.is_flat() {
            let silent = samples.iter().rev().take_while(|&&sample| sample == after.mean).count();
            out[samples.len() - silent..].fill(0.0);
        }
    }

    /// An average of the segments' means, each weighted by how far it can be trusted: the quieter
    /// the better, and hardly at all if it is from a take with another offset.
    fn offset(&self) -> f32 {
        let centre = self.0[REACH];
        let (mut sum, mut total) = (0.0, 0.0);
        for (index, level) in self.0.iter().enumerate().filter(|(_, level)| !level.is_flat()) {
            let nearness = (REACH + 1 - index.abs_diff(REACH)) as f64;
            let step = f64::from(level.mean - centre.mean);
            let unexplained = step * step - f64::from(centre.power);
            let doubt = f64::from(level.power) + if unexplained > 0.0 { unexplained } else { 0.0 };
            let weight = nearness / doubt;
            sum += weight * f64::from(level.mean);
            total += weight;
        }
        (sum / total) as f32
    }
}
