//! Speech audio to mouth curves, mouth shapes and graphs.
//!
//! An analyzer turns a recording into a performance, the hook and the stages reshape its curve,
//! and one exporter a format writes it out. [`Lipsync`] is the job that does all three.

mod cues;
mod export;
mod fps;
mod hook;
mod job;
mod loudness;
mod options;
mod performance;
mod recording;
mod speech;
mod stages;
mod waveform;

pub use cuebake_audio::EXTENSIONS;
pub use cues::Shapes;
pub use export::Format;
pub use fps::Fps;
pub use hook::Hook;
pub use job::Lipsync;
pub use options::{Analyzer, Options};
pub use speech::TranscriptSource;
pub use stages::{Gate, Normalise};
