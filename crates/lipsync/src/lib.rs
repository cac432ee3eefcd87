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
mod preview;
mod recording;
mod rig;
mod speech;
mod stages;
mod text_file;
mod timing;
mod waveform;

pub use cuebake_audio::EXTENSIONS;
pub use cues::Shapes;
pub use export::Format;
pub use fps::Fps;
pub use hook::Hook;
pub use job::{Lipsync, perform};
pub use options::{Analyzer, Options};
pub use performance::Performance;
pub use preview::{Index, Mouths};
pub use recording::is_soundless;
pub use rig::{RIGS, RigSource};
pub use speech::TranscriptSource;
pub use stages::{Gate, Normalise};
pub use timing::TimingSource;
