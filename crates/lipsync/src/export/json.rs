use serde::Serialize;

use super::thousandths;
use crate::Analyzer;
use crate::performance::{Cue, Heard, Performance};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    name: &'a str,
    analyzer: Analyzer,
    duration: f64,
    sample_rate: u32,
    fps: f64,
    fps_fraction: [u64; 2],
    frames: usize,
    curve: Vec<f32>,
    cues: &'a [Cue],
    phones: &'a [Heard],
    words: &'a [Heard],
    confidence: Option<f32>,
}

pub fn write(name: &str, performance: &Performance) -> Vec<u8> {
    let document = Document {
        version: 1,
        name,
        analyzer: performance.analyzer,
        duration: performance.sound.seconds(),
        sample_rate: performance.sound.rate,
        fps: performance.fps.value(),
        fps_fraction: performance.fps.fraction(),
        frames: performance.curve.len(),
        curve: performance.curve.iter().map(|&v| f32::from(thousandths(v)) / 1000.0).collect(),
        cues: &performance.cues,
        phones: &performance.phones,
        words: &performance.words,
        confidence: performance.confidence,
    };
    let mut bytes = serde_json::to_vec(&document).expect("the document is plain data");
    bytes.push(b'\n');
    bytes
}
