use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{
    Fps, Gate, Hook, Mouths, Normalise, RigSource, Shapes, TimingSource, TranscriptSource, speech,
    timing,
};

/// What to make of a recording. A stage left at `None` takes the analyzer's default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    pub analyzer: Analyzer,
    pub fps: Fps,
    /// Pads the curve with zeros, or cuts it, to this length.
    pub frames: Option<usize>,
    pub transcript: TranscriptSource,
    pub timing: TimingSource,
    /// A file of the game's own words and how they are said.
    pub lexicon: Option<PathBuf>,
    /// Seconds by which the speech analyzer's mouth moves before the sound.
    pub lead: f64,
    pub shapes: Shapes,
    /// The fewest seconds for which a shape is shown.
    pub min_hold: f64,
    pub hook: Option<Hook>,
    /// Leaves out the gate, normalising and smoothing.
    pub raw: bool,
    pub gate: Option<Gate>,
    pub normalise: Option<Normalise>,
    /// Seconds over which an opening is spread.
    pub attack: Option<f64>,
    /// Seconds over which a closing is spread.
    pub release: Option<f64>,
    /// With none, the engines' formats have the one curve, and the JSON has no channels.
    pub rig: Option<RigSource>,
    /// In place of the rig's own paths, and of the name of its one channel.
    pub nodes: Vec<String>,
    pub blendshape: Option<String>,
    /// How far an engine's weight may stray, to save keys.
    pub tolerance: f64,
    /// A glTF model to add the animation to.
    pub model: Option<PathBuf>,
    pub mouths: Option<Mouths>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            analyzer: Analyzer::default(),
            fps: Fps::default(),
            frames: None,
            transcript: TranscriptSource::default(),
            timing: TimingSource::default(),
            lexicon: None,
            lead: 0.03,
            shapes: Shapes::default(),
            min_hold: 0.04,
            hook: None,
            raw: false,
            gate: None,
            normalise: None,
            attack: None,
            release: None,
            rig: None,
            nodes: Vec::new(),
            blendshape: None,
            tolerance: 0.01,
            model: None,
            mouths: None,
        }
    }
}

impl Options {
    /// The files named here. Their paths are in no key, so a step must list them as inputs.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let transcript =
            if let TranscriptSource::File(path) = &self.transcript { Some(path) } else { None };
        let timing = if let TimingSource::File(path) = &self.timing { Some(path) } else { None };
        let rig = if let Some(RigSource::File(path)) = &self.rig { Some(path) } else { None };
        let single = [transcript, self.lexicon.as_ref(), timing, rig, self.model.as_ref()];
        let mouths = self.mouths.iter().flat_map(|mouths| &mouths.files);
        single.into_iter().flatten().chain(mouths).map(PathBuf::as_path)
    }

    /// The files that a recording may have beside it, whether or not it does.
    pub fn neighbours(&self, audio: &Path) -> Vec<PathBuf> {
        speech::transcripts_beside(audio).chain(timing::beside(audio)).collect()
    }

    /// The same with each of [`Self::files`] under another name.
    pub fn with_paths(&self, rename: fn(&Path) -> PathBuf) -> Self {
        let mut options = self.clone();
        let Self { transcript, timing, rig, lexicon, model, mouths, .. } = &mut options;
        let transcript =
            if let TranscriptSource::File(path) = transcript { Some(path) } else { None };
        let timing = if let TimingSource::File(path) = timing { Some(path) } else { None };
        let rig = if let Some(RigSource::File(path)) = rig { Some(path) } else { None };
        let single = [transcript, lexicon.as_mut(), timing, rig, model.as_mut()];
        let mouths = mouths.iter_mut().flat_map(|mouths| &mut mouths.files);
        single.into_iter().flatten().chain(mouths).for_each(|path| *path = rename(path));
        options
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Analyzer {
    /// Hears which sounds are spoken.
    #[default]
    Speech,
    /// Follows the level alone.
    Loudness,
}

impl FromStr for Analyzer {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_lowercase().as_str() {
            "speech" => Ok(Self::Speech),
            "loudness" => Ok(Self::Loudness),
            _ => Err("choose speech or loudness"),
        }
    }
}
