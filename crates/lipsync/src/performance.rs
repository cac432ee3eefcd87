use serde::Serialize;

use crate::cues::Shape;
use crate::recording::Sound;
use crate::{Analyzer, Fps};

/// All that is known about one recording: what analyzers make and exporters write.
pub struct Performance {
    pub analyzer: Analyzer,
    pub sound: Sound,
    pub fps: Fps,
    /// One value a frame. It lies from 0 to 1 by the time an exporter sees it.
    pub curve: Vec<f32>,
    /// From 0 to the end of the sound, with no gaps. Like the curve, they lead the sound.
    pub cues: Vec<Cue>,
    /// What the mouth returns to when the sound ends.
    pub rest: Shape,
    /// When they are heard, without the lead.
    pub phones: Vec<Heard>,
    pub words: Vec<Heard>,
    /// How sure the speech analyzer is of what it heard, from 0 to 1.
    pub confidence: Option<f32>,
}

impl Performance {
    /// Pads with a shut mouth, or cuts.
    pub fn fit_to(&mut self, frames: usize) {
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
