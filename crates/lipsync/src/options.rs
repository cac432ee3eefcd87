use std::str::FromStr;

use serde::Serialize;

use crate::{Fps, Gate, Hook, Normalise};

/// What to make of a recording. A stage left at `None` takes the analyzer's default.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Options {
    pub analyzer: Analyzer,
    pub fps: Fps,
    /// Pads the curve with zeros, or cuts it, to this length.
    pub frames: Option<usize>,
    pub hook: Option<Hook>,
    /// Leaves out the gate, normalising and smoothing.
    pub raw: bool,
    pub gate: Option<Gate>,
    pub normalise: Option<Normalise>,
    /// Seconds over which an opening is spread.
    pub attack: Option<f64>,
    /// Seconds over which a closing is spread.
    pub release: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Analyzer {
    #[default]
    Loudness,
}

impl FromStr for Analyzer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "loudness" => Ok(Self::Loudness),
            _ => Err("choose loudness"),
        }
    }
}
