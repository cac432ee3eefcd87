use cuebake_job::Diagnostic;
use serde::Serialize;

use crate::cues::Shape;
use crate::recording::Sound;
use crate::{Analyzer, Fps};

/// All that is known about one recording: what analyzers make and exporters write.
pub struct Performance {
    pub(crate) analyzer: Analyzer,
    pub(crate) sound: Sound,
    pub(crate) fps: Fps,
    /// One value a frame. It lies from 0 to 1 by the time an exporter sees it.
    pub(crate) curve: Vec<f32>,
    /// From 0 to the end of the sound, with no gaps. Like the curve, they lead the sound.
    pub(crate) cues: Vec<Cue>,
    /// What the mouth returns to when the sound ends.
    pub(crate) rest: Shape,
    /// In seconds.
    pub(crate) lead: f64,
    /// When they are heard, without the lead.
    pub(crate) phones: Vec<Heard>,
    pub(crate) words: Vec<Heard>,
    /// How sure the speech analyzer is of what it heard, from 0 to 1.
    pub(crate) confidence: Option<f32>,
    pub(crate) mismatches: Vec<Diagnostic>,
}

impl Performance {
    pub fn seconds(&self) -> f64 {
        self.sound.seconds()
    }

    /// Warnings of where the speech leaves its transcript. They have not been reported.
    pub fn mismatches(&self) -> &[Diagnostic] {
        &self.mismatches
    }

    /// Each shape's start and end in seconds, and its letter.
    pub fn cues(&self) -> impl Iterator<Item = (f64, f64, &'static str)> {
        self.cues.iter().map(|cue| (cue.start, cue.end, cue.shape.letter()))
    }

    /// What the web's `Mouth` plays.
    pub fn track(&self) -> String {
        crate::export::json::track(self)
    }

    pub(crate) fn shape_at(&self, time: f64) -> Shape {
        self.cues
            .get(self.cues.partition_point(|cue| cue.end <= time))
            .map_or(self.rest, |cue| cue.shape)
    }

    /// Pads with a shut mouth, or cuts.
    pub(crate) fn fit_to(&mut self, frames: usize) {
        self.curve.resize(frames, 0.0);
        let end = (self.fps.start(frames) * 100.0).ceil() / 100.0;
        self.cues.retain(|cue| cue.start < end);
        if let Some(last) = self.cues.last_mut() {
            last.end = last.end.min(end);
        }
    }
}

/// Times are in seconds.
#[derive(Debug, Serialize)]
pub struct Cue {
    pub start: f64,
    pub end: f64,
    pub shape: Shape,
}

/// A phone or a word.
#[derive(Debug, Serialize)]
pub struct Heard {
    pub start: f64,
    pub end: f64,
    pub text: std::borrow::Cow<'static, str>,
    pub confidence: f32,
}
