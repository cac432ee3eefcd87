use crate::recording::Sound;
use crate::{Analyzer, Fps};

/// All that is known about one recording: what analyzers make and exporters write.
pub struct Performance {
    pub analyzer: Analyzer,
    pub sound: Sound,
    pub fps: Fps,
    /// One value a frame. It lies from 0 to 1 by the time an exporter sees it.
    pub curve: Vec<f32>,
}
